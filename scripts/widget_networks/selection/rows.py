"""What the network is told of each text of a group, as crates/vision/src/widget/selection.rs has it."""

from dataclasses import dataclass

import numpy
from numpy.typing import NDArray

from ..colors import crop, ground_around, ranked
from ..listing import Box, Pixels
from .lines import CHANNELS, colors_along

# The columns of a text. The colours of its ink and its ground follow, and then its lines.
IS_ROW, HEIGHT, WEIGHT, FIRST_COLOR = range(4)
FIRST_SAMPLE = FIRST_COLOR + 6
# Up and down from each of its middle, its whole width, and the room before and after it. Then left and right.
LINES = 10
SAMPLES = 28
COLUMNS = FIRST_SAMPLE + LINES * SAMPLES * CHANNELS
# So many samples are as long as a text is high.
UPRIGHT_SAMPLES, SIDEWAYS_SAMPLES = 9, 5


@dataclass(frozen=True)
class Group:
    rows: NDArray[numpy.int16]
    selected: int | None


def _weight(picture: Pixels, box: Box, ground: Pixels) -> float:
    """About the width of the strokes."""
    levels = numpy.abs(crop(picture, box, 1) - ground).max(2)
    flat, width = levels.ravel(), levels.shape[1]
    return float(flat.sum() / max(numpy.abs(numpy.diff(flat)).sum() + numpy.abs(flat[width:] - flat[:-width]).sum(), 1))


def rows_of(picture: Pixels, boxes: list[Box], is_row: bool) -> NDArray[numpy.int16]:
    top, height = (sorted(box[at] for box in boxes)[len(boxes) // 2] for at in (1, 3))
    size, end = max(height, UPRIGHT_SAMPLES), max(x + width for x, _, width, _ in boxes)
    upright, sideways = (
        numpy.arange(SAMPLES + 1, dtype=numpy.int32) * size // own for own in (UPRIGHT_SAMPLES, SIDEWAYS_SAMPLES)
    )
    rows = []
    for box in boxes:
        x, y, width, height = box
        centre, right, middle = x + width // 2, x + width if is_row else end, (top if is_row else y) + size * 2 // 5
        near, far = size // 6, size // 2
        spans = [(centre - far, centre + far), (x, x + width), (x - far, x - near), (right + near, right + far)]
        lines = [colors_along(picture, upright, middle, way, span) for span in spans for way in (-1, 1)]
        across = (middle - near, middle + near)
        lines += [colors_along(picture.swapaxes(0, 1), sideways, *own, across) for own in ((x - 1, -1), (right, 1))]
        ground, letters = ground_around(picture, box, 2), crop(picture, box).reshape(-1, 3)
        (ink,) = ranked(letters, numpy.abs(letters - ground).max(1), (98,))
        facts = [is_row, 100 * height // size, int(min(100 * _weight(picture, box, ground), 9999))]
        rows.append(numpy.concatenate([facts, ink, ground, numpy.ravel(lines)]))
    return numpy.array(rows, numpy.int16)
