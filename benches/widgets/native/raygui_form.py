"""Forms in raygui, which keeps no widgets and has no layout: each frame places them again, and tells their truth."""

from collections.abc import Sequence

import pyray as ray

from ..form import Control, Form, Group
from ..panels import HEIGHT, WIDTH
from ..truth import Widget, percent_of, state_word

Box = tuple[int, int, int, int]
EDITABLE = ("field", "spinbox")
MARGIN, GAP, LINE, THIN = 16, 8, 24, 16
LABEL_WIDTH, SWITCH_WIDTH, BUTTON_WIDTH = 88, 72, 96
TAB_GAP = 4  # Fixed in raygui.
TEXT_BYTES = 64


def _is_enabled() -> bool:
    return bool(ray.gui_get_state() != ray.GuiState.STATE_DISABLED)


def _joined(controls: Sequence[Control]) -> str:
    return ";".join(control.label for control in controls)


def _chosen(controls: Sequence[Control]) -> int:
    return [control.active for control in controls].index(True)


class Frame:
    def __init__(self, form: Form, editing: str | None) -> None:
        self.form = form
        self.editing = editing  # The label of the control that takes keys.
        self.made: list[Widget] = []

    def _one_of(self, kind: str, controls: Sequence[Control], active: int, boxes: Sequence[Box]) -> None:
        for at, (control, box) in enumerate(zip(controls, boxes, strict=True)):
            self.made.append(Widget(kind, control.label, box, state_word(kind, at == active)))

    def _tabs(self) -> None:
        tabs = self.form.tabs
        active = ray.ffi.new("int *", _chosen(tabs))
        ray.gui_tab_bar((MARGIN, MARGIN, WIDTH - 2 * MARGIN, LINE), _joined(tabs), ray.ffi.new("int *"), active)
        width = ray.gui_get_style(ray.GuiControl.TABBAR, ray.GuiTabBarProperty.TAB_ITEMS_WIDTH)
        boxes = [(MARGIN + at * (width + TAB_GAP), MARGIN, width, LINE) for at in range(len(tabs))]
        self._one_of("tab", tabs, active[0], boxes)

    def _list(self, items: Sequence[Control], x: int, y: int, width: int) -> int:
        view, own = ray.GuiControl.LISTVIEW, ray.GuiListViewProperty
        row, gap = ray.gui_get_style(view, own.LIST_ITEMS_HEIGHT), ray.gui_get_style(view, own.LIST_ITEMS_SPACING)
        border = ray.gui_get_style(ray.GuiControl.DEFAULT, ray.GuiControlProperty.BORDER_WIDTH)
        height: int = len(items) * (row + gap) + gap + 2 * border
        active = ray.ffi.new("int *", _chosen(items))
        ray.gui_list_view((x, y, width, height), _joined(items), ray.ffi.new("int *"), active)
        boxes = [
            (x + gap, y + border + gap + at * (row + gap), width - 2 * gap - border, row) for at in range(len(items))
        ]
        self._one_of("item", items, active[0], boxes)
        return height

    def _toggle(self, control: Control, x: int, y: int, width: int) -> int:
        kind, label = control.kind, control.label
        text_width = ray.gui_get_text_width(label)
        ray.gui_set_state(ray.GuiState.STATE_NORMAL if control.enabled else ray.GuiState.STATE_DISABLED)
        active = ray.ffi.new("bool *" if kind == "checkbox" else "int *", control.active)
        if kind == "checkbox":
            ray.gui_check_box((x, y, THIN, THIN), label, active)
            padding = ray.gui_get_style(ray.GuiControl.CHECKBOX, ray.GuiControlProperty.TEXT_PADDING)
            box = x, y, THIN + padding + text_width, THIN
        else:
            trails = self.form.switches_trail
            ray.gui_toggle_slider((x + width - SWITCH_WIDTH if trails else x, y, SWITCH_WIDTH, LINE), "OFF;ON", active)
            ray.gui_label((x if trails else x + SWITCH_WIDTH + GAP, y, width - SWITCH_WIDTH - GAP, LINE), label)
            box = x, y, width if trails else SWITCH_WIDTH + GAP + text_width, LINE
        self.made.append(Widget(kind, label, box, state_word(kind, bool(active[0])), _is_enabled()))
        ray.gui_enable()
        return box[3]

    def _valued(self, control: Control, box: Box) -> None:
        kind, edited = control.kind, control.label == self.editing
        value, percent = None, None
        if kind == "dropdown":
            active = ray.ffi.new("int *", control.choices.index(control.text))
            ray.gui_dropdown_box(box, ";".join(control.choices), active, False)
            value = control.choices[active[0]]
        elif kind == "field":
            text = ray.ffi.new(f"char[{TEXT_BYTES}]", control.text.encode())
            ray.gui_text_box(box, text, TEXT_BYTES, edited)
            value = ray.ffi.string(text).decode()
        elif kind == "spinbox":
            number = ray.ffi.new("int *", control.number)
            ray.gui_spinner(box, "", number, 0, 999, edited)
            value = str(number[0])
        else:
            level = ray.ffi.new("float *", control.number)
            (ray.gui_slider if kind == "slider" else ray.gui_progress_bar)(box, "", "", level, 0, 100)
            percent = percent_of(level[0], 0, 100)
        self.made.append(Widget(kind, control.label, box, enabled=_is_enabled(), value=value, percent=percent))

    def _row(self, control: Control, x: int, y: int, width: int) -> int:
        height = THIN if control.kind in ("slider", "progress") else LINE
        across, down = (0, THIN) if self.form.labels_above else (LABEL_WIDTH, 0)
        ray.gui_label((x, y, LABEL_WIDTH, down or height), control.label + self.form.colon)
        self._valued(control, (x + across, y + down, width - across, height))
        return down + height

    def _group(self, group: Group, x: int, top: int, width: int) -> int:
        left, y, inner = x + 2 * GAP, top + 2 * GAP, width - 4 * GAP
        if group.layout == "list":
            y += self._list(group.controls, left, y, inner) + GAP
        else:
            for control in group.controls:
                y += (self._row if group.layout == "rows" else self._toggle)(control, left, y, inner) + GAP
        height = y + GAP - top
        if self.form.framed:
            ray.gui_group_box((x, top, width, height), group.title)
        else:
            ray.gui_line((x, top - GAP, width, 2 * GAP), group.title)
        return height

    def _buttons(self) -> None:
        for from_end, button in enumerate(reversed(self.form.buttons), 1):
            box = WIDTH - MARGIN + GAP - from_end * (BUTTON_WIDTH + GAP), HEIGHT - MARGIN - LINE, BUTTON_WIDTH, LINE
            ray.gui_set_state(ray.GuiState.STATE_NORMAL if button.enabled else ray.GuiState.STATE_DISABLED)
            ray.gui_button(box, button.label)
            self.made.append(Widget("button", button.label, box, enabled=_is_enabled()))
        ray.gui_enable()

    def submit(self) -> None:
        self._tabs()
        step = (WIDTH - MARGIN) // len(self.form.columns)
        for at, groups in enumerate(self.form.columns):
            y = MARGIN + 2 * LINE
            for group in groups:
                y += self._group(group, MARGIN + at * step, y, step - MARGIN) + LINE
            if y > HEIGHT - MARGIN:
                raise ValueError("a column runs into the buttons")
        self._buttons()
