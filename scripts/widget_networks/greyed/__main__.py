"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.greyed BENCHPILOT FOLDER... --out greyed.onnx

It needs torch, onnxscript and pillow. The folders are what `python3 -m widgets render --set tuning` wrote. The
weights in crates/vision/src/widget/greyed learnt from 1,618 forms, which are about ten seeds of each look.
"""

import random
from collections import Counter

import torch

from ..command import parser_of
from ..listing import forms_in
from ..tensors import save
from . import network
from .looks import COLUMNS
from .panels import Panel, read_panel
from .screens import Sampler

# As in crates/vision/src/widget/greyed/comparison.rs, where the detector has a say too.
MAX_ENABLED, MIN_DISABLED = 0.07, 0.75


def print_score(jury: network.Jury, panels: list[Panel]) -> None:
    outcomes: Counter[str] = Counter()
    for panel in panels:
        chances = jury(torch.tensor([look for look, _ in panel.controls] + panel.texts).float()).tolist()
        for (_, is_disabled), chance in zip(panel.controls, chances):
            said = "enabled" if chance < MAX_ENABLED else "disabled" if chance > MIN_DISABLED else "unknown"
            outcomes[f"{'disabled' if is_disabled else 'enabled'} read as {said}"] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")


def main() -> None:
    arguments = parser_of(__doc__, steps=7000, networks=5).parse_args()
    panels = [panel for own in forms_in(arguments.folders) if (panel := read_panel(arguments.binary, own)).controls]
    torch.manual_seed(1)
    sampler = Sampler([own for own in panels if own.toolkit not in arguments.leave_out], random.Random(1))
    jury = network.Jury([network.trained(sampler, arguments.steps) for _ in range(arguments.networks)]).eval()
    save(jury, (9, COLUMNS), arguments.out)
    print_score(jury, [own for own in panels if own.toolkit in arguments.leave_out])


if __name__ == "__main__":
    main()
