"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.focus BENCHPILOT FOLDER... --out focus.onnx

It needs torch, onnxscript and pillow. The folders are what `python3 -m widgets render --set tuning` wrote, with
--tour, with --focus and with neither. The weights in crates/vision/src/widget/focus learnt from 499 tours, which are
about two seeds of each look, and from 1,535 other forms.
"""

import random
from collections import Counter

import torch

from ..command import parser_of
from ..jury import Jury
from ..listing import forms_in
from ..tensors import save
from . import network
from .panels import View, read_views
from .profiles import COLUMNS
from .screens import Sampler

# About as in crates/vision/src/widget/focus/mod.rs, where the detector has a say too.
MAX_UNFOCUSED, MIN_FOCUSED = 0.01, 0.9


def print_score(jury: Jury, views: list[View]) -> None:
    outcomes: Counter[str] = Counter()
    for view in views:
        chances = jury(torch.tensor(view.rows).float()).tolist()
        most = MIN_FOCUSED if max(chances) > MIN_FOCUSED else MAX_UNFOCUSED
        for at, chance in enumerate(chances):
            said = "focused" if chance > MIN_FOCUSED else "not focused" if chance < most else "unknown"
            outcomes[f"{'focused' if at == view.focused else 'not focused'} read as {said}"] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")


def main() -> None:
    arguments = parser_of(__doc__, steps=9000, networks=4).parse_args()
    views = [view for own in forms_in(arguments.folders) for view in read_views(arguments.binary, own)]
    torch.manual_seed(1)
    sampler = Sampler([own for own in views if own.toolkit not in arguments.leave_out], random.Random(1))
    jury = network.trained(sampler, arguments.networks, arguments.steps)
    save(jury, (9, COLUMNS), arguments.out)
    print_score(jury, [own for own in views if own.toolkit in arguments.leave_out])


if __name__ == "__main__":
    main()
