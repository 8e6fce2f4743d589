"""What the network is told of a control, as crates/vision/src/widget/appearance/patch.rs has it.

A patch is a small picture in which the edges of every control fall on the same samples, and the middle is stretched to
fit. So two controls can be compared sample by sample. Lengths are in units, of which a label's box is 12 high.
"""

from itertools import pairwise
from typing import TypeAlias

import numpy
from numpy.typing import NDArray

from ..colors import crop, ground_around, ranked
from ..listing import Listed, Pixels

Colors: TypeAlias = NDArray[numpy.uint8]

KINDS = ("checkbox", "radio", "switch", "button", "dropdown", "field", "spinbox", "text")
CHECKBOX, RADIO, SWITCH, BUTTON, TEXT = 0, 1, 2, 3, 7
# The facts of a control. In the network's input, its colours follow.
KIND, STATE, HAS_LABEL, MIDDLE_X, MIDDLE_Y, WIDTH, HEIGHT, FACTS = range(8)
LABEL_HEIGHT = 12
# Where the samples end, from an edge outwards, and from the middle of a label up and down.
OUTSIDE, AROUND_LABEL = (1, 2, 3, 4, 6, 8, 11), (6, 7, 8, 9, 10, 12, 14, 18)
# The samples just inside an edge, and those between the two edges' own.
RIM, MIDDLE = 4, 10
SIDE = 2 * (len(OUTSIDE) + RIM) + MIDDLE
# In percent of a label's pixels, from the ground's colour to the farthest from it.
INKS = (100, 98, 94, 88, 80, 65)
# The colours after those of the patch.
FIRST_ACROSS_LABEL = SIDE * SIDE
PAGE = FIRST_ACROSS_LABEL + 2 * len(AROUND_LABEL)
GROUND, PUREST_INK, INK = range(PAGE + 1, PAGE + 4)
COLORS = PUREST_INK + len(INKS)


def label_size(controls: list[Listed]) -> int:
    heights = sorted(own["label_box"][3] for own in controls if own["label_box"])
    return max(heights[len(heights) // 2] if heights else 0, LABEL_HEIGHT)


def _limits(start: int, length: int, unit: float) -> list[float]:
    rim = min(unit, length / (2 * RIM + MIDDLE))
    half = [-own * unit for own in reversed(OUTSIDE)] + [at * rim for at in range(RIM)]
    middle = [RIM * rim + at * (length - 2 * RIM * rim) / MIDDLE for at in range(MIDDLE + 1)]
    return [start + own for own in half + middle + [length - own for own in reversed(half)]]


def _means(picture: Pixels, limits: list[float]) -> Pixels:
    """Of the rows between each two limits. A sample that is thinner than a pixel takes the one that it lies in."""
    means = []
    for low, high in pairwise(limits):
        first = min(max(int(min(low + 0.5, (low + high) / 2) // 1), 0), len(picture) - 1)
        means.append(picture[first : max(int(high + 0.5), first + 1)].mean(0))
    return numpy.stack(means)


def _samples(picture: Pixels, across: list[float], down: list[float]) -> Pixels:
    return _means(_means(picture, down).swapaxes(0, 1), across).swapaxes(0, 1).reshape(-1, 3)


def patch_of(picture: Pixels, size: int, control: Listed) -> tuple[list[int], Colors]:
    """Its facts and its colours."""
    kind, unit = KINDS.index(control["kind"]), size / LABEL_HEIGHT
    has_label = bool(control["label_box"]) and (kind <= BUTTON or kind == TEXT)
    (x, y, width, height), label = control["box"], control["label_box" if has_label else "box"]
    middle, ground, letters = y + height / 2, ground_around(picture, label, 2), crop(picture, label).reshape(-1, 3)
    down = [middle + own * unit for own in sorted([0, *AROUND_LABEL, *(-own for own in AROUND_LABEL)])]
    label_edges = [label[0], label[0] + label[2]]
    left, top = max(min(x, label[0]) - 2 * size, 0), max(y - 2 * size, 0)
    near = picture[top : y + height + 2 * size, left : max(x + width, label_edges[1]) + 2 * size].copy()
    across_label = _samples(near, [own - left for own in label_edges], [own - top for own in down])
    if has_label and kind >= BUTTON:
        # Letters differ between peers.
        crop(near, [label[0] - left, label[1] - top, *label[2:]], 1)[:] = ground
    patch = _samples(near, _limits(x - left, width, unit), _limits(y - top, height, unit))
    inks = ranked(letters, numpy.abs(letters - ground).max(1), INKS)
    colors = numpy.vstack([patch, across_label, ground_around(picture, control["box"], size), ground, inks])
    state = {"on": 1, "off": -1}.get(control["state"], 0)
    lengths = [own * LABEL_HEIGHT // size for own in (x + width // 2, y + height // 2, width, height)]
    return [kind, state, int(has_label), *lengths], numpy.rint(colors).astype(numpy.uint8)
