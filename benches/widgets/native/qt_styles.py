"""Starts Qt Widgets in a style, with that style's palette."""

import os
import shutil
from configparser import ConfigParser
from pathlib import Path
from typing import Any

from PyQt5.QtGui import QColor, QPalette

from ..panels import Panel
from . import kvantum, qt_application

# KDE's styles take their palette from a colour scheme in the user's settings.
KDE_SCHEMES = {"breeze-light": "BreezeLight", "breeze-dark": "BreezeDark", "oxygen": "Oxygen"}
# These may fade the focus in.
ANIMATED = ("adwaita", "breeze", "oxygen", "qtcurve", "ukui")


def _dark_palette() -> Any:
    """Qt 5 ships none. These are the colours that most applications copy."""
    palette = QPalette(QColor("#353535"))
    palette.setColor(QPalette.Base, QColor("#232323"))
    palette.setColor(QPalette.Highlight, QColor("#2a82da"))
    for role in (QPalette.WindowText, QPalette.Text, QPalette.ButtonText):
        palette.setColor(role, QColor("white"))
        palette.setColor(QPalette.Disabled, role, QColor("#7f7f7f"))
    return palette


def _choose_kde_scheme(scheme: str, settings: Path) -> str:
    """Returns the colour of its windows."""
    colours = ConfigParser(interpolation=None, strict=False)
    colours.read(shutil.copy(f"/usr/share/color-schemes/{scheme}.colors", settings / "kdeglobals"), encoding="utf-8")
    return str(QColor(*map(int, colours["Colors:Window"]["BackgroundNormal"].split(","))).name())


def _choose_gtk2_theme(name: str) -> None:
    """Qt's style `gtk2` has GTK 2 draw for it. `thin-ice` is ThinIce."""
    rules = Path("/usr/share/themes", name.title().replace("-", ""), "gtk-2.0/gtkrc")
    if not rules.is_file():
        raise OSError(f"the theme {name} is not installed")  # GTK would silently draw its default.
    os.environ["GTK2_RC_FILES"] = str(rules)


def _apply_qdarkstyle(application: Any, variant: str) -> None:
    import qdarkstyle  # No other style needs it installed.

    palette = {"dark": qdarkstyle.DarkPalette, "light": qdarkstyle.LightPalette}[variant]
    application.setStyleSheet(qdarkstyle.load_stylesheet(qt_api="pyqt5", palette=palette))


def start(panel: Panel, settings: Path) -> Any:
    """`settings` is an empty folder that stands in for the user's."""
    os.environ.update(XDG_CONFIG_HOME=str(settings), XDG_CACHE_HOME=str(settings), GSETTINGS_BACKEND="memory")
    style, _, variant = panel.style.partition("-")
    window_colour = kvantum.choose(variant, settings) if style == "kvantum" else None
    if scheme := KDE_SCHEMES.get(panel.style):
        window_colour = _choose_kde_scheme(scheme, settings)
    if style == "gtk2":
        _choose_gtk2_theme(variant)
    application = qt_application.start(panel)
    if style == "qdarkstyle":  # A style sheet over Qt's default style.
        _apply_qdarkstyle(application, variant)
        return application
    # Qt's key "ukui" is only a proxy for the style that the desktop has chosen.
    if application.setStyle("ukui-default" if panel.style == "ukui" else style) is None:
        raise OSError(f"the style {style} is not installed")  # Qt would silently draw Fusion, a tuning look.
    application.setPalette(_dark_palette() if panel.style == "fusion-dark" else application.style().standardPalette())
    if window_colour and application.palette().color(QPalette.Window).name() != QColor(window_colour).name():
        raise OSError(f"the theme {panel.style} did not load")
    if variant == "dark" and application.palette().color(QPalette.Window).lightnessF() > 0.5:
        raise OSError(f"the style {style} has no dark palette")
    if style in ANIMATED:
        application.setCursorFlashTime(0)  # Or the cursor has blinked off by the time the focus has faded in.
    return application
