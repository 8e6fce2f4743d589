"""Forms in GTK 3."""

from typing import Any

from gi.repository import Gtk

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, widget.
START, END, CENTRE = Gtk.Align.START, Gtk.Align.END, Gtk.Align.CENTER


def _stack(spacing: int, **properties: object) -> Any:
    return Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=spacing, **properties)


def _control(control: Control, made: Made) -> Any:
    kind = control.kind
    if kind == "checkbox":
        widget = Gtk.CheckButton(label=control.label, active=control.active, halign=START)
    elif kind == "radio":
        widget = Gtk.RadioButton(label=control.label, halign=START)
        widget.join_group(next((other for other_kind, _, other in made if other_kind == kind), None))
        if control.active:
            widget.set_active(True)
    elif kind == "switch":
        widget = Gtk.Switch(active=control.active, valign=CENTRE)
    elif kind == "button":
        widget = Gtk.Button(label=control.label)
    elif kind == "tab":
        widget = Gtk.Label(label=control.label)
    elif kind == "item":
        widget = Gtk.ListBoxRow(child=Gtk.Label(label=control.label, xalign=0, margin=5))
    elif kind == "dropdown":
        widget = Gtk.ComboBoxText()
        for choice in control.choices:
            widget.append(choice, choice)
        widget.set_active_id(control.text)
    elif kind == "field":
        widget = Gtk.Entry(text=control.text, width_chars=13)
    elif kind == "spinbox":
        widget = Gtk.SpinButton.new_with_range(0, 999, 1)
        widget.set_value(control.number)
    elif kind == "slider":
        widget = Gtk.Scale(adjustment=Gtk.Adjustment(upper=100, value=control.number), draw_value=False)
    else:
        widget = Gtk.ProgressBar(fraction=control.number / 100, valign=CENTRE)
    widget.set_sensitive(control.enabled)
    made.append((kind, control.label, widget))
    return widget


def _list(group: Group, made: Made) -> Any:
    view = Gtk.ListBox()
    for control in group.controls:
        view.add(row := _control(control, made))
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
            widget.set_properties(
                orientation=Gtk.Orientation.VERTICAL, inverted=True, height_request=130, halign=CENTRE
            )
            label.set_halign(CENTRE)
            grid.attach(widget, at, int(form.labels_above), 1, 1)
            grid.attach(label, at, int(not form.labels_above), 1, 1)
        elif group.layout == "rows":
            label.set_text(control.label + form.colon)
            widget.set_hexpand(True)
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
    content = _content(group, form, made)
    content.set_properties(margin=8)
    frame = Gtk.Frame(label=group.title, child=content)
    if not form.framed:
        frame.set_shadow_type(Gtk.ShadowType.NONE)
        frame.get_label_widget().set_markup(f"<b>{group.title}</b>")
    return frame


def build(form: Form, made: Made) -> Any:
    page = Gtk.Box(spacing=16, homogeneous=True, margin=12)
    for groups in form.columns:
        page.add(column := _stack(12))
        for group in groups:
            column.add(_group(group, form, made))
    notebook = Gtk.Notebook(vexpand=True)
    for tab in form.tabs:
        notebook.append_page(page if tab.active else Gtk.Box(), _control(tab, made))
    notebook.show_all()  # A hidden page cannot become the current one.
    notebook.set_current_page(notebook.page_num(page))
    buttons = Gtk.Box(spacing=8, halign=END)
    for button in form.buttons:
        buttons.add(_control(button, made))
    whole = _stack(10, margin=10)
    whole.add(notebook)
    whole.add(buttons)
    return whole
