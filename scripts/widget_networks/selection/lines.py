"""The colours along a line, as crates/vision/src/widget/line.rs reads them."""

import numpy

from ..listing import Pixels

# Red, green, blue, and how much the green varies across the line.
CHANNELS = 4


def colors_along(picture: Pixels, limits: Pixels, start: int, way: int, span: tuple[int, int]) -> Pixels:
    """Across the rows. `limits` are the ends of the samples, counted from `start`."""
    rows = (start + way * numpy.arange(limits[0], limits[-1])).clip(0, picture.shape[0] - 1)
    strip = picture[numpy.ix_(rows, numpy.arange(*span).clip(0, picture.shape[1] - 1))]
    sums = numpy.column_stack([strip.sum(1), numpy.abs(numpy.diff(strip[..., 1])).sum(1)])
    means: Pixels = numpy.add.reduceat(sums, limits[:-1] - limits[0]) // (numpy.diff(limits)[:, None] * strip.shape[1])
    return means
