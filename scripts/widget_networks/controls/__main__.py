"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.controls BENCHPILOT FOLDER... --icons DIR --out FILE

It needs torch, onnxscript, pillow, resvg-py, npm and 10 GB of memory, and is slow on a processor without bfloat16. The
folders are what `python3 -m widgets render --set tuning` wrote, with --tour, with --focus and with neither.

The weights in crates/vision/src/widget/controls learnt from 2,034 forms in three runs, each from the state of the one
before: 14,000 steps on toggles alone, 32,000 with --rate 0.004, and 28,000 with --rate 0.003. The last alone had the
two newest batches of looks, and the painted keys, trees and tool bars.
"""

import random
from collections import Counter
from functools import partial
from pathlib import Path

import torch
from glyph_network import drawings

from ..command import parser_of
from ..listing import by_toolkit, forms_in
from ..tensors import save
from . import network
from .batches import Sampler
from .painter import painted_scene
from .panels import read_scenes
from .things import Things

PAINTED_SCENES = 30_000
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
    parser.add_argument("--state", type=Path, help="a file to go on from, if it exists, and to leave the state in")
    parser.add_argument("--rate", type=float, default=5e-3, help="the highest learning rate")
    arguments, dice = parser.parse_args(), random.Random(1)
    real = by_toolkit(forms_in(arguments.folders), partial(read_scenes, arguments.binary))
    left_out = {toolkit: real.pop(toolkit) for toolkit in arguments.leave_out if toolkit in real}
    arguments.icons.mkdir(parents=True, exist_ok=True)
    things = Things(drawings.masks(arguments.icons, dice), dice)
    painted = [painted_scene(things, dice) for _ in range(PAINTED_SCENES)]
    torch.manual_seed(1)
    detector = network.Network()
    if arguments.state and arguments.state.exists():
        detector.load_state_dict(torch.load(arguments.state))
    network.train(detector, Sampler(real, painted, dice), arguments.steps, arguments.rate)
    if arguments.state:
        torch.save(detector.state_dict(), arguments.state)
    save(detector, (96, 128, 3), arguments.out)
    if left_out:
        print_score(detector, Sampler(left_out, [], dice))


if __name__ == "__main__":
    main()
