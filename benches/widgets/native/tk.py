"""Starts Tk in a theme, and takes the picture and the truth."""

import tkinter as tk
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tkinter import font, ttk
from typing import Any

from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .tk_form import build

FAMILY, POINTS = "DejaVu Sans", 10
SETTLE_MS = 150  # The text cursor first blinks off after 600.


def _start(panel: Panel) -> tk.Tk:
    """Tk raises an error for a package or a theme that it lacks."""
    window = tk.Tk()
    window.tk.call("tk", "scaling", panel.scale * 96 / 72)
    for name in ("TkDefaultFont", "TkTextFont", "TkHeadingFont"):
        font.nametofont(name).configure(family=FAMILY, size=POINTS)
    text = font.nametofont("TkDefaultFont")
    if text.actual("family") != FAMILY or window.tk.call("tk::pkgconfig", "get", "fontsystem") != "xft":
        raise OSError(f"Tk has no antialiased {FAMILY}")
    style = ttk.Style(window)
    style.theme_use(panel.style)
    # Tk 8.6 leaves it to the application to make the rows as high as their text.
    style.configure("Treeview", rowheight=text.metrics("linespace") + round(4 * panel.scale))
    return window


def _tab_boxes(notebook: Any) -> Iterator[tuple[int, int, int, int]]:
    """Tk tells only which tab is at a point."""

    def tab_at(x: int, y: int) -> str:
        return str(notebook.tk.call(notebook, "identify", "tab", x, y))

    height = notebook.nametowidget(notebook.select()).winfo_y()
    across = [tab_at(x, height // 2) for x in range(notebook.winfo_width())]
    for tab in map(str, range(notebook.index("end"))):
        left, width = across.index(tab), across.count(tab)
        down = [tab_at(left + width // 2, y) for y in range(height)]
        yield left, down.index(tab), width, down.count(tab)


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    def box(x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
        window = widget.winfo_toplevel()
        left, top = widget.winfo_rootx() - window.winfo_rootx(), widget.winfo_rooty() - window.winfo_rooty()
        return left + x, top + y, width, height

    whole, enabled = box(0, 0, widget.winfo_width(), widget.winfo_height()), widget.instate(["!disabled"])
    if kind == "tab":
        for at, place in enumerate(_tab_boxes(widget)):
            yield Widget(kind, widget.tab(at, "text"), box(*place), state_word(kind, at == widget.index("current")))
    elif kind == "item":
        for item in widget.get_children():
            state = state_word(kind, item in widget.selection())
            yield Widget(kind, widget.item(item, "text"), box(*widget.bbox(item)), state)
    elif kind in TOGGLES:
        if widget.instate(["alternate"]):
            raise ValueError(f"{label} is neither on nor off")
        yield Widget(kind, widget["text"], whole, state_word(kind, widget.instate(["selected"])), enabled)
    elif kind == "button":
        yield Widget(kind, widget["text"], whole, enabled=enabled)
    elif kind in ("slider", "progress"):
        low, high = sorted((widget["from"], widget["to"])) if kind == "slider" else (0, widget["maximum"])
        yield Widget(kind, label, whole, enabled=enabled, percent=percent_of(widget["value"], low, high))
    else:
        yield Widget(kind, label, whole, enabled=enabled, value=widget.get())


def draw(panel: Panel, out: Path) -> None:
    window = _start(panel)
    made = build(window, random_form(panel.dice(), lacking=["switch"]))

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
    width = max(round(WIDTH * panel.scale), window.winfo_reqwidth())
    height = max(round(HEIGHT * panel.scale), window.winfo_reqheight())
    window.geometry(f"{width}x{height}+0+0")
    window.focus_force()  # There is no window manager to do it.
    settle()
    listed = [(truth, one[2]) for one in made for truth in _truth(*one)]

    def give_focus(index: int) -> bool:
        if isinstance(last := window.focus_get(), ttk.Entry):
            last.selection_clear()
        window.tk.call("tk::TabToWindow", listed[index][1])
        window.update()
        return bool(listed[index][1].instate(["focus"]))

    write_panel(out, panel, [truth for truth, _ in listed], 1, as_png, give_focus)
