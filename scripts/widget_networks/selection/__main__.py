"""Usage: PYTHONPATH=benches:scripts python3 -m widget_networks.selection BENCHPILOT FOLDER... --out selection.onnx

It needs torch, onnxscript and pillow. The folders are what `python3 -m widgets render --set tuning` wrote. The weights
in crates/vision/src/widget learnt for 11,000 steps from 2,055 forms, of which 600 were in the looks `assorted` and
`homemade`.
"""

import random
from collections import Counter
from functools import partial

import torch

from ..command import parser_of
from ..listing import by_toolkit, forms_in
from ..tensors import save
from . import network
from .jury import Jury
from .painter import Painter
from .panels import read_groups
from .rows import COLUMNS, Group

PAINTED_GROUPS = 30_000
# As in crates/vision/src/widget/selection.rs.
LIKELY = 0.9


def print_score(jury: Jury, groups: list[Group]) -> None:
    outcomes: Counter[str] = Counter()
    for group in groups:
        chance, at = jury(torch.tensor(group.rows).float()).max(0)
        said = "none" if chance <= LIKELY else "that one" if int(at) == group.selected else "another"
        outcomes[f"{'none' if group.selected is None else 'one'} is selected, and it chooses {said}"] += 1
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:6} {outcome}")


def main() -> None:
    arguments = parser_of(__doc__, steps=9000, networks=3).parse_args()
    real, dice = by_toolkit(forms_in(arguments.folders), partial(read_groups, arguments.binary)), random.Random(1)
    left_out = [group for toolkit in arguments.leave_out for group in real.pop(toolkit, [])]
    torch.manual_seed(1)
    painted = [Painter(dice).group() for _ in range(PAINTED_GROUPS)]
    jury = network.trained(real, painted, arguments.networks, arguments.steps)
    save(jury, (9, COLUMNS), arguments.out)
    print_score(jury, left_out)


if __name__ == "__main__":
    main()
