"""Forms in CustomTkinter, which scales every length itself."""

from typing import Any

import customtkinter as ctk

from ..form import Control, Form, Group

TOGGLES = {"checkbox": ctk.CTkCheckBox, "radio": ctk.CTkRadioButton, "switch": ctk.CTkSwitch}
Made = list[tuple[str, str, Any]]  # Kind, label, widget.


def _control(parent: Any, control: Control, made: Made, upright: bool = False) -> Any:
    kind, state = control.kind, "normal" if control.enabled else "disabled"
    if kind in TOGGLES:
        widget = TOGGLES[kind](parent, text=control.label, state=state)
        if control.active:
            widget.select()
    elif kind == "button":
        widget = ctk.CTkButton(parent, text=control.label, state=state)
    elif kind == "dropdown":
        if len(control.label) % 2:  # It has two widgets for the purpose.
            widget = ctk.CTkOptionMenu(parent, values=list(control.choices))
        else:
            widget = ctk.CTkComboBox(parent, values=list(control.choices), state="readonly")
        widget.set(control.text)
    elif kind == "field":
        widget = ctk.CTkEntry(parent)
        widget.insert(0, control.text)
    else:
        if kind == "progress":
            widget = ctk.CTkProgressBar(parent, width=140)
        elif upright:
            widget = ctk.CTkSlider(parent, orientation="vertical", height=140)
        else:
            widget = ctk.CTkSlider(parent, width=140)
        widget.set(control.number / 100)
    made.append((kind, control.label, widget))
    return widget


def _fill(box: Any, group: Group, form: Form, made: Made) -> None:
    for at, control in enumerate(group.controls):
        widget = _control(box, control, made, upright=group.layout == "upright")
        if group.layout == "upright":
            widget.grid(row=int(form.labels_above), column=at)
            ctk.CTkLabel(box, text=control.label).grid(row=int(not form.labels_above), column=at, padx=10)
            box.columnconfigure(at, weight=1)
        elif group.layout == "rows":
            row, column = (2 * at + 1, 0) if form.labels_above else (at, 1)
            label = ctk.CTkLabel(box, text=control.label + form.colon)
            label.grid(row=row - form.labels_above, column=0, sticky="w", padx=(0, 10))
            widget.grid(row=row, column=column, sticky="ew", pady=(0, 6) if form.labels_above else 5)
            box.columnconfigure(column, weight=1)
        else:
            widget.grid(row=at, column=0, sticky="w", pady=5)


def _group(parent: Any, group: Group, form: Form, made: Made) -> None:
    nested = ctk.ThemeManager.theme["CTkFrame"]["top_fg_color"]  # A frame cannot tell that it lies on a tab's page.
    frame = ctk.CTkFrame(parent, fg_color=nested if form.framed else "transparent")
    frame.pack(fill="x", pady=(0, 12))
    ctk.CTkLabel(frame, text=group.title, font=ctk.CTkFont(weight="bold")).pack(anchor="w", padx=12, pady=(6, 0))
    box = ctk.CTkFrame(frame, fg_color="transparent")
    box.pack(fill="x", padx=12, pady=(0, 10))
    _fill(box, group, form, made)


def build(window: Any, form: Form) -> Made:
    tabs = ctk.CTkTabview(window)
    tabs.pack(fill="both", expand=True, padx=12)
    made: Made = [("tab", "", tabs)]
    for tab in form.tabs:
        tabs.add(tab.label)
    tabs.set(next(tab.label for tab in form.tabs if tab.active))
    page = tabs.tab(tabs.get())
    for at, groups in enumerate(form.columns):
        column = ctk.CTkFrame(page, fg_color="transparent")
        column.grid(row=0, column=at, sticky="new", padx=6, pady=6)
        page.columnconfigure(at, weight=1)
        for group in groups:
            _group(column, group, form, made)
    buttons = ctk.CTkFrame(window, fg_color="transparent")
    buttons.pack(anchor="e", padx=12, pady=12)
    for button in form.buttons:
        _control(buttons, button, made).pack(side="left", padx=(10, 0))
    return made
