"""Starts JavaFX in a theme, and takes the picture and the truth."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import jpype
from jpype import JClass
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .javafx_form import Made, build

CONTRAST = "-Dcom.sun.javafx.highContrastTheme="
OPTIONS = {
    "modena": [],
    "caspian": ["-Djavafx.userAgentStylesheetUrl=caspian"],
    "black-on-white": [CONTRAST + "BLACKONWHITE"],
    "white-on-black": [CONTRAST + "WHITEONBLACK"],
    "yellow-on-black": [CONTRAST + "YELLOWONBLACK"],
}
# Where Debian puts them.
MODULES, BRIDGE = "/usr/share/openjfx/lib", "/usr/share/java/org.jpype.jar"
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
SETTLE_S, MAX_WAIT_S = 0.2, 60

Result = TypeVar("Result")


def _start(panel: Panel) -> None:
    modules = [f"--module-path={MODULES}", "--add-modules=javafx.controls"]
    drawing = ["-Dprism.order=sw", f"-Dglass.gtk.uiScale={panel.scale}", *OPTIONS[panel.style]]
    jpype.startJVM(*modules, *drawing, *QUICK_START, classpath=[BRIDGE], convertStrings=True)
    JClass("javafx.application.Platform").startup(lambda: None)


def _on_its_thread(job: Callable[[], Result]) -> Result:
    """Only JavaFX's own thread may touch a window."""
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(job())
        except Exception as error:  # noqa: BLE001 (it is raised again in the caller)
            result.set_exception(error)

    JClass("javafx.application.Platform").runLater(run)
    return result.result(MAX_WAIT_S)


def _box(node: Any) -> tuple[float, float, float, float]:
    bounds = node.localToScene(node.getLayoutBounds())
    return bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight()


def _truth(kind: str, label: str, node: Any) -> Iterator[Widget]:
    box, enabled = _box(node), not node.isDisabled()
    if kind == "tab":
        for tab in node.getTabs():
            yield Widget(kind, tab.getText(), _box(node.lookup(f"#{tab.getId()}")), state_word(kind, tab.isSelected()))
    elif kind == "item":
        cells = [cell for cell in node.lookupAll(".list-cell") if cell.isVisible() and not cell.isEmpty()]
        if len(cells) != len(node.getItems()) or any(bar.isVisible() for bar in node.lookupAll(".scroll-bar")):
            raise ValueError("the list does not show all its items")
        for cell in sorted(cells, key=lambda cell: cell.getIndex()):
            yield Widget(kind, cell.getText(), _box(cell), state_word(kind, cell.isSelected()))
    elif kind in TOGGLES:
        yield Widget(kind, node.getText(), box, state_word(kind, node.isSelected()), enabled)
    elif kind == "button":
        yield Widget(kind, node.getText(), box, enabled=enabled)
    elif kind == "slider":
        percent = percent_of(node.getValue(), node.getMin(), node.getMax())
        yield Widget(kind, label, box, enabled=enabled, percent=percent)
    elif kind == "progress":
        yield Widget(kind, label, box, enabled=enabled, percent=percent_of(node.getProgress(), 0, 1))
    else:
        value = node.getText() if kind == "field" else node.getValue()
        yield Widget(kind, label, box, enabled=enabled, value=str(value))


def _show(panel: Panel, made: Made) -> Any:
    root = build(random_form(panel.dice(), lacking=["switch"]), made)
    stage = JClass("javafx.stage.Stage")(JClass("javafx.stage.StageStyle").UNDECORATED)
    stage.setScene(JClass("javafx.scene.Scene")(root))
    root.applyCss()
    root.setPrefSize(max(WIDTH, root.prefWidth(-1)), max(HEIGHT, root.prefHeight(-1)))
    stage.setX(0)
    stage.setY(0)
    stage.show()
    stage.requestFocus()  # There is no window manager to do it.
    root.requestFocus()  # Or the first control would get it.
    return stage


def _write(panel: Panel, out: Path) -> None:
    made: Made = []
    stage = _on_its_thread(lambda: _show(panel, made))

    def settle() -> None:
        for _ in range(2):  # A snapshot waits for the frames before it to be drawn.
            time.sleep(SETTLE_S / 2)
            _on_its_thread(lambda: stage.getScene().snapshot(None))

    def as_png() -> bytes:
        settle()
        width, height = (int(side * panel.scale) for side in (stage.getWidth(), stage.getHeight()))
        ImageGrab.grab((0, 0, width, height)).save(png := BytesIO(), "PNG")
        return png.getvalue()

    settle()
    if not stage.isFocused() or stage.getRenderScaleX() != panel.scale:
        raise OSError("the window is not active, or not at its scale")
    listed = _on_its_thread(lambda: [(truth, one[2]) for one in made for truth in _truth(*one)])

    def give_focus(index: int) -> bool:
        node = listed[index][1]
        _on_its_thread(node.requestFocus)
        return bool(_on_its_thread(node.isFocused))

    write_panel(out, panel, [truth for truth, _ in listed], panel.scale, as_png, give_focus)


def draw(panel: Panel, out: Path) -> None:
    _start(panel)
    try:
        _write(panel, out)
    finally:
        JClass("javafx.application.Platform").exit()  # Or its thread would keep the process alive.
