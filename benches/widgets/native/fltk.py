"""Starts FLTK in a scheme, and takes the picture and the truth."""

import ctypes
import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import fltk
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .fltk_form import TEXT, Builder

SCHEMES = {"base": "base", "gtk": "gtk+", "plastic": "plastic", "gleam": "gleam"}
SETTLE_S = 0.1


def _set_global(symbol: str, value: int) -> None:
    """The bindings leave out FLTK's variables."""
    ctypes.c_int.in_dll(ctypes.CDLL("libfltk.so.1.3"), symbol).value = value


def _settle() -> None:
    end = time.monotonic() + SETTLE_S
    while time.monotonic() < end:
        fltk.Fl.wait(SETTLE_S / 5)
    fltk.Fl.flush()


def _tabs(tabs: Any) -> Iterator[Widget]:
    """FLTK tells only which tab is at a point."""
    height = tabs.child(0).y() - tabs.y()
    pages = [tabs.which(tabs.x() + x, tabs.y() + height // 2) for x in range(tabs.w())]
    across = [page and page.label() for page in pages]
    for label in (tabs.child(at).label() for at in range(tabs.children())):
        box = (tabs.x() + across.index(label), tabs.y(), across.count(label), height)
        yield Widget("tab", label, box, state_word("tab", label == tabs.value().label()))


def _items(browser: Any) -> Iterator[Widget]:
    """A line is as high as its font."""
    fltk.fl_font(browser.textfont(), browser.textsize())
    frame, height = browser.box(), fltk.fl_height()
    x, y = browser.x() + fltk.Fl.box_dx(frame), browser.y() + fltk.Fl.box_dy(frame)
    if browser.getScrollbar().visible():
        raise ValueError("the list hides an item")
    for at in range(browser.size()):
        box = (x, y + at * height, browser.w() - fltk.Fl.box_dw(frame), height)
        yield Widget("item", browser.text(at + 1), box, state_word("item", browser.selected(at + 1)))


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    box, enabled = (widget.x(), widget.y(), widget.w(), widget.h()), bool(widget.active_r())
    if kind == "tab":
        yield from _tabs(widget)
    elif kind == "item":
        yield from _items(widget)
    elif kind in TOGGLES:
        yield Widget(kind, widget.label(), box, state_word(kind, bool(widget.value())), enabled)
    elif kind == "button":
        yield Widget(kind, widget.label(), box, enabled=enabled)
    elif kind in ("slider", "progress"):
        low, high = sorted((widget.minimum(), widget.maximum()))
        yield Widget(kind, label, box, enabled=enabled, percent=percent_of(widget.value(), low, high))
    elif kind == "spinbox":
        yield Widget(kind, label, box, enabled=enabled, value=f"{widget.value():.0f}")
    else:
        yield Widget(kind, label, box, enabled=enabled, value=widget.text() if kind == "dropdown" else widget.value())


def draw(panel: Panel, out: Path) -> None:
    fltk.Fl.scheme(SCHEMES[panel.style])
    _set_global("FL_NORMAL_SIZE", round(TEXT * panel.scale))
    builder = Builder(random_form(panel.dice(), lacking=["switch"]), panel.scale, nice_sliders=panel.number % 2 == 0)
    window = builder.window()
    window.show()
    window.wait_for_expose()
    _settle()
    fltk.Fl.focus(window)  # A window draws no focus, and keeps it from the first control.
    listed = [(truth, one[2]) for one in builder.made for truth in _truth(*one)]

    def as_png() -> bytes:
        window.redraw()
        _settle()
        x, y, png = window.x(), window.y(), BytesIO()
        ImageGrab.grab((x, y, x + window.w(), y + window.h())).save(png, "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        _set_global("_ZN2Fl8e_keysymE", fltk.FL_Tab)  # Fl::e_keysym: a field asks which key brought the focus.
        return bool(listed[index][1].take_focus())

    write_panel(out, panel, [truth for truth, _ in listed], 1, as_png, give_focus)
