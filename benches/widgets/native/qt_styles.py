"""Starts Qt Widgets in a style, with that style's palette."""

import os
from pathlib import Path
from typing import Any

from PyQt5.QtGui import QColor, QPalette

from ..panels import Panel
from . import kvantum, qt_application


def _dark_palette() -> Any:
    """Qt 5 ships none. These are the colours that most applications copy."""
    palette = QPalette(QColor("#353535"))
    palette.setColor(QPalette.Base, QColor("#232323"))
    palette.setColor(QPalette.Highlight, QColor("#2a82da"))
    for role in (QPalette.WindowText, QPalette.Text, QPalette.ButtonText):
        palette.setColor(role, QColor("white"))
        palette.setColor(QPalette.Disabled, role, QColor("#7f7f7f"))
    return palette


def start(panel: Panel, settings: Path) -> Any:
    """`settings` is an empty folder that stands in for the user's."""
    os.environ["XDG_CONFIG_HOME"] = str(settings)
    style, _, variant = panel.style.partition("-")
    window_colour = kvantum.choose(variant, settings) if style == "kvantum" else None
    application = qt_application.start(panel)
    if application.setStyle(style) is None:
        raise OSError(f"the style {style} is not installed")  # Qt would silently draw Fusion, a tuning look.
    application.setPalette(_dark_palette() if panel.style == "fusion-dark" else application.style().standardPalette())
    if window_colour and application.palette().color(QPalette.Window).name() != QColor(window_colour).name():
        raise OSError(f"the theme {panel.style} did not load")
    return application
