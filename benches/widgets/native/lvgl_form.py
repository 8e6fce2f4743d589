"""Forms in LVGL. Lengths go through `dpx`, which follows the display's density."""

from typing import Any

import lvgl as lv

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, widget.
ROW, COLUMN = lv.FLEX_FLOW.ROW, lv.FLEX_FLOW.COLUMN
START, CENTRE, END = lv.FLEX_ALIGN.START, lv.FLEX_ALIGN.CENTER, lv.FLEX_ALIGN.END


def _box(parent: Any, flow: int, gap: int, framed: bool = False) -> Any:
    box = lv.obj(parent)
    if not framed:
        box.remove_style_all()
        # Knobs, shadows and the focus's outline reach beyond their widgets.
        box.add_flag(lv.obj.FLAG.OVERFLOW_VISIBLE)
        box.add_event_cb(lambda event: event.set_ext_draw_size(lv.dpx(30)), lv.EVENT.REFR_EXT_DRAW_SIZE, None)
        box.refresh_ext_draw_size()
    box.remove_flag(lv.obj.FLAG.SCROLLABLE)
    box.set_size(lv.pct(100), lv.SIZE_CONTENT)
    box.set_flex_flow(flow)
    box.set_style_pad_gap(lv.dpx(gap), 0)
    if flow == ROW:
        box.set_flex_align(START, CENTRE, CENTRE)
    return box


def _label(parent: Any, text: str) -> Any:
    label = lv.label(parent)
    label.set_text(text)
    return label


def _spinbox(parent: Any, number: int) -> Any:
    """LVGL leaves the two buttons to the application."""
    row = _box(parent, ROW, 6)
    row.set_width(lv.SIZE_CONTENT)
    less, digits, more = lv.button(row), lv.spinbox(row), lv.button(row)
    digits.set_range(0, 999)
    digits.set_digit_format(3, 0)
    digits.set_value(number)
    digits.set_width(lv.dpx(85))
    digits.update_layout()
    for button, symbol in ((less, lv.SYMBOL.MINUS), (more, lv.SYMBOL.PLUS)):
        button.set_size(digits.get_height(), digits.get_height())
        _label(button, symbol).center()
    return digits


def _control(parent: Any, control: Control, made: Made) -> Any:
    kind = control.kind
    if kind == "checkbox":
        widget = lv.checkbox(parent)
        widget.set_text(control.label)
    elif kind == "switch":
        widget = lv.switch(parent)
        widget.set_size(lv.dpx(64), lv.dpx(38))  # Its own size at the default density, which it does not scale.
    elif kind == "button":
        _label(widget := lv.button(parent), control.label)
    elif kind == "dropdown":
        widget = lv.dropdown(parent)
        widget.set_options("\n".join(control.choices))
        widget.set_selected(control.choices.index(control.text))
    elif kind == "field":
        widget = lv.textarea(parent)
        widget.set_one_line(True)
        widget.set_text(control.text)
        widget.set_cursor_pos(0)  # Or the text scrolls away while the field has no width yet.
    elif kind == "spinbox":
        widget = _spinbox(parent, control.number)
    else:
        widget = lv.slider(parent) if kind == "slider" else lv.bar(parent)
        widget.set_value(control.number, False)
        widget.set_height(lv.dpx(16))  # Likewise.
    if kind in ("checkbox", "switch") and control.active:
        widget.add_state(lv.STATE.CHECKED)
    if not control.enabled:
        widget.add_state(lv.STATE.DISABLED)
    made.append((kind, control.label, widget))
    return widget


def _roller(parent: Any, group: Group, made: Made) -> None:
    """The theme draws no selection in a list, so this is a roller."""
    roller = lv.roller(parent)
    roller.set_options("\n".join(control.label for control in group.controls), lv.roller.MODE.NORMAL)
    roller.set_visible_row_count(3 if len(group.controls) < 5 else 5)
    roller.set_selected([control.active for control in group.controls].index(True), False)
    roller.set_width(lv.pct(100))
    made.append(("item", "", roller))


def _row(parent: Any, control: Control, form: Form, made: Made) -> None:
    row = _box(parent, COLUMN, 10) if form.labels_above else _box(parent, ROW, 14)
    label = _label(row, control.label + form.colon)
    if not form.labels_above:
        label.set_width(lv.pct(38))
        label.set_style_min_width(lv.SIZE_CONTENT, 0)
    widget = _control(row, control, made)
    if control.kind != "spinbox":
        widget.set_width(lv.pct(100))
        widget.set_flex_grow(int(not form.labels_above))


def _upright(parent: Any, group: Group, form: Form, made: Made) -> None:
    row = _box(parent, ROW, 36)
    for control in group.controls:
        column = _box(row, COLUMN, 18)
        column.set_width(lv.SIZE_CONTENT)
        column.set_flex_align(START, CENTRE, CENTRE)
        column.set_style_pad_ver(lv.dpx(6), 0)
        slider = _control(column, control, made)
        slider.update_layout()
        slider.set_size(slider.get_height(), lv.dpx(140))
        _label(column, control.label).move_to_index(int(not form.labels_above))


def _group(parent: Any, group: Group, form: Form, made: Made) -> None:
    box = _box(parent, COLUMN, 16, form.framed)
    _label(box, group.title)
    if group.layout == "list":
        _roller(box, group, made)
    elif group.layout == "upright":
        _upright(box, group, form, made)
    else:
        for control in group.controls:
            if group.layout == "rows":
                _row(box, control, form, made)
            elif control.kind == "switch":
                _control(row := _box(box, ROW, 12), control, made)
                label = _label(row, control.label)
                label.set_flex_grow(1)
                label.move_to_index(int(not form.switches_trail))
            else:
                _control(box, control, made)


def build(screen: Any, form: Form) -> Made:
    screen.set_flex_flow(COLUMN)
    screen.set_style_pad_gap(0, 0)
    view = lv.tabview(screen)
    view.set_flex_grow(1)
    view.set_tab_bar_size(lv.dpx(60))
    made: Made = [("tab", "", view)]
    pages = [view.add_tab(tab.label) for tab in form.tabs]
    shown = [tab.active for tab in form.tabs].index(True)
    pages[shown].set_flex_flow(ROW)
    pages[shown].set_style_pad_column(lv.dpx(20 if form.framed else 44), 0)
    for groups in form.columns:
        column = _box(pages[shown], COLUMN, 20 if form.framed else 36)
        column.set_flex_grow(1)
        for group in groups:
            _group(column, group, form, made)
    buttons = _box(screen, ROW, 16)
    buttons.set_flex_align(END, CENTRE, CENTRE)
    buttons.set_style_pad_all(lv.dpx(16), 0)
    for button in form.buttons:
        _control(buttons, button, made)
    view.set_active(shown, False)
    return made
