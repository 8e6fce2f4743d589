"""Shows QML, and reads the truth from each item that has a `truth` property.

It draws with Mesa's software OpenGL. Qt Quick's own software backend skips shader effects, and with them whole
parts of some controls.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PyQt5.QtCore import QRectF, QUrl
from PyQt5.QtQuick import QQuickView

from ..panels import Panel
from ..truth import Widget, write_truth
from . import qt_application


def _truths(item: Any) -> Iterator[Widget]:
    if (truth := item.property("truth")) is not None:
        box = item.mapRectToScene(QRectF(0, 0, item.width(), item.height())).getRect()
        yield Widget.of(truth.toVariant() | {"box": box})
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
    picture = view.grabWindow()
    if not picture.save(str(out / f"{panel.name}.png")):
        raise OSError("the picture could not be written")
    write_truth(out, panel, list(_truths(view.rootObject())), picture.width() / view.width())
    view.setSource(QUrl())  # The scene has to go before the application does.
    application.processEvents()
