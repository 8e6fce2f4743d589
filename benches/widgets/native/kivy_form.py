"""Forms in Kivy. Its widgets have no natural size, so the application gives each one."""

from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.button import Button
from kivy.uix.checkbox import CheckBox
from kivy.uix.label import Label
from kivy.uix.progressbar import ProgressBar
from kivy.uix.slider import Slider
from kivy.uix.spinner import Spinner
from kivy.uix.switch import Switch
from kivy.uix.tabbedpanel import TabbedPanel, TabbedPanelItem
from kivy.uix.textinput import TextInput
from kivy.uix.treeview import TreeView, TreeViewLabel
from kivy.uix.widget import Widget

from ..form import Control, Form, Group

Made = list[tuple[str, str, list[Any]]]  # Kind, label, and the widget; a toggle's caption follows it.
ROW, LINE = 32, 24


def _box(*children: Any, **properties: object) -> Any:
    box = BoxLayout(**properties)
    for child in children:
        box.add_widget(child)
    return box


def _line(*children: Any, height: int = ROW, spacing: int = 6) -> Any:
    return _box(*children, size_hint_y=None, height=dp(height), spacing=dp(spacing))


def _stack(*children: Any, spacing: int) -> Any:
    stack = _box(*children, orientation="vertical", size_hint_y=None, spacing=dp(spacing), pos_hint={"top": 1})
    stack.bind(minimum_height=stack.setter("height"))
    return stack


def _label(text: str, **properties: object) -> Any:
    """As wide as its text, since a wider label centres it."""
    label = Label(text=text, size_hint_x=None, **properties)
    label.texture_update()
    label.width = label.texture_size[0]
    return label


def _control(control: Control) -> Any:
    kind = control.kind
    if kind in ("checkbox", "radio"):
        group = kind if kind == "radio" else None
        return CheckBox(group=group, active=control.active, size_hint_x=None, width=dp(ROW))
    if kind == "switch":
        return Switch(active=control.active, size_hint_x=None, width=dp(83))
    if kind == "dropdown":
        return Spinner(text=control.text, values=control.choices)
    if kind == "field":
        return TextInput(text=control.text, multiline=False, write_tab=False, cursor_blink=False)
    if kind == "slider":
        return Slider(value=control.number)
    return ProgressBar(value=control.number)


def _toggle(control: Control, form: Form, made: Made) -> Any:
    widget, label = _control(control), _label(control.label)
    made.append((control.kind, control.label, [widget, label]))
    line = _line(label, Widget(), widget) if control.kind == "switch" and form.switches_trail else _line(widget, label)
    line.disabled = not control.enabled
    return line


def _row(control: Control, form: Form, made: Made) -> Any:
    widget, label = _control(control), _label(control.label + form.colon)
    made.append((control.kind, control.label, [widget]))
    if form.labels_above:
        return _stack(_line(label, height=LINE), _line(widget), spacing=0)
    return _line(_box(label, size_hint_x=None, width=dp(104)), widget)


def _upright(control: Control, form: Form, made: Made) -> Any:
    slider = Slider(value=control.number, orientation="vertical")
    label = Label(text=control.label, size_hint_y=None, height=dp(LINE))
    made.append((control.kind, control.label, [slider]))
    parts = (label, slider) if form.labels_above else (slider, label)
    return _box(*parts, orientation="vertical", size_hint_x=None, width=dp(48))


def _list(group: Group, made: Made) -> Any:
    """Kivy has no list box, so this is a tree with one level."""
    view = TreeView(hide_root=True, size_hint_y=None)
    view.bind(minimum_height=view.setter("height"))
    for control in group.controls:
        node = view.add_node(TreeViewLabel(text=control.label))
        if control.active:
            view.select_node(node)
        made.append((control.kind, control.label, [node]))
    return view


def _group(group: Group, form: Form, made: Made) -> Any:
    """There is no group box either, so no group is framed."""
    if group.layout == "list":
        lines = [_list(group, made)]
    elif group.layout == "upright":
        lines = [_line(*(_upright(control, form, made) for control in group.controls), height=150, spacing=24)]
    else:
        make = _row if group.layout == "rows" else _toggle
        lines = [make(control, form, made) for control in group.controls]
    return _stack(_line(_label(group.title, bold=True), height=LINE), *lines, spacing=4)


def _select(tabs: Any, item: Any, _seconds: float) -> None:
    tabs.switch_to(item)


def build(form: Form, made: Made) -> tuple[Any, list[Any]]:
    """The root, and the columns, which the window has to be high enough for."""
    columns = [_stack(*(_group(group, form, made) for group in groups), spacing=14) for groups in form.columns]
    tabs = TabbedPanel(do_default_tab=False)
    for tab in form.tabs:
        tabs.add_widget(item := TabbedPanelItem(text=tab.label))
        made.append((tab.kind, tab.label, [item]))
        if tab.active:
            item.add_widget(_box(*columns, padding=dp(12), spacing=dp(28)))
            # The panel selects its first tab in the first frame, so this has to follow that.
            Clock.schedule_once(partial(_select, tabs, item))
    buttons = _line(Widget(), height=40)
    for control in form.buttons:
        button = Button(text=control.label, disabled=not control.enabled, size_hint_x=None, width=dp(104))
        buttons.add_widget(button)
        made.append((control.kind, control.label, [button]))
    return _box(tabs, buttons, orientation="vertical", padding=dp(8), spacing=dp(8)), columns
