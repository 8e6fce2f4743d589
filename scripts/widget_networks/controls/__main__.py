"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.controls BENCHPILOT FOLDER... --icons DIR --out FILE

It needs torch 2.9 or later, onnxscript, pillow, resvg-py, npm and 10 GB of memory, and is slow on a processor without
bfloat16. The folders are what `python3 -m widgets render --set tuning` wrote, with --tour and with --focus.

The weights in crates/vision/src/widget/controls learnt in several runs, each from the state of the one before. After
74,000 steps of half the size on 2,034 forms came 14,000 with --rate 0.0015, 5,000 with 0.0007 and 3,500 with 0.0005.
These three had the 900 forms of the appearance network, and the first of them left out the same eighth.
Then came 8,000 steps with 0.0008 and 360 more forms, and 6,000 with 0.0006 and the first 1,600 forms of that network.
The last run had 13,000 steps with 0.0009 and all its forms.
"""

import random
from collections import Counter
from functools import partial
from pathlib import Path

import torch
from glyph_network import drawings

from ..command import add_run_options, kept_state, parser_of
from ..listing import by_toolkit, forms_in
from ..tensors import save
from . import network
from .batches import Sampler
from .painter import painted_scene
from .panels import read_scenes
from .things import Things

PAINTED_SCENES = 16_000
SCORED_BATCHES = 100


def print_score(detector: network.Network, sampler: Sampler) -> None:
    """Of the cells at the middle of a part."""
    outcomes: Counter[str] = Counter()
    for _ in range(SCORED_BATCHES):
        batch = sampler.batch(network.BATCH)
        is_asked = batch.has_part == 1
        part, kind, *_ = torch.stack(list(map(detector, batch.pixels)))[is_asked].split(network.ANSWERS, -1)
        is_found, is_its_kind = part[:, 0] > 0.5, kind.argmax(1) == batch.parts[is_asked][:, 4]
        outcomes["missed"] += int((~is_found).sum())
        outcomes["found"] += int((is_found & is_its_kind).sum())
        outcomes["taken for another kind"] += int((is_found & ~is_its_kind).sum())
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")


def main() -> None:
    parser = parser_of(__doc__, steps=32_000)
    parser.add_argument("--icons", type=Path, required=True, help="a folder for the icon sets")
    add_run_options(parser, rate=3e-3)
    arguments, dice = parser.parse_args(), random.Random(1)
    real = by_toolkit(forms_in(arguments.folders), partial(read_scenes, arguments.binary))
    left_out = {toolkit: real.pop(toolkit) for toolkit in arguments.leave_out if toolkit in real}
    arguments.icons.mkdir(parents=True, exist_ok=True)
    things = Things(drawings.masks(arguments.icons, dice), dice)
    painted = [painted_scene(things, dice) for _ in range(PAINTED_SCENES)]
    torch.manual_seed(1)
    detector = network.Network()
    with kept_state(detector, arguments.state):
        network.train(detector, Sampler(real, painted, dice), arguments.steps, arguments.rate)
    save(detector, (96, 128, 3), arguments.out)
    if left_out:
        print_score(detector, Sampler(left_out, [], dice))


if __name__ == "__main__":
    main()
