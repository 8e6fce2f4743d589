"""Starts Java's Swing in a look and feel, and takes the picture and the truth."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import jpype
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .swing_form import Made, awt, build, swing

T = TypeVar("T")
LOOKS = {"metal": "javax.swing.plaf.metal.MetalLookAndFeel", "nimbus": "javax.swing.plaf.nimbus.NimbusLookAndFeel"}
JPYPE_JAR = "/usr/share/java/org.jpype.jar"  # Debian keeps it where JPype does not look.
SETTLE_S = 0.15
FOCUS_TRIES = 20


def _on_event_thread(work: Callable[[], T]) -> T:
    """Swing's widgets may be touched from no other."""
    result: Future[T] = Future()
    swing.SwingUtilities.invokeAndWait(lambda: result.set_result(work()))
    return result.result()


def _set_look(style: str, text_scale: float) -> None:
    swing.UIManager.setLookAndFeel(LOOKS[style])
    defaults = swing.UIManager.getLookAndFeelDefaults()
    # Nimbus derives all its fonts from one.
    keys = ["defaultFont"] if style == "nimbus" else list(defaults.keySet())
    for key, font in [(key, defaults.get(key)) for key in keys if str(key).lower().endswith("font")]:
        larger = font.deriveFont(jpype.JFloat(font.getSize() * text_scale))
        defaults.put(key, swing.plaf.FontUIResource(larger))


def _open(panel: Panel, text_scale: float, made: Made) -> Any:
    _set_look(panel.style, text_scale)
    window = swing.JFrame()
    window.setUndecorated(True)
    window.setContentPane(build(random_form(panel.dice(), lacking=["switch"]), text_scale, made))
    window.pack()
    width, height = round(WIDTH * text_scale), round(HEIGHT * text_scale)
    window.setBounds(0, 0, max(width, window.getWidth()), max(height, window.getHeight()))
    window.setVisible(True)
    return window


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    def box(part: Any) -> tuple[int, int, int, int]:
        place = swing.SwingUtilities.convertRectangle(widget, part, widget.getRootPane())
        return int(place.x), int(place.y), int(place.width), int(place.height)

    whole, enabled = box(awt.Rectangle(widget.getSize())), bool(widget.isEnabled())
    if kind == "tab":
        for at in range(widget.getTabCount()):
            state = state_word(kind, at == widget.getSelectedIndex())
            yield Widget(kind, widget.getTitleAt(at), box(widget.getBoundsAt(at)), state)
    elif kind == "item":
        for at in range(widget.getModel().getSize()):
            state = state_word(kind, widget.isSelectedIndex(at))
            yield Widget(kind, widget.getModel().getElementAt(at), box(widget.getCellBounds(at, at)), state)
    elif kind in TOGGLES:
        yield Widget(kind, widget.getText(), whole, state_word(kind, widget.isSelected()), enabled)
    elif kind == "button":
        yield Widget(kind, widget.getText(), whole, enabled=enabled)
    elif kind in ("slider", "progress"):
        percent = percent_of(widget.getValue(), widget.getMinimum(), widget.getMaximum())
        yield Widget(kind, label, whole, enabled=enabled, percent=percent)
    else:
        text = widget.getSelectedItem() if kind == "dropdown" else _takes_keys(widget).getText()
        yield Widget(kind, label, whole, enabled=enabled, value=text)


def _takes_keys(widget: Any) -> Any:
    return widget.getEditor().getTextField() if isinstance(widget, swing.JSpinner) else widget


def _focus(widget: Any) -> bool:
    def ask() -> bool:
        if isinstance(widget, swing.JTextField):
            widget.getCaret().setBlinkRate(0)
        widget.requestFocus()
        return bool(widget.isFocusOwner())

    for _ in range(FOCUS_TRIES):  # The focus arrives later, by way of the X server.
        if _on_event_thread(ask):
            return True
        time.sleep(SETTLE_S)
    return False


def _write(panel: Panel, out: Path, whole: int) -> None:
    made: Made = []
    window = _on_event_thread(lambda: _open(panel, panel.scale / whole, made))
    if not _focus(window.getContentPane()):  # A panel draws no focus, and keeps it from the first control.
        raise OSError("the window did not get the focus")

    def as_png() -> bytes:
        time.sleep(SETTLE_S)
        _on_event_thread(window.getToolkit().sync)
        png = BytesIO()
        ImageGrab.grab((0, 0, window.getWidth() * whole, window.getHeight() * whole)).save(png, "PNG")
        return png.getvalue()

    # A busy machine may be slow over the first painting.
    _on_event_thread(lambda: window.getRootPane().paintImmediately(window.getRootPane().getBounds()))
    listed = _on_event_thread(lambda: [(truth, _takes_keys(one[2])) for one in made for truth in _truth(*one)])
    write_panel(out, panel, [truth for truth, _ in listed], whole, as_png, lambda at: _focus(listed[at][1]))


def draw(panel: Panel, out: Path) -> None:
    # On X11 Java scales by whole numbers. As on a desktop, the rest enlarges only the text.
    whole = int(panel.scale)
    os.environ["_JAVA_AWT_WM_NONREPARENTING"] = "1"  # Or Java waits for a window manager's frame.
    options = (f"-Dsun.java2d.uiScale={whole}", "-Dawt.useSystemAAFontSettings=on")
    jpype.startJVM(*options, classpath=JPYPE_JAR, convertStrings=True)
    try:
        _write(panel, out, whole)
    finally:
        for window in awt.Window.getWindows():  # An open window keeps the process alive.
            window.dispose()
