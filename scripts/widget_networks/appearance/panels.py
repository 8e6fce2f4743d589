"""The controls on the benchmark's panels, where benchpilot finds them, and what the toolkit says of each."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy
from PIL import Image, ImageChops

from widgets.focus import tour_folder
from widgets.matching import pair_up
from widgets.truth import Widget, read_truth

from ..listing import MADE_UP, Box, Listed, Pixels, listed, pixels_of, through_grabber, toolkit_of
from .patches import GROUND, INK, KINDS, TEXT, Colors, label_size, patch_of

ENABLED, DISABLED, FOCUSED = CONDITIONS = range(3)
# The true kind of a tab or the like, which was taken for a control.
STRAY = len(KINDS)
# In percent of the other texts, from the faintest to the strongest.
USUAL_TEXTS = (50, 90)
# A focus that shows only outside the patch teaches nothing.
MIN_CHANGE = 4


@dataclass(frozen=True)
class Control:
    facts: list[int]
    colors: Colors
    true_kind: int
    condition: int


@dataclass(frozen=True)
class Screen:
    toolkit: str
    theme: str  # The screens of one theme draw their controls alike, and equally large.
    controls: list[Control]


def _with_ring(control: Listed, changed: Box, dice: random.Random) -> Listed:
    """benchpilot takes some rings for a part of their control. To run it on each picture would take hours."""
    (x, y, width, height), (left, top, right, bottom) = control["box"], changed
    margins = (x - left, y - top, right - x - width, bottom - y - height)
    if min(margins) >= 0 and max(margins) <= min(height // 2 + 2, min(margins) + 3) and dice.random() < 0.5:
        return {**control, "box": [left, top, right - left, bottom - top]}
    return control


def _is_near(control: Listed, changed: Box, reach: int) -> bool:
    (left, top, right, bottom), (x, y, width, height) = changed, control["box"]
    return bool(left - reach - width < x < right + reach and top - reach - height < y < bottom + reach)


def _usual_texts(pixels: Pixels, size: int, labels: list[Box]) -> list[Control]:
    texts = [{"kind": "text", "state": None, "box": own, "label_box": own} for own in labels]
    looks = [Control(*patch_of(pixels, size, own), TEXT, ENABLED) for own in texts]
    looks.sort(key=lambda own: numpy.abs(own.colors[INK].astype(int) - own.colors[GROUND]).max())
    return [looks[len(looks) * percent // 100] for percent in USUAL_TEXTS if looks]


def _answer(truth: Widget | None) -> tuple[int, int]:
    if truth is None or truth.kind not in KINDS:
        return STRAY, ENABLED
    return KINDS.index(truth.kind), FOCUSED if truth.focused else ENABLED if truth.enabled else DISABLED


def read_screens(binary: Path, path: Path, quality: int | None) -> Iterator[Screen]:
    """A panel and each stop of its tour, through JPEG if there is a quality."""
    (look, truths), dice, everything = read_truth(path), random.Random(path.name), listed(binary, path)
    found = [own for own in everything if own["kind"] in KINDS]
    pairs, size = pair_up(truths, list(map(Widget.of, found))), label_size(found)
    truth_of, plain = {other: truths[at] for at, other in pairs.items()}, Image.open(path).convert("RGB")
    pixels = pixels_of(through_grabber(plain, quality))
    controls = [Control(*patch_of(pixels, size, own), *_answer(truth_of.get(at))) for at, own in enumerate(found)]
    labels = [own["label_box"] for own in everything if own["label_box"] and own["kind"] not in KINDS[:4]]
    controls += _usual_texts(pixels, size, labels)
    scale = json.loads(path.with_suffix(".json").read_bytes())["scale"]
    # A made-up look is another theme on each panel, and some frameworks are dark on every other.
    theme = f"{path.stem if look in MADE_UP else look} {scale} {plain.getpixel((0, 0))} {quality}"
    toolkit = toolkit_of(path)
    yield Screen(toolkit, theme, controls)
    for stop in sorted(tour_folder(path).glob("*.png")):
        picture, focused, moved = Image.open(stop).convert("RGB"), pairs.get(int(stop.stem)), controls.copy()
        changed = list(ImageChops.difference(picture, plain).getbbox() or (0, 0, 0, 0))
        pixels = pixels_of(through_grabber(picture, quality))
        for at, own in enumerate(found):
            if at == focused or _is_near(own, changed, size // 2):
                patch = patch_of(pixels, size, _with_ring(own, changed, dice) if at == focused else own)
                if numpy.abs(patch[1].astype(int) - controls[at].colors).max() >= MIN_CHANGE:
                    moved[at] = Control(*patch, moved[at].true_kind, FOCUSED if at == focused else moved[at].condition)
        if focused is not None and moved[focused].condition == FOCUSED:
            yield Screen(toolkit, theme, moved)
