"""Starts GTK 4 in its own theme or in libadwaita's, and takes the picture and the truth."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any

import gi
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import Widget
from .gtk_truth import truth_of

ENVIRONMENTS = {
    "default-light": {"GTK_THEME": "Default"},
    "default-dark": {"GTK_THEME": "Default:dark"},
    "libadwaita-light": {},
    "libadwaita-dark": {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"},
    "libadwaita-contrast": {"ADW_DEBUG_HIGH_CONTRAST": "1"},
}
SETTLE_MS = 200  # The focus ring goes away after 3000.


def _truth(kind: str, label: str, widget: Any, window: Any) -> Widget:
    # A tab is a widget of the notebook's own around the label.
    _, bounds = (widget.get_parent() if kind == "tab" else widget).compute_bounds(window)
    box = (bounds.get_x(), bounds.get_y(), bounds.get_width(), bounds.get_height())
    return truth_of(kind, label, widget, box, lambda: widget.get_selected_item().get_string())


def _start_libadwaita(style: str) -> None:
    gi.require_version("Adw", "1")
    from gi.repository import Adw

    Adw.init()
    manager = Adw.StyleManager.get_default()
    if (manager.get_dark(), manager.get_high_contrast()) != (style.endswith("dark"), style.endswith("contrast")):
        raise OSError(f"libadwaita did not take the style {style}")


def draw(panel: Panel, out: Path) -> None:
    # On X11 GTK 4 scales by whole numbers. As on a desktop, the rest enlarges only the text.
    whole = int(panel.scale)
    rest = panel.scale / whole
    os.environ.update(ENVIRONMENTS[panel.style], GDK_SCALE=str(whole), GSK_RENDERER="cairo", GTK_A11Y="none")
    os.environ.update(GDK_DEBUG="gl-disable", GSETTINGS_BACKEND="memory", ADW_DISABLE_PORTAL="1")
    gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
    # Importing GTK starts it, so this has to follow the environment.
    from gi.repository import Gdk, GLib, Gtk

    from .gtk4_form import Made, build

    if panel.style.startswith("libadwaita"):
        _start_libadwaita(panel.style)
    settings = Gtk.Settings.get_default()
    settings.set_properties(gtk_font_name="Cantarell 11", gtk_xft_dpi=round(96 * 1024 * rest))
    settings.set_properties(gtk_enable_animations=False, gtk_cursor_blink=False)
    made: Made = []
    window = Gtk.Window(default_width=round(WIDTH * rest), default_height=round(HEIGHT * rest), decorated=False)
    window.set_child(build(random_form(panel.dice()), made))

    def settle() -> None:
        loop = GLib.MainLoop()
        GLib.timeout_add(SETTLE_MS, loop.quit, priority=GLib.PRIORITY_LOW)
        loop.run()
        window.get_display().sync()

    def as_png() -> bytes:
        settle()
        surface, png = window.get_surface(), BytesIO()
        # With no window manager the window lies in the screen's corner.
        ImageGrab.grab((0, 0, surface.get_width() * whole, surface.get_height() * whole)).save(png, "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        if isinstance(last := window.get_focus(), Gtk.Text):
            last.select_region(0, 0)
            settle()  # Or X's late word that the selection is gone would clear the next one.
        window.set_focus_visible(True)
        return bool(made[index][2].grab_focus())

    window.present()
    settle()
    window.get_surface().focus(Gdk.CURRENT_TIME)  # There is no window manager to do it.
    settle()
    if not window.is_active():
        raise OSError("the window is not active, so GTK would draw it faded")
    window.set_focus(None)
    write_panel(out, panel, [_truth(*one, window) for one in made], whole, as_png, give_focus)
