"""Forms in Tk's themed widgets. Lengths are in points, which follow the scale."""

import tkinter as tk
from tkinter import ttk
from typing import Any

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, widget.


def _control(parent: tk.Misc, control: Control, made: Made) -> Any:
    kind = control.kind
    widget: Any
    if kind in ("checkbox", "radio"):
        if kind == "checkbox":
            widget = ttk.Checkbutton(parent, text=control.label)
            widget.setvar(str(widget["variable"]), "0")  # With no value it is in the mixed state.
        else:
            widget = ttk.Radiobutton(parent, text=control.label, value=control.label)
        if control.active:
            widget.invoke()
    elif kind == "button":
        widget = ttk.Button(parent, text=control.label)
    elif kind == "dropdown":
        widget = ttk.Combobox(parent, values=list(control.choices), state="readonly", width=16)
        widget.set(control.text)
    elif kind == "field":
        widget = ttk.Entry(parent, width=18)
        widget.insert(0, control.text)
    elif kind == "spinbox":
        widget = ttk.Spinbox(parent, to=999, width=6)
        widget.set(control.number)
    elif kind == "slider":
        widget = ttk.Scale(parent, to=100, value=control.number, length="100p")
    else:
        widget = ttk.Progressbar(parent, value=control.number, length="100p")
    if not control.enabled:
        widget.state(["disabled"])
    made.append((kind, control.label, widget))
    return widget


def _list(parent: tk.Misc, group: Group, made: Made) -> None:
    """The list box is not a themed widget, so this is a tree with one level."""
    view = ttk.Treeview(parent, show="tree", height=len(group.controls), selectmode="browse")
    for control in group.controls:
        item = view.insert("", "end", text=control.label)
        if control.active:
            view.selection_set(item)
    view.pack(fill="x")
    made.append(("item", "", view))


def _fill(box: tk.Misc, group: Group, form: Form, made: Made) -> None:
    if group.layout == "list":
        _list(box, group, made)
        return
    for at, control in enumerate(group.controls):
        widget = _control(box, control, made)
        if group.layout == "upright":
            widget.configure(orient="vertical", from_=100, to=0)
            widget.grid(row=int(form.labels_above), column=at, pady="2p")
            ttk.Label(box, text=control.label).grid(row=int(not form.labels_above), column=at, padx="10p")
            box.columnconfigure(at, weight=1)
        elif group.layout == "rows":
            row, column = (2 * at + 1, 0) if form.labels_above else (at, 1)
            label = ttk.Label(box, text=control.label + form.colon)
            label.grid(row=row - form.labels_above, column=0, sticky="w", padx=(0, "8p"))
            widget.grid(row=row, column=column, sticky="ew", pady=("1p", "5p") if form.labels_above else "3p")
            box.columnconfigure(column, weight=1)
        else:
            widget.grid(row=at, column=0, sticky="w", pady="2p")


def _group(parent: tk.Misc, group: Group, form: Form, made: Made) -> None:
    box: ttk.Widget
    if form.framed:
        box = ttk.Labelframe(parent, text=group.title, padding="6p")
    else:
        ttk.Label(parent, text=group.title, font="TkHeadingFont").pack(anchor="w")
        box = ttk.Frame(parent, padding="6p")
    _fill(box, group, form, made)
    box.pack(fill="x", pady=(0, "9p"))


def build(window: tk.Tk, form: Form) -> Made:
    whole = ttk.Frame(window, padding="8p")
    whole.pack(fill="both", expand=True)
    notebook: Any = ttk.Notebook(whole)
    notebook.pack(fill="both", expand=True)
    made: Made = [("tab", "", notebook)]
    page = ttk.Frame(notebook, padding=("3p", "9p"))
    for tab in form.tabs:
        notebook.add(page if tab.active else ttk.Frame(notebook), text=tab.label)
    notebook.select(page)
    for at, groups in enumerate(form.columns):
        column = ttk.Frame(page)
        column.grid(row=0, column=at, sticky="new", padx="6p")
        page.columnconfigure(at, weight=1)
        for group in groups:
            _group(column, group, form, made)
    buttons = ttk.Frame(whole)
    buttons.pack(anchor="e", pady=("8p", 0))
    for button in form.buttons:
        _control(buttons, button, made).pack(side="left", padx=("6p", 0))
    return made
