"""What the network is told of a control, as crates/vision/src/widget/focus/profile.rs has it.

A profile is the colours along a line across one edge, from the inside to the outside.
"""

from typing import TypeAlias

import numpy
from numpy.typing import NDArray

from ..lines import CHANNELS, colors_along
from ..listing import Listed, Pixels

Rows: TypeAlias = NDArray[numpy.int16]

KINDS = ("checkbox", "radio", "switch", "button", "dropdown", "field", "spinbox")
SWITCH, BUTTON = KINDS.index("switch"), KINDS.index("button")
# The columns of a control. Its profiles follow.
KIND, STATE, ENABLED, HEIGHT, MIDDLE_X, MIDDLE_Y, FIRST_SAMPLE = range(7)
# Left and right, then the top and the bottom of each of the left end, the right end and the text.
SIDES = 8
# Samples on either side of the edge.
REACH = 14
SAMPLES = 2 * REACH
COLUMNS = FIRST_SAMPLE + SIDES * SAMPLES * CHANNELS
# A label's box is so many samples high.
LABEL_HEIGHT = 12


def label_size(controls: list[Listed]) -> int:
    heights = sorted(own["label_box"][3] for own in controls if own["label_box"])
    return max(heights[len(heights) // 2] if heights else 0, LABEL_HEIGHT)


def row_of(picture: Pixels, size: int, control: Listed) -> Rows:
    kind, (x, y, width, height), label = KINDS.index(control["kind"]), control["box"], control["label_box"]
    right, bottom, middle_x, middle_y = x + width, y + height, x + width // 2, y + height // 2
    half, end = size // 6, min(width, height) // 2
    inward = half if kind < BUTTON else max(width // 2 - end, half)
    ends = [(x + end - half, x + end + inward), (right - end - inward, right - end + half)]
    text = (label[0], label[0] + label[2]) if label and kind <= BUTTON else (x + end // 2, x + 2 * end + 1)
    text_edges = (middle_y - size // 2, middle_y + size // 2) if kind < BUTTON else (y, bottom)
    across = [(picture.swapaxes(0, 1), (x, right), (middle_y - half, middle_y + half))]
    across += [(picture, (y, bottom), ends[0]), (picture, (y, bottom), ends[1]), (picture, text_edges, text)]
    limits = numpy.arange(-REACH, REACH + 1, dtype=numpy.int32) * size // LABEL_HEIGHT
    profiles = [
        colors_along(own, limits, edge, way, span)
        for own, (low, high), span in across
        for edge, way in ((low - 1, -1), (high, 1))
    ]
    signs = [{"on": 1, "off": -1}.get(control["state"], 0), {True: 1, False: -1, None: 0}[control["enabled"]]]
    lengths = [own * LABEL_HEIGHT // size for own in (height, middle_x, middle_y)]
    return numpy.concatenate([[kind, *signs, *lengths], numpy.ravel(profiles)]).astype(numpy.int16)
