"""Shows QML, and reads the truth from each item that has a `truth` property.

It draws with Mesa's software OpenGL. Qt Quick's own software backend skips shader effects, and with them whole
parts of some controls.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PyQt5.QtCore import QRectF, Qt, QUrl
from PyQt5.QtQuick import QQuickView

from ..focus import write_panel
from ..panels import Panel
from ..truth import Widget
from . import qt_application


def _truths(item: Any) -> Iterator[tuple[Widget, Any]]:
    if (truth := item.property("truth")) is not None:
        box = item.mapRectToScene(QRectF(0, 0, item.width(), item.height())).getRect()
        yield Widget.of(truth.toVariant() | {"box": box}), item
    for child in item.childItems():
        yield from _truths(child)


def draw_scene(qml: str, panel: Panel, out: Path) -> None:
    os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", QSG_RENDER_LOOP="basic", QML_DISABLE_DISK_CACHE="1")
    application = qt_application.start(panel)
    view = QQuickView()
    with tempfile.NamedTemporaryFile("w", suffix=".qml", encoding="utf-8") as source:
        source.write(qml)
        source.flush()
        view.setSource(QUrl.fromLocalFile(source.name))
    if view.errors():
        raise ValueError("\n".join(error.toString() for error in view.errors()))
    view.show()
    qt_application.settle()
    listed = list(_truths(view.rootObject()))

    def give_focus(index: int) -> bool:
        view.requestActivate()
        listed[index][1].forceActiveFocus(Qt.TabFocusReason)
        qt_application.settle()
        return bool(listed[index][1].hasActiveFocus())

    truths = [truth for truth, _ in listed]
    pixels_per_unit = view.grabWindow().width() / view.width()
    write_panel(out, panel, truths, pixels_per_unit, lambda: qt_application.as_png(view.grabWindow()), give_focus)
    view.setSource(QUrl())  # The scene has to go before the application does.
    application.processEvents()
