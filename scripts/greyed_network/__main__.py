"""Usage: PYTHONPATH=benches:scripts python3 -m greyed_network BENCHPILOT FOLDER... --out greyed.onnx

It needs torch, onnxscript and pillow. The folders are what `python3 -m widgets render --set tuning` wrote. The
weights in crates/vision/src/widget/greyed learnt from 845 forms, which are about six seeds of each look.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import torch

from . import network
from .panels import Panel, read_panel
from .screens import Sampler

# As in crates/vision/src/widget/greyed/network.rs.
MAX_ENABLED, MIN_DISABLED = 0.07, 0.8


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="benchpilot, which finds the widgets")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True, help="the ONNX file")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="TOOLKIT", help="score these, and do not learn")
    parser.add_argument("--networks", type=int, default=5)
    parser.add_argument("--steps", type=int, default=5000, help="for each network")
    arguments = parser.parse_args()
    pictures = [own for folder in arguments.folders for own in sorted(folder.glob("*.png"))]
    forms = [own for own in pictures if not own.name.startswith(("icons-", "gauges-"))]
    panels = [panel for own in forms if (panel := read_panel(arguments.binary, own)).controls]
    torch.manual_seed(1)
    sampler = Sampler([own for own in panels if own.toolkit not in arguments.leave_out], random.Random(1))
    jury = network.Jury([network.trained(sampler, arguments.steps) for _ in range(arguments.networks)]).eval()
    network.save(jury, arguments.out)
    print_score(jury, [own for own in panels if own.toolkit in arguments.leave_out])


if __name__ == "__main__":
    main()
