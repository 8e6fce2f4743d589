"""Forms in Dear ImGui, which keeps no widgets: each frame submits them again, and tells their truth as it goes."""

from collections.abc import Sequence
from dataclasses import replace

from imgui_bundle import imgui

from ..form import Control, Form, Group
from ..truth import Widget, percent_of, state_word

Made = list[tuple[Widget, int]]  # The truth, and the ID by which the toolkit names the focus.


def _last(kind: str, label: str) -> Widget:
    """What the toolkit knows of the item just submitted."""
    corner, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
    enabled = not imgui.get_item_flags() & imgui.ItemFlags_.disabled
    return Widget(kind, label, (corner.x, corner.y, size.x, size.y), enabled=enabled)


def _pressable(control: Control, made: Made) -> None:
    kind, label, active = control.kind, control.label, control.active
    imgui.begin_disabled(not control.enabled)
    if kind == "checkbox":
        _, active = imgui.checkbox(label, active)
    elif kind == "radio":
        imgui.radio_button(label, active)
    else:
        imgui.button(label)
    state = None if kind == "button" else state_word(kind, active)
    made.append((replace(_last(kind, label), state=state), imgui.get_item_id()))
    imgui.end_disabled()


def _row(control: Control, form: Form, made: Made) -> None:
    """The toolkit's own place for a label is after the control."""
    kind, name, width = control.kind, control.label, imgui.calc_item_width()
    if form.labels_above:
        imgui.text(name + form.colon)
        name = f"##{name}"
    value, percent = None, None
    if kind == "dropdown":
        value = control.choices[imgui.combo(name, control.choices.index(control.text), list(control.choices))[1]]
    elif kind == "field":
        value = imgui.input_text(name, control.text)[1]
    elif kind == "spinbox":
        value = str(imgui.input_int(name, control.number)[1])
    elif kind == "slider":
        percent = percent_of(imgui.slider_int(name, control.number, 0, 100)[1], 0, 100)
    else:
        imgui.progress_bar(control.number / 100, (0, 0))
        percent = control.number
    truth = _last(kind, control.label)
    x, y, _, height = truth.box  # Its width takes in the label.
    made.append((replace(truth, box=(x, y, width, height), value=value, percent=percent), imgui.get_id(name)))
    if kind == "progress" and not form.labels_above:
        imgui.same_line(0, imgui.get_style().item_inner_spacing.x)
        imgui.text(name)


def _uprights(controls: Sequence[Control], form: Form, made: Made) -> None:
    em = imgui.get_font_size()
    for at, control in enumerate(controls):
        if at:
            imgui.same_line(0, 2 * em)
        imgui.begin_group()
        if form.labels_above:
            imgui.align_text_to_frame_padding()  # Or the first label is out of line with the next.
            imgui.text(control.label)
        _, number = imgui.v_slider_int(f"##{control.label}", (2.5 * em, 10 * em), control.number, 0, 100)
        made.append((replace(_last("slider", control.label), percent=percent_of(number, 0, 100)), imgui.get_item_id()))
        if not form.labels_above:
            imgui.text(control.label)
        imgui.end_group()


def _list(controls: Sequence[Control], made: Made) -> None:
    height = len(controls) * imgui.get_text_line_height_with_spacing() + 2 * imgui.get_style().frame_padding.y
    if imgui.begin_list_box("##list", (0, height)):
        for control in controls:
            state = state_word("item", imgui.selectable(control.label, control.active)[1])
            made.append((replace(_last("item", control.label), state=state, enabled=None), imgui.get_item_id()))
        imgui.end_list_box()


def _group(group: Group, form: Form, made: Made) -> None:
    if form.framed:
        flags = imgui.ChildFlags_
        imgui.begin_child(group.title, child_flags=flags.borders | flags.auto_resize_y | flags.nav_flattened)
        imgui.text(group.title)
        imgui.separator()
    else:
        imgui.separator_text(group.title)
    imgui.push_item_width(12 * imgui.get_font_size())
    if group.layout == "list":
        _list(group.controls, made)
    elif group.layout == "upright":
        _uprights(group.controls, form, made)
    else:
        for control in group.controls:
            if group.layout == "rows":
                _row(control, form, made)
            else:
                _pressable(control, made)
    imgui.pop_item_width()
    if form.framed:
        imgui.end_child()
    imgui.spacing()


def _page(form: Form, made: Made) -> None:
    if imgui.begin_table("columns", len(form.columns)):
        for groups in form.columns:
            imgui.table_next_column()
            for group in groups:
                _group(group, form, made)
        imgui.end_table()


def submit(form: Form) -> Made:
    made: Made = []
    if imgui.begin_tab_bar("tabs"):
        for tab in form.tabs:
            shown, _ = imgui.begin_tab_item(tab.label, flags=imgui.TabItemFlags_.set_selected if tab.active else 0)
            truth = replace(_last("tab", tab.label), state=state_word("tab", shown), enabled=None)
            made.append((truth, imgui.get_item_id()))
            if shown:
                _page(form, made)
                imgui.end_tab_item()
        imgui.end_tab_bar()
    imgui.separator()
    for button in form.buttons:
        _pressable(button, made)
        imgui.same_line()
    return made
