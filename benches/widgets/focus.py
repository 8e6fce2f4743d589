"""Writes a form's picture and truth, with the keyboard's focus where its panel wants it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops

from .panels import Panel
from .truth import TAKES_FOCUS, Widget, write_truth

# The focus shows if a colour changes by so many levels, so many unscaled pixels from the control or nearer.
MIN_CHANGE, REACH = 8, 20


def tour_folder(picture: Path) -> Path:
    """It has INDEX.png for each widget of the truth on which the focus shows."""
    return picture.with_suffix(".tour")


def _shows(widget: Widget, plain: bytes, focused: bytes, pixels_per_unit: float) -> bool:
    """A browser may draw a part again a little differently, though nothing has changed."""
    x, y, width, height = widget.box
    left, top, right, bottom = (
        side * pixels_per_unit for side in (x - REACH, y - REACH, x + width + REACH, y + height + REACH)
    )
    before, after = (
        Image.open(BytesIO(png)).convert("RGB").crop((left, top, right, bottom)) for png in (plain, focused)
    )
    return max(ImageChops.difference(before, after).tobytes()) >= MIN_CHANGE


def write_panel(
    out: Path,
    panel: Panel,
    widgets: Sequence[Widget],
    pixels_per_unit: float,
    as_png: Callable[[], bytes],
    give_focus: Callable[[int], bool],
) -> None:
    """A focus that does not show cannot be read, so then the truth says nothing of the focus."""
    path, plain = out / f"{panel.name}.png", as_png()
    path.write_bytes(plain)
    able = [at for at, own in enumerate(widgets) if own.kind in TAKES_FOCUS and own.enabled]
    if panel.is_tour:
        tour_folder(path).mkdir(exist_ok=True)
        for at in able:
            if give_focus(at) and _shows(widgets[at], plain, picture := as_png(), pixels_per_unit):
                (tour_folder(path) / f"{at}.png").write_bytes(picture)
    elif panel.has_focus:
        focused = next(filter(give_focus, panel.dice().sample(able, len(able))), None)
        if focused is not None and _shows(widgets[focused], plain, picture := as_png(), pixels_per_unit):
            path.write_bytes(picture)
            widgets = [replace(own, focused=at == focused) for at, own in enumerate(widgets)]
    write_truth(out, panel, widgets, pixels_per_unit)
