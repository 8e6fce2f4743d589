"""Starts CustomTkinter in an appearance mode, and takes the picture and the truth."""

import os
import tkinter as tk
from collections.abc import Iterator
from io import BytesIO
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word

SETTLE_MS = 150  # The text cursor first blinks off after 600.


def _start(panel: Panel) -> Any:
    import customtkinter as ctk

    ctk.set_appearance_mode(panel.style)
    if ctk.get_appearance_mode().lower() != panel.style:
        raise OSError(f"there is no appearance mode {panel.style}")  # It would silently keep its default.
    ctk.set_widget_scaling(panel.scale)
    ctk.set_window_scaling(panel.scale)
    window = ctk.CTk()
    for family in (ctk.CTkFont().cget("family"), "CustomTkinter_shapes_font"):
        if ctk.CTkFont(family).actual("family") != family:
            raise OSError(f"the font {family} did not load")
    return window


def _box(*parts: Any) -> tuple[int, int, int, int]:
    window = parts[0].winfo_toplevel()
    left, top = min(part.winfo_rootx() for part in parts), min(part.winfo_rooty() for part in parts)
    right = max(part.winfo_rootx() + part.winfo_width() for part in parts)
    bottom = max(part.winfo_rooty() + part.winfo_height() for part in parts)
    return left - window.winfo_rootx(), top - window.winfo_rooty(), right - left, bottom - top


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    """Only private attributes give a widget's parts, and the state of a radio button."""
    if kind == "tab":
        for name, button in widget._segmented_button._buttons_dict.items():
            yield Widget(kind, name, _box(button), state_word(kind, name == widget.get()))
        return
    enabled = kind == "progress" or widget.cget("state") != "disabled"
    if kind in TOGGLES:
        box = _box(widget._canvas, widget._text_label)  # The whole has a minimum width, which may be wider.
        yield Widget(kind, widget.cget("text"), box, state_word(kind, widget._check_state), enabled)
    elif kind == "button":
        yield Widget(kind, widget.cget("text"), _box(widget), enabled=enabled)
    elif kind in ("slider", "progress"):
        low, high = (widget.cget("from_"), widget.cget("to")) if kind == "slider" else (0, 1)
        yield Widget(kind, label, _box(widget), enabled=enabled, percent=percent_of(widget.get(), low, high))
    else:
        yield Widget(kind, label, _box(widget), enabled=enabled, value=widget.get())


def _draw(panel: Panel, out: Path) -> None:
    from .ctk_form import build

    window = _start(panel)
    made = build(window, random_form(panel.dice(), lacking=["spinbox", "item"]))

    def settle() -> None:
        window.update()
        window.after(SETTLE_MS, window.quit)
        window.mainloop()
        window.update()

    def as_png() -> bytes:
        settle()
        x, y, png = window.winfo_rootx(), window.winfo_rooty(), BytesIO()
        ImageGrab.grab((x, y, x + window.winfo_width(), y + window.winfo_height())).save(png, "PNG")
        return png.getvalue()

    settle()
    width = max(WIDTH, ceil(window.winfo_reqwidth() / panel.scale))
    height = max(HEIGHT, ceil(window.winfo_reqheight() / panel.scale))
    window.geometry(f"{width}x{height}+0+0")
    window.focus_force()  # There is no window manager to do it.
    settle()
    listed = [(truth, one[2]) for one in made for truth in _truth(*one)]

    def give_focus(index: int) -> bool:
        """Tab stops only at the widgets that hold a Tk entry."""
        entry = getattr(listed[index][1], "_entry", None)
        if entry is None:
            return False
        if isinstance(last := window.focus_get(), tk.Entry):
            last.selection_clear()
        window.tk.call("tk::TabToWindow", entry)
        window.update()
        return window.focus_get() is entry

    write_panel(out, panel, [truth for truth, _ in listed], 1, as_png, give_focus)


def draw(panel: Panel, out: Path) -> None:
    """Importing CustomTkinter copies its fonts into the home folder, where other toolkits must not find them."""
    with TemporaryDirectory() as home:
        os.environ["HOME"] = home
        _draw(panel, out)
