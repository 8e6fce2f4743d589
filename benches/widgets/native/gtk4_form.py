"""Forms in GTK 4."""

from typing import Any

from gi.repository import Gtk

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, widget.
START, END, CENTRE = Gtk.Align.START, Gtk.Align.END, Gtk.Align.CENTER
VERTICAL = Gtk.Orientation.VERTICAL


def _inset(widget: Any, margin: int) -> Any:
    widget.set_properties(margin_start=margin, margin_end=margin, margin_top=margin, margin_bottom=margin)
    return widget


def _control(control: Control, made: Made) -> Any:
    kind = control.kind
    if kind in ("checkbox", "radio"):
        widget = Gtk.CheckButton(label=control.label, halign=START)
        if kind == "radio":  # A check button turns round when it joins a group.
            widget.set_group(next((other for other_kind, _, other in made if other_kind == kind), None))
        widget.set_active(control.active)
    elif kind == "switch":
        widget = Gtk.Switch(active=control.active, valign=CENTRE)
    elif kind == "button":
        widget = Gtk.Button(label=control.label)
    elif kind == "tab":
        widget = Gtk.Label(label=control.label)
    elif kind == "item":
        widget = Gtk.ListBoxRow(child=_inset(Gtk.Label(label=control.label, xalign=0), 5))
    elif kind == "dropdown":
        widget = Gtk.DropDown.new_from_strings(list(control.choices))
        widget.set_selected(control.choices.index(control.text))
    elif kind == "field":
        widget = Gtk.Entry(text=control.text, width_chars=15)
    elif kind == "spinbox":
        widget = Gtk.SpinButton.new_with_range(0, 999, 1)
        widget.set_value(control.number)
    elif kind == "slider":
        widget = Gtk.Scale(adjustment=Gtk.Adjustment(upper=100, value=control.number))
    else:
        widget = Gtk.ProgressBar(fraction=control.number / 100, valign=CENTRE)
    widget.set_sensitive(control.enabled)
    made.append((kind, control.label, widget))
    return widget


def _list(group: Group, made: Made) -> Any:
    view = Gtk.ListBox()
    for control in group.controls:
        view.append(row := _control(control, made))
        if control.active:
            view.select_row(row)
    return Gtk.Frame(child=view)


def _content(group: Group, form: Form, made: Made) -> Any:
    if group.layout == "list":
        return _list(group, made)
    grid = Gtk.Grid(row_spacing=6, column_spacing=32 if group.layout == "upright" else 12)
    for at, control in enumerate(group.controls):
        widget = _control(control, made)
        label = Gtk.Label(label=control.label, xalign=0, sensitive=control.enabled)
        if group.layout == "upright":
            widget.set_properties(orientation=VERTICAL, inverted=True, height_request=130, halign=CENTRE)
            label.set_halign(CENTRE)
            grid.attach(widget, at, int(form.labels_above), 1, 1)
            grid.attach(label, at, int(not form.labels_above), 1, 1)
        elif group.layout == "rows":
            label.set_text(control.label + form.colon)
            widget.set_properties(hexpand=True, width_request=130)
            grid.attach(label, 0, 2 * at if form.labels_above else at, 1, 1)
            grid.attach(widget, *((0, 2 * at + 1) if form.labels_above else (1, at)), 1, 1)
        elif control.kind == "switch":
            label.set_hexpand(True)
            grid.attach(label, int(not form.switches_trail), at, 1, 1)
            grid.attach(widget, int(form.switches_trail), at, 1, 1)
        else:
            grid.attach(widget, 0, at, 1, 1)
    return grid


def _group(group: Group, form: Form, made: Made) -> Any:
    content = _inset(_content(group, form, made), 8)
    if form.framed:
        return Gtk.Frame(label=group.title, child=content)
    box = Gtk.Box(orientation=VERTICAL)
    box.append(Gtk.Label(label=group.title, xalign=0, css_classes=["heading"]))
    box.append(content)
    return box


def build(form: Form, made: Made) -> Any:
    page = _inset(Gtk.Box(spacing=16, homogeneous=True), 12)
    for groups in form.columns:
        page.append(column := Gtk.Box(orientation=VERTICAL, spacing=12))
        for group in groups:
            column.append(_group(group, form, made))
    notebook = Gtk.Notebook(vexpand=True)
    for tab in form.tabs:
        notebook.append_page(page if tab.active else Gtk.Box(), _control(tab, made))
    notebook.set_current_page(notebook.page_num(page))
    buttons = Gtk.Box(spacing=8, halign=END)
    for button in form.buttons:
        buttons.append(_control(button, made))
    whole = _inset(Gtk.Box(orientation=VERTICAL, spacing=10), 10)
    whole.append(notebook)
    whole.append(buttons)
    return whole
