"""Starts Windows Forms on Mono, and takes the picture and the truth."""

import time
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .winforms_form import Builder, drawing, forms, system

SETTLE_S = 0.15  # The text cursor first blinks off after 0.5.


def _start(panel: Panel) -> Any:
    if panel.style != "default":
        raise ValueError(f"Mono has no style {panel.style}")
    forms.Application.EnableVisualStyles()
    window = forms.Form()
    window.StartPosition, window.Location = forms.FormStartPosition.Manual, drawing.Point(0, 0)
    window.FormBorderStyle = getattr(forms.FormBorderStyle, "None")
    # Windows Forms scales by its font.
    window.Font = drawing.Font(window.Font.FontFamily, window.Font.Size * panel.scale)
    window.ClientSize = drawing.Size(round(WIDTH * panel.scale), round(HEIGHT * panel.scale))
    return window


def _settle() -> None:
    end = time.monotonic() + SETTLE_S
    while time.monotonic() < end:
        time.sleep(0.01)
        forms.Application.DoEvents()


def _press_tab(window: Any) -> None:
    """The form's own handler, which also turns on the focus cues. It is protected."""
    flags = system.Reflection.BindingFlags
    handler = window.GetType().GetMethod("ProcessTabKey", flags.Instance | flags.NonPublic)
    handler.Invoke(window, [system.Boolean(True)])


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    def box(part: Any) -> tuple[int, int, int, int]:
        x, y, outer = part.X, part.Y, widget
        while outer.Parent is not None:
            if outer != widget and not outer.ClientRectangle.Contains(drawing.Rectangle(x, y, part.Width, part.Height)):
                raise ValueError(f"the {kind} {label} is clipped")
            x, y, outer = x + outer.Left, y + outer.Top, outer.Parent
        return x, y, part.Width, part.Height

    whole, enabled = box(drawing.Rectangle(0, 0, widget.Width, widget.Height)), widget.Enabled
    if kind == "tab":
        for at, page in enumerate(widget.TabPages):
            yield Widget(kind, page.Text, box(widget.GetTabRect(at)), state_word(kind, at == widget.SelectedIndex))
    elif kind == "item":
        border = (widget.Width - widget.ClientSize.Width) // 2
        for at, item in enumerate(widget.Items):
            x, y, width, height = box(widget.GetItemRectangle(at))
            yield Widget(kind, item, (x + border, y + border, width, height), state_word(kind, widget.GetSelected(at)))
    elif kind in TOGGLES:
        yield Widget(kind, widget.Text, whole, state_word(kind, widget.Checked), enabled)
    elif kind == "button":
        yield Widget(kind, widget.Text, whole, enabled=enabled)
    elif kind in ("slider", "progress"):
        yield Widget(
            kind, label, whole, enabled=enabled, percent=percent_of(widget.Value, widget.Minimum, widget.Maximum)
        )
    else:
        yield Widget(kind, label, whole, enabled=enabled, value=widget.Text)


def draw(panel: Panel, out: Path) -> None:
    window = _start(panel)
    made = Builder(random_form(panel.dice(), lacking=["switch"]), panel.scale).build(window)
    window.Show()
    _settle()
    # Something has to hold the focus, and a page does not show it.
    window.ActiveControl = next(widget.SelectedTab for kind, _, widget in made if kind == "tab")
    window.Refresh()

    def read() -> list[tuple[Widget, Any]]:
        return [(truth, one[2]) for one in made for truth in _truth(*one)]

    listed = read()

    def as_png() -> bytes:
        _settle()
        if read() != listed:
            raise ValueError("the form has changed since its truth was read")
        png = BytesIO()
        ImageGrab.grab((window.Left, window.Top, window.Right, window.Bottom)).save(png, "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        """Of a group of radio buttons, Tab reaches only the chosen one."""
        for _ in made:
            _press_tab(window)
            if listed[index][1].ContainsFocus:
                return True
        return False

    write_panel(out, panel, [truth for truth, _ in listed], 1, as_png, give_focus)
    window.Close()
