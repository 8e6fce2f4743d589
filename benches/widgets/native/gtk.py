"""Starts GTK 3 in a theme, and takes the picture and the truth."""

import os
from pathlib import Path
from typing import Any

import gi

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import Widget
from .gtk_truth import truth_of

THEMES = {
    "adwaita-light": "Adwaita",
    "adwaita-dark": "Adwaita:dark",
    "high-contrast": "HighContrast",
    "arc": "Arc",
    "materia": "Materia",
    "breeze": "Breeze",
    "numix": "Numix",
    "greybird-light": "Greybird",
    "greybird-dark": "Greybird-dark",
    "yaru-light": "Yaru",
    "yaru-dark": "Yaru-dark",
    "bluebird": "Bluebird",
    "blackbird": "Blackbird",
    "orchis-light": "Orchis-Light",
    "orchis-dark": "Orchis-Dark",
    "menta": "Menta",
    "traditional": "TraditionalOk",
}
BUILT_IN = ("Adwaita", "Adwaita:dark", "HighContrast")


def _truth(kind: str, label: str, widget: Any, window: Any) -> Widget:
    size = widget.get_allocation()
    box = (*widget.translate_coordinates(window, 0, 0), size.width, size.height)
    return truth_of(kind, label, widget, box, lambda: widget.get_active_text())


def draw(panel: Panel, out: Path) -> None:
    theme = THEMES[panel.style]
    if panel.style == "materia" and panel.number % 2 == 0:
        theme += "-dark"
    # GTK 3 scales by whole numbers. As on a desktop, the rest enlarges only the text.
    whole = int(panel.scale)
    rest = panel.scale / whole
    os.environ.update(GTK_THEME=theme, GDK_SCALE=str(whole), GDK_DPI_SCALE=str(rest), NO_AT_BRIDGE="1")
    gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
    # Importing GTK starts it, so this has to follow the environment.
    from gi.repository import Gdk, GLib, Gtk

    from .gtk_form import Made, build

    if theme not in BUILT_IN:
        rules, fallback = (Gtk.CssProvider.get_named(name, None).to_string() for name in (theme, "Adwaita"))
        if rules in ("", fallback):  # GTK would silently draw Adwaita, a tuning look, or no theme at all.
            raise OSError(f"the theme {theme} is not installed or did not load")
    Gtk.Settings.get_default().set_properties(gtk_font_name="Cantarell 11", gtk_enable_animations=False)
    made: Made = []
    window = Gtk.Window(default_width=round(WIDTH * rest), default_height=round(HEIGHT * rest))
    window.add(build(random_form(panel.dice()), made))
    window.show_all()
    window.set_focus(None)

    def picture() -> Any:
        GLib.timeout_add(700, Gtk.main_quit, priority=GLib.PRIORITY_LOW)
        Gtk.main()
        return Gdk.pixbuf_get_from_window(window.get_window(), 0, 0, *window.get_size())

    def give_focus(index: int) -> bool:
        window.set_focus_visible(True)
        made[index][2].grab_focus()
        return True

    if panel.has_focus or panel.is_tour:
        window.get_window().focus(Gdk.CURRENT_TIME)  # There is no window manager to do it.
        picture()
        window.set_focus(None)
    pixels_per_unit = picture().get_width() / window.get_size().width
    truths = [_truth(*one, window) for one in made]
    write_panel(out, panel, truths, pixels_per_unit, lambda: picture().save_to_bufferv("png", [], [])[1], give_focus)
