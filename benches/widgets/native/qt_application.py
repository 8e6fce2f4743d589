"""What Qt Widgets and Qt Quick share."""

import os
from typing import Any

from PyQt5.QtCore import QBuffer, QEventLoop, Qt, QTimer
from PyQt5.QtGui import QFont
from PyQt5.QtWidgets import QApplication

from ..panels import Panel

FONTS = ("DejaVu Sans", "Open Sans", "Liberation Sans")


def start(panel: Panel) -> Any:
    os.environ["QT_SCALE_FACTOR"] = str(panel.scale)
    QApplication.setAttribute(Qt.AA_UseHighDpiPixmaps)
    application = QApplication(["widgets"])
    application.setFont(QFont(panel.dice().choice(FONTS), 10))
    return application


def settle() -> None:
    """Lets layouts and opening animations finish."""
    loop = QEventLoop()
    QTimer.singleShot(700, loop.quit)
    loop.exec()


def as_png(picture: Any) -> bytes:
    buffer = QBuffer()
    if not picture.save(buffer, "PNG"):
        raise OSError("the picture could not be written")
    return bytes(buffer.data())
