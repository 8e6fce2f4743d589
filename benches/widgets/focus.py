"""Takes a form's picture, with the keyboard's focus where its panel wants it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from .panels import Panel
from .truth import TOGGLES, Widget

TAKES_FOCUS = (*TOGGLES, "button", "dropdown", "field", "spinbox")


def tour_folder(picture: Path) -> Path:
    """It has INDEX.png for each widget of the truth on which the focus shows."""
    return picture.with_suffix(".tour")


def take_pictures(
    panel: Panel, out: Path, widgets: Sequence[Widget], as_png: Callable[[], bytes], give_focus: Callable[[int], bool]
) -> Sequence[Widget]:
    """Returns the truth. A focus that changes no pixel cannot be read, so then that says nothing of the focus."""
    path, plain = out / f"{panel.name}.png", as_png()
    path.write_bytes(plain)
    able = [at for at, own in enumerate(widgets) if own.kind in TAKES_FOCUS and own.enabled]
    if panel.is_tour:
        tour_folder(path).mkdir(exist_ok=True)
        for at in able:
            if give_focus(at) and (picture := as_png()) != plain:
                (tour_folder(path) / f"{at}.png").write_bytes(picture)
    elif panel.has_focus:
        focused = next(filter(give_focus, panel.dice().sample(able, len(able))), None)
        if (picture := as_png()) != plain:
            path.write_bytes(picture)
            return [replace(own, focused=at == focused) for at, own in enumerate(widgets)]
    return widgets
