"""Starts Kivy, which has one theme, and takes the picture and the truth."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word

SETTLE_FRAMES = 8  # Each level of layout may wait for the next frame.


def _box(parts: list[Any], window_height: int) -> tuple[float, float, float, float]:
    """Kivy measures from the bottom."""
    corners = [part.to_window(*corner) for part in parts for corner in (part.pos, (part.right, part.top))]
    xs, ys = zip(*corners, strict=True)
    return min(xs), window_height - max(ys), max(xs) - min(xs), max(ys) - min(ys)


def _truth(kind: str, label: str, parts: list[Any], window_height: int) -> Widget:
    widget, box = parts[0], _box(parts, window_height)
    enabled = not widget.disabled
    if kind in TOGGLES:
        return Widget(kind, label, box, state_word(kind, widget.active), enabled)
    if kind == "tab":
        return Widget(kind, label, box, state_word(kind, widget.state == "down"))
    if kind == "item":
        row = (widget.parent.to_window(*widget.parent.pos)[0], box[1], widget.parent.width, box[3])
        return Widget(kind, label, row, state_word(kind, widget.is_selected))
    if kind in ("slider", "progress"):
        return Widget(kind, label, box, enabled=enabled, percent=percent_of(widget.value_normalized, 0, 1))
    return Widget(kind, label, box, enabled=enabled, value=None if kind == "button" else widget.text)


def draw(panel: Panel, out: Path) -> None:
    if panel.style != "default":
        raise ValueError(f"Kivy has no theme {panel.style}")
    # Importing Kivy reads the environment, and importing its window opens it.
    os.environ.update(dict.fromkeys(("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"), "1"))
    os.environ.update(KIVY_METRICS_DENSITY=str(panel.scale), KIVY_DPI=str(96 * panel.scale))
    from kivy.config import Config

    width, height = round(WIDTH * panel.scale), round(HEIGHT * panel.scale)
    Config.setall("graphics", {"width": width, "height": height, "position": "custom", "left": 0, "top": 0})
    from kivy.base import EventLoop
    from kivy.core.window import Window

    from .kivy_form import Made, build

    def settle() -> None:
        for _ in range(SETTLE_FRAMES):
            EventLoop.idle()
            Window.mainloop()

    def as_png() -> bytes:
        settle()
        png = BytesIO()
        ImageGrab.grab((0, 0, Window.width, Window.height)).save(png, "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        """Of the stock widgets, only a text input takes the focus."""
        kind, _, (widget, *_) = made[index]
        if kind == "field":
            widget.focus = True
        return kind == "field"

    made: Made = []
    root, columns = build(random_form(panel.dice(), lacking=["spinbox"]), made)
    EventLoop.ensure_window()
    Window.add_widget(root)
    settle()
    if (overflow := max(column.parent.y + column.parent.padding[3] - column.y for column in columns)) > 0:
        Window.size = width, height + round(overflow)
        settle()
    write_panel(out, panel, [_truth(*one, Window.height) for one in made], 1, as_png, give_focus)
