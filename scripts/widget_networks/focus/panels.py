"""The controls on the benchmark's panels, where benchpilot finds them, and which has the toolkit's focus."""

import pickle
import random
from dataclasses import dataclass
from pathlib import Path

import numpy
from PIL import Image, ImageChops

from widgets.focus import tour_folder
from widgets.matching import pair_up
from widgets.truth import Widget, read_truth

from ..listing import Box, Listed, listed, pixels_of, through_grabber, toolkit_of
from .profiles import KINDS, Rows, label_size, row_of

# In a profile. A focus that shows only elsewhere on its control teaches nothing.
MIN_CHANGE = 4


@dataclass(frozen=True)
class View:
    toolkit: str
    rows: Rows
    focused: int | None
    is_lossy: bool


def _with_ring(control: Listed, changed: Box, dice: random.Random) -> Listed:
    """benchpilot takes some rings for a part of their control. To run it on each picture would take hours."""
    (x, y, width, height), (left, top, right, bottom) = control["box"], changed
    margins = (x - left, y - top, right - x - width, bottom - y - height)
    if min(margins) >= 0 and max(margins) <= min(height // 2 + 2, min(margins) + 3) and dice.random() < 0.5:
        return {**control, "box": [left, top, right - left, bottom - top]}
    return control


def _is_near(control: Listed, changed: Box, reach: int) -> bool:
    left, top, right, bottom = changed
    boxes = filter(None, (control["box"], control["label_box"]))
    return any(left - reach - w < x < right + reach and top - reach - h < y < bottom + reach for x, y, w, h in boxes)


def _views(binary: Path, path: Path) -> list[View]:
    (look, truths), dice = read_truth(path), random.Random(path.name)
    controls = [own for own in listed(binary, path) if own["kind"] in KINDS]
    if not controls:
        return []
    pairs, size = pair_up(truths, list(map(Widget.of, controls))), label_size(controls)
    focused = next((pairs.get(at) for at, own in enumerate(truths) if own.focused), None)
    plain, qualities = Image.open(path).convert("RGB"), (None, dice.randint(72, 98))
    pictures = [pixels_of(through_grabber(plain, quality)) for quality in qualities]
    rows = [numpy.stack([row_of(pixels, size, own) for own in controls]) for pixels in pictures]
    views = [View(toolkit_of(look), rows[at], focused, bool(at)) for at in (0, 1)]
    for stop in sorted(tour_folder(path).glob("*.png")):
        picture, focused, is_lossy = Image.open(stop).convert("RGB"), pairs.get(int(stop.stem)), dice.random() < 0.25
        changed = list(ImageChops.difference(picture, plain).getbbox() or (0, 0, 0, 0))
        pixels, new_rows = pixels_of(through_grabber(picture, qualities[is_lossy])), rows[is_lossy].copy()
        for at, own in enumerate(controls):
            if _is_near(own, changed, 2 * size):
                new_rows[at] = row_of(pixels, size, _with_ring(own, changed, dice) if at == focused else own)
        if focused is not None and numpy.abs(new_rows[focused] - rows[is_lossy][focused]).max() >= MIN_CHANGE:
            views.append(View(toolkit_of(look), new_rows, focused, is_lossy))
    return views


def read_views(binary: Path, path: Path) -> list[View]:
    """Of a panel and its tour. They are kept beside it."""
    kept = path.with_suffix(".views")
    if not kept.exists():
        kept.write_bytes(pickle.dumps(_views(binary, path)))
    return list(pickle.loads(kept.read_bytes()))
