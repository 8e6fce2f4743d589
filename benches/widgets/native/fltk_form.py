"""Forms in FLTK's widgets. FLTK 1.3 leaves both the layout and the scale to the application."""

from collections.abc import Iterable
from typing import Any

import fltk

from ..form import Control, Form, Group
from ..panels import HEIGHT, WIDTH

Made = list[tuple[str, str, Any]]  # Kind, label, widget.
CLASSES = {
    "checkbox": fltk.Fl_Check_Button,
    "radio": fltk.Fl_Round_Button,
    "button": fltk.Fl_Button,
    "dropdown": fltk.Fl_Choice,
    "field": fltk.Fl_Input,
    "spinbox": fltk.Fl_Spinner,
    "slider": fltk.Fl_Slider,
    "progress": fltk.Fl_Progress,
}
# Before scaling.
TEXT, ROW, GAP, TITLE, UPRIGHT, NARROWEST = 14, 25, 10, 20, 120, 170


class Builder:
    def __init__(self, form: Form, scale: float, nice_sliders: bool) -> None:
        self.form, self.scale, self.nice_sliders = form, scale, nice_sliders
        self.made: Made = []
        self.kept: list[Any] = []  # Python would delete a widget that nothing refers to.

    def width_of(self, labels: Iterable[str]) -> float:
        fltk.fl_font(fltk.FL_HELVETICA, round(TEXT * self.scale))
        return float(max(map(fltk.fl_width, labels), default=0)) / self.scale

    def new(self, make: Any, x: float, y: float, width: float, height: float, label: str = "") -> Any:
        widget = make(*(round(side * self.scale) for side in (x, y, width, height)))
        widget.copy_label(label)
        self.kept.append(widget)
        return widget

    def control(self, control: Control, x: float, y: float, width: float, height: float = ROW, colon: str = "") -> Any:
        kind = control.kind
        widget = self.new(CLASSES[kind], x, y, width, height, control.label + colon)
        if kind in ("checkbox", "radio"):
            widget.value(int(control.active))
            if kind == "radio":
                widget.type(fltk.FL_RADIO_BUTTON)
        elif kind == "dropdown":
            for at, choice in enumerate(control.choices):
                widget.add(f"{at}")
                widget.replace(at, choice)  # Adding would take a slash for a submenu.
            widget.value(control.choices.index(control.text))
        elif kind == "field":
            widget.value(control.text)
        elif kind == "spinbox":
            widget.range(0, 999)
            widget.value(control.number)
        elif kind == "slider":
            if height > width:
                widget.type(fltk.FL_VERT_NICE_SLIDER if self.nice_sliders else fltk.FL_VERT_SLIDER)
                widget.bounds(100, 0)
            else:
                widget.type(fltk.FL_HOR_NICE_SLIDER if self.nice_sliders else fltk.FL_HOR_SLIDER)
                widget.bounds(0, 100)
            if self.nice_sliders:
                widget.box(fltk.FL_FLAT_BOX)  # As FLTK's own classes for these do.
            widget.value(control.number)
        elif kind == "progress":
            widget.value(control.number)
            widget.copy_label("")  # Its label is meant to be inside it.
        if not control.enabled:
            widget.deactivate()
        self.made.append((kind, control.label, widget))
        return widget

    def indent(self, group: Group) -> float:
        if group.layout != "rows" or self.form.labels_above:
            return 0
        return self.width_of(control.label + self.form.colon for control in group.controls) + GAP

    def rows(self, group: Group, x: float, y: float, width: float) -> float:
        above, indent = self.form.labels_above, self.indent(group)
        for control in group.controls:
            y += TITLE * above
            row = (x + indent, y, width - indent, ROW)
            widget = self.control(control, *row, colon=self.form.colon)
            if control.kind == "progress":
                widget = self.new(fltk.Fl_Box, *row, control.label + self.form.colon)
            widget.align(fltk.FL_ALIGN_TOP_LEFT if above else fltk.FL_ALIGN_LEFT)
            y += ROW + GAP / 2
        return y - GAP / 2

    def fill(self, group: Group, x: float, y: float, width: float) -> float:
        """Returns the lower edge."""
        count = len(group.controls)
        if group.layout == "rows":
            return self.rows(group, x, y, width)
        if group.layout == "list":
            height = count * (TEXT + 4) + GAP
            browser = self.new(fltk.Fl_Hold_Browser, x, y, width, height)
            for control in group.controls:
                browser.add(control.label)
            browser.select(1 + [control.active for control in group.controls].index(True))
            browser.topline(1)  # Selecting may scroll.
            self.made.append(("item", "", browser))
            return y + height
        if group.layout == "upright":
            above = self.form.labels_above
            for at, control in enumerate(group.controls):
                slider = self.control(
                    control, x + width * (at + 0.5) / count - ROW / 2, y + TITLE * above, ROW, UPRIGHT
                )
                slider.align(fltk.FL_ALIGN_TOP if above else fltk.FL_ALIGN_BOTTOM)
            return y + UPRIGHT + TITLE
        for at, control in enumerate(group.controls):
            self.control(control, x, y + at * ROW, self.width_of([control.label]) + ROW + GAP / 2)
        return y + count * ROW

    def column(self, groups: Iterable[Group], x: float, y: float, width: float) -> float:
        for group in groups:
            y += TITLE + GAP
            box = self.new(fltk.Fl_Group, x, y, width, ROW, group.title)
            box.align(fltk.FL_ALIGN_TOP_LEFT)
            box.box(fltk.FL_ENGRAVED_FRAME if self.form.framed else fltk.FL_NO_BOX)
            bottom = self.fill(group, x + GAP, y + GAP, width - 2 * GAP) + GAP
            box.end()
            self.reach(box, bottom)
            y = bottom
        return y

    def reach(self, box: Any, bottom: float) -> None:
        """Moves a group's lower edge, and none of its children."""
        box.resizable(None)
        box.size(box.w(), round(bottom * self.scale) - box.y())

    def window(self) -> Any:
        form = self.form
        indent = max(self.indent(group) for groups in form.columns for group in groups)
        step = max((WIDTH - 3 * GAP) / len(form.columns), indent + NARROWEST + 3 * GAP)
        width, top, bottom = step * len(form.columns) + GAP, GAP + ROW, float(HEIGHT - ROW - 2 * GAP)
        window = self.new(fltk.Fl_Double_Window, 0, 0, width + 2 * GAP, HEIGHT)
        tabs = self.new(fltk.Fl_Tabs, GAP, GAP, width, bottom - GAP)
        self.made.append(("tab", "", tabs))
        pages = []
        for tab in form.tabs:
            pages.append(page := self.new(fltk.Fl_Group, GAP, top, width, bottom - top, tab.label))
            for at, groups in enumerate(form.columns if tab.active else []):
                bottom = max(bottom, self.column(groups, 2 * GAP + at * step, top, step - GAP) + GAP)
            page.end()
        tabs.end()
        tabs.value(pages[[tab.active for tab in form.tabs].index(True)])
        for box in (tabs, *pages):
            self.reach(box, bottom)
        step = self.width_of(button.label for button in form.buttons) + 4 * GAP
        for at, button in enumerate(form.buttons, -len(form.buttons)):
            self.control(button, width + 2 * GAP + at * step, bottom + GAP, step - GAP)
        window.end()
        self.reach(window, bottom + ROW + 2 * GAP)
        return window
