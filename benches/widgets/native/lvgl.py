"""Starts LVGL on a display in memory, and takes the picture and the truth."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import lvgl as lv
from PIL import Image

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, Panel
from ..truth import TOGGLES, Widget, percent_of, state_word
from .lvgl_form import build

IS_DARK = {"default-light": False, "default-dark": True}
# The built-in font for each scale. They are bitmaps, in a few sizes only.
FONT_SIZES = {1.0: 14, 1.25: 16, 1.5: 24, 2.0: 32}
DPI = 130  # LVGL's default.
WIDTH_IN_EMS = 80
SETTLE_MS, STEP_MS = 300, 50  # The text cursor first blinks off after 400.


def _start(panel: Panel) -> Any:
    lv.init()
    size = FONT_SIZES[panel.scale]
    display = lv.display_create(WIDTH_IN_EMS * size, round(HEIGHT * panel.scale))
    lv.display_set_dpi(display, round(DPI * panel.scale))
    lv.timer_pause(lv.display_get_refr_timer(display))  # Only snapshots are drawn.
    blue, red = lv.palette_main(lv.PALETTE.BLUE), lv.palette_main(lv.PALETTE.RED)
    font = getattr(lv, f"font_montserrat_{size}")
    lv.display_set_theme(display, lv.theme_default_init(display, blue, red, IS_DARK[panel.style], font))
    return display


def _settle() -> None:
    lv.screen_active().update_layout()
    for _ in range(SETTLE_MS // STEP_MS):
        lv.tick_inc(STEP_MS)
        lv.anim_refr_now()
    lv.screen_active().update_layout()


def _as_png() -> bytes:
    _settle()
    shot, png = lv.snapshot_take(lv.screen_active(), lv.COLOR_FORMAT.XRGB8888), BytesIO()
    pixels = bytes(shot.data.__dereference__(shot.data_size))
    Image.frombytes("RGB", (shot.header.w, shot.header.h), pixels, "raw", "BGRX", shot.header.stride).save(png, "PNG")
    lv.draw_buf_destroy(shot)
    return png.getvalue()


def _box(widget: Any, margin: int = 0) -> tuple[int, int, int, int]:
    widget.get_coords(area := lv.area_t())
    return area.x1 - margin, area.y1 - margin, widget.get_width() + 2 * margin, widget.get_height() + 2 * margin


def _items(roller: Any) -> Iterator[Widget]:
    """The options are the lines of one label, and only those near the selected one are in view."""
    x, y, width, height = _box(roller)
    gap = roller.get_style_text_line_space(0)
    pitch = lv.font_get_line_height(roller.get_style_text_font(0)) + gap
    for at, option in enumerate(roller.get_options().split("\n")):
        top = _box(roller.get_child(0))[1] - gap // 2 + at * pitch
        if y < top + pitch // 2 < y + height:
            yield Widget("item", option, (x, top, width, pitch), state_word("item", at == roller.get_selected()))


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    box, enabled = _box(widget), not widget.has_state(lv.STATE.DISABLED)
    if kind == "tab":
        for button in map(widget.get_tab_button, range(widget.get_tab_count())):
            state = state_word(kind, button.has_state(lv.STATE.CHECKED))
            yield Widget(kind, button.get_child(0).get_text(), _box(button), state)
    elif kind == "item":
        yield from _items(widget)
    elif kind in TOGGLES:
        whole = _box(widget.get_parent()) if kind == "switch" else box
        yield Widget(kind, label, whole, state_word(kind, widget.has_state(lv.STATE.CHECKED)), enabled)
    elif kind == "button":
        yield Widget(kind, label, box, enabled=enabled)
    elif kind in ("slider", "progress"):
        percent = percent_of(widget.get_value(), widget.get_min_value(), widget.get_max_value())
        with_knob = _box(widget, widget.get_style_pad_top(lv.PART.KNOB))
        yield Widget(kind, label, with_knob, enabled=enabled, percent=percent)
    elif kind == "dropdown":
        yield Widget(kind, label, box, enabled=enabled, value=widget.get_options().split("\n")[widget.get_selected()])
    else:
        whole = _box(widget.get_parent()) if kind == "spinbox" else box
        yield Widget(kind, label, whole, enabled=enabled, value=widget.get_child(0).get_text())


def draw(panel: Panel, out: Path) -> None:
    display = _start(panel)
    made = build(lv.screen_active(), random_form(panel.dice(), lacking=["radio"]))
    _settle()
    tabs = made[0][2]
    hidden = max(0, tabs.get_content().get_child(tabs.get_tab_active()).get_scroll_bottom())
    lv.display_set_resolution(display, lv.screen_active().get_width(), lv.screen_active().get_height() + hidden)
    _settle()
    listed = [(truth, one[2]) for one in made for truth in _truth(*one)]
    # The theme shows the focus only if a keypad gave it.
    keypad, group = lv.indev_create(), lv.group_create()
    lv.indev_set_type(keypad, lv.INDEV_TYPE.KEYPAD)
    lv.indev_set_group(keypad, group)

    def give_focus(index: int) -> bool:
        widget = listed[index][1]
        lv.group_add_obj(group, widget)
        lv.group_focus_obj(widget)
        return bool(widget.has_state(lv.STATE.FOCUS_KEY))

    write_panel(out, panel, [truth for truth, _ in listed], 1, _as_png, give_focus)
