"""Starts raygui, and takes the picture and the truth."""

from io import BytesIO
from pathlib import Path

import pyray as ray
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from .raygui_form import EDITABLE, Frame

SETTLE_FRAMES = 3


def _start(panel: Panel, size: tuple[int, int]) -> None:
    if panel.style != "default":
        raise ValueError(f"raylib's package has no style {panel.style}")
    ray.set_trace_log_level(ray.TraceLogLevel.LOG_WARNING)
    # It opens under the pointer, and would remember that place as hovered.
    ray.set_config_flags(ray.ConfigFlags.FLAG_WINDOW_HIDDEN)
    ray.init_window(*size, "form")
    ray.set_window_position(0, 0)
    ray.clear_window_state(ray.ConfigFlags.FLAG_WINDOW_HIDDEN)
    ray.gui_load_style_default()


def draw(panel: Panel, out: Path) -> None:
    form = random_form(panel.dice(), lacking=["radio", "upright"])
    size = round(WIDTH * panel.scale), round(HEIGHT * panel.scale)
    editing: str | None = None
    _start(panel, size)
    background = ray.gui_get_style(ray.GuiControl.DEFAULT, ray.GuiDefaultProperty.BACKGROUND_COLOR)

    def run() -> Frame:
        frame = Frame(form, editing)
        ray.begin_drawing()
        ray.clear_background(ray.get_color(background & 0xFFFFFFFF))
        # raygui has no scale. On a dense screen raylib magnifies all drawing, as this does.
        ray.begin_mode_2d(ray.Camera2D((0, 0), (0, 0), 0, panel.scale))
        frame.submit()
        ray.end_mode_2d()
        ray.end_drawing()
        return frame

    def as_png() -> bytes:
        for _ in range(SETTLE_FRAMES):
            run()
        png = BytesIO()
        ImageGrab.grab((0, 0, *size)).save(png, "PNG")
        return png.getvalue()

    widgets = run().made

    def give_focus(index: int) -> bool:
        """Only a box in edit mode takes keys. What raygui calls focused is under the pointer."""
        nonlocal editing
        editing = widgets[index].label if widgets[index].kind in EDITABLE else None
        return editing is not None

    write_panel(out, panel, widgets, panel.scale, as_png, give_focus)
    ray.close_window()
