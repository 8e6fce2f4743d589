"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.appearance BENCHPILOT FOLDER... --out appearance.onnx

It needs torch 2.9 or later, onnxscript and pillow, and is slow on a processor without bfloat16. The folders are what
`python3 -m widgets render --set tuning` wrote, with --tour and with --focus.

The weights in crates/vision/src/widget/appearance learnt from 900 forms: the tours of seed 0, and seeds 4 and 5 with
--focus. The first run of 4,500 steps left out an eighth of the forms, which set the limits of doubt. The second went on
from its state with all forms, for 1,500 steps with --rate 0.0012. The third did so for 2,500 steps, with 700 more
forms, of which 360 were in the look `assorted`. The fourth had 3,000 steps and 455 more forms: 240 in the look
`homemade`, and the others of FOURTH_DESKTOPS and FIFTH_DESKTOPS. No network has learnt from SIXTH_DESKTOPS.
"""

import random
from collections import Counter

import numpy
import torch

from ..command import add_run_options, kept_state, parser_of
from ..listing import forms_in
from ..tensors import save
from . import network
from .examples import Examples
from .panels import read_screens
from .patches import COLORS, FACTS
from .screens import Batch, Sampler, is_asked

# Of the forms, which are learnt through JPEG too.
GRABBED_SHARE = 0.25
# The chances between these are doubt. In benchpilot, the detector has a say too.
DOUBT = (0.035, 0.86)


def count_outcomes(jury: network.Jury, batch: Batch, outcomes: Counter[str]) -> None:
    disabled, focused = jury.chances(batch.facts, batch.colors, batch.present).unbind(-1)
    is_focused = torch.arange(focused.shape[1]) == batch.focused[:, None]
    for name, chances, truths, where in (
        ("disabled", disabled, batch.is_disabled, is_asked(batch)),
        ("focused", focused, is_focused, batch.present),
    ):
        for chance, is_so in zip(chances[where].tolist(), truths[where].tolist()):
            said = f"not {name}" if chance < DOUBT[0] else name if chance > DOUBT[1] else "unknown"
            outcomes[f"{'' if is_so else 'not '}{name} read as {said}"] += 1


def main() -> None:
    parser = parser_of(__doc__, steps=4500, networks=2)
    add_run_options(parser, rate=3e-3)
    arguments, dice = parser.parse_args(), random.Random(1)
    examples = Examples.of(
        screen
        for form in forms_in(arguments.folders)
        for quality in [None, dice.randint(70, 95)][: 1 + (dice.random() < GRABBED_SHARE)]
        for screen in read_screens(arguments.binary, form, quality)
    )
    torch.manual_seed(1)
    is_left_out = numpy.isin(examples.toolkits, arguments.leave_out)
    jury, sampler, outcomes = network.Jury(arguments.networks), Sampler(examples, ~is_left_out), Counter[str]()
    with kept_state(jury, arguments.state):
        network.train(jury, sampler, arguments.steps, arguments.rate)
    for screen in is_left_out.nonzero()[0]:
        count_outcomes(jury, sampler.real(torch.tensor([screen])), outcomes)
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")
    save(jury, (9, FACTS + 3 * COLORS), arguments.out)


if __name__ == "__main__":
    main()
