"""Starts Slint in a style, and takes the picture and the truth."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import ImageGrab
from slint import slint as native

from ..focus import write_panel
from ..form import Control, Form, Group, random_form
from ..panels import Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .slint_form import Made, build

LACKING = ("radio", "upright")  # Its upright slider has the least value at the top, unlike the bench's.
SETTLE_MS = 380  # The longest animation takes 250, and the text cursor first blinks off after 500.


def _form(panel: Panel) -> Form:
    form = random_form(panel.dice(), lacking=LACKING)
    if panel.style != "cosmic-dark":
        return form

    def legible(group: Group) -> Group:
        """A checkbox that is on and disabled vanishes into this style's background."""
        controls = [
            replace(own, enabled=True) if own.kind == "checkbox" and own.active else own for own in group.controls
        ]
        return replace(group, controls=controls)

    return replace(form, columns=[list(map(legible, groups)) for groups in form.columns])


def _start(panel: Panel, markup: str) -> Any:
    os.environ.update(SLINT_BACKEND="winit-skia-software", SLINT_SCALE_FACTOR=str(panel.scale))
    compiler = native.Compiler()
    compiler.style = panel.style
    result = compiler.build_from_source(markup, "form.slint")
    if errors := [str(one) for one in result.diagnostics if one.level == native.DiagnosticLevel.Error]:
        raise ValueError("\n".join(errors))
    return result.component("Main").create()


def _settle() -> None:
    timer = native.Timer()
    timer.start(native.TimerMode.SingleShot, timedelta(milliseconds=SETTLE_MS), native.quit_event_loop)
    native.run_event_loop()


def _truth(control: Control, fact: Any) -> Iterator[Widget]:
    kind, label, box = control.kind, control.label, (fact.x, fact.y, fact.width, fact.height)
    if kind == "item":
        for at, item in enumerate(control.choices):
            row = (fact.x, fact.y + at * fact.pitch, fact.width, fact.pitch)
            yield Widget(kind, item, row, state_word(kind, at == fact.number))
    elif kind == "tab":
        yield Widget(kind, label, box, state_word(kind, fact.active))
    elif kind in TOGGLES:
        yield Widget(kind, label, box, state_word(kind, fact.active), fact.enabled)
    elif kind == "button":
        yield Widget(kind, label, box, enabled=fact.enabled)
    elif kind in ("slider", "progress"):
        yield Widget(kind, label, box, enabled=fact.enabled, percent=percent_of(fact.number, 0, 100))
    else:
        yield Widget(kind, label, box, enabled=fact.enabled, value=fact.text)


def draw(panel: Panel, out: Path) -> None:
    made: Made = []
    window = _start(panel, build(_form(panel), made))
    window.show()
    _settle()
    for at, control in enumerate(made):
        if control.kind == "item":  # As high as its rows, so that it does not scroll.
            fact = window.get_property(f"fact{at}")
            window.set_property("list-height", fact.height - fact.inner + len(control.choices) * fact.pitch + 4)
    _settle()
    # There is no window manager to give the focus, and Slint does not tell where its window is.
    search = ["xdotool", "search", "--sync", "--all", "--onlyvisible", "--pid", str(os.getpid()), "--name", "."]
    lines = subprocess.check_output([*search, "windowfocus", "getwindowgeometry", "--shell"], text=True).split()
    x, y, width, height = (int(line.partition("=")[2]) for line in lines[1:5])
    facts = [window.get_property(f"fact{at}") for at in range(len(made))]
    listed = [(truth, at) for at, control in enumerate(made) for truth in _truth(control, facts[at])]

    def as_png() -> bytes:
        _settle()
        ImageGrab.grab((x, y, x + width, y + height)).save(png := BytesIO(), "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        return bool(window.invoke("give-focus", listed[index][1]))

    write_panel(out, panel, [truth for truth, _ in listed], panel.scale, as_png, give_focus)
