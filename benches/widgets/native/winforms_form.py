"""Forms in Windows Forms, placed by coordinates as its designer does."""

from importlib import import_module
from typing import Any

import pythonnet

from ..form import Control, Form, Group

# A namespace can be imported only once the runtime and its assembly are loaded.
pythonnet.load("mono")
import_module("clr").AddReference("System.Windows.Forms")
system: Any = import_module("System")
drawing: Any = import_module("System.Drawing")
forms: Any = import_module("System.Windows.Forms")

Made = list[tuple[str, str, Any]]  # Kind, label, widget.


def _pressable(control: Control) -> Any:
    widget = {"checkbox": forms.CheckBox, "radio": forms.RadioButton, "button": forms.Button}[control.kind]()
    widget.Text, widget.Enabled, widget.AutoSize = control.label, control.enabled, True
    if control.kind != "button":
        widget.Checked = control.active
    return widget


def _valued(control: Control) -> Any:
    if control.kind == "dropdown":
        widget = forms.ComboBox()
        widget.DropDownStyle = forms.ComboBoxStyle.DropDownList
        for choice in control.choices:
            widget.Items.Add(choice)
        widget.SelectedIndex = control.choices.index(control.text)
    elif control.kind == "field":
        widget = forms.TextBox()
        widget.Text = control.text
    elif control.kind == "spinbox":
        widget = forms.NumericUpDown()
        widget.Maximum, widget.Value = system.Decimal(999), system.Decimal(control.number)
    elif control.kind == "slider":
        widget = forms.TrackBar()
        widget.Maximum, widget.TickFrequency, widget.Value = 100, 10, control.number
    else:
        widget = forms.ProgressBar()
        # The default style rounds the value too coarsely to show it.
        widget.Style, widget.Value = forms.ProgressBarStyle.Continuous, control.number
    return widget


def _put(parent: Any, widget: Any, x: int, y: int) -> Any:
    """A widget knows its size only once it has its parent's font."""
    parent.Controls.Add(widget)
    widget.Location = drawing.Point(x, y)
    return widget


def _label(parent: Any, text: str, x: int, y: int) -> Any:
    label = forms.Label()
    label.Text, label.AutoSize = text, True
    return _put(parent, label, x, y)


class Builder:
    """A method that fills a box returns the lower edge of what it put there."""

    def __init__(self, form: Form, scale: float) -> None:
        self.form, self.scale = form, scale
        self.gap, self.margin = self._pixels(6), self._pixels(12)
        self.made: Made = []

    def _pixels(self, length: int) -> int:
        return round(length * self.scale)

    def _note(self, control: Control, widget: Any) -> Any:
        self.made.append((control.kind, control.label, widget))
        return widget

    def _toggles(self, box: Any, group: Group, y: int) -> int:
        for control in group.controls:
            widget = self._note(control, _put(box, _pressable(control), self.margin, y))
            widget.Size = widget.PreferredSize  # A radio button does not shrink by itself.
            y = widget.Bottom + self.gap
        return y

    def _list(self, box: Any, group: Group, y: int) -> int:
        view = _put(box, forms.ListBox(), self.margin, y)
        for control in group.controls:
            at = view.Items.Add(control.label)
            if control.active:
                view.SelectedIndex = at
        view.Size = drawing.Size(box.Width - 2 * self.margin, view.ItemHeight * (len(group.controls) + 1))
        self.made.append(("item", "", view))
        return int(view.Bottom) + self.gap

    def _rows(self, box: Any, group: Group, y: int) -> int:
        for control in group.controls:
            label = _label(box, control.label + self.form.colon, self.margin, y)
            if self.form.labels_above:
                x, y = self.margin, label.Bottom + self.gap // 2
            else:
                x, label.Top = self._pixels(110), y + self.gap // 2
            widget = self._note(control, _put(box, _valued(control), x, y))
            widget.Width = self._pixels(80) if control.kind == "spinbox" else box.Width - self.margin - x
            if control.kind == "progress":
                widget.Height = self._pixels(widget.Height)
            # A combo box takes its height only when it is shown.
            y += (widget.PreferredHeight if control.kind == "dropdown" else widget.Height) + self.gap
        return y

    def _upright(self, box: Any, group: Group, y: int) -> int:
        for at, control in enumerate(group.controls):
            middle = box.Width * (2 * at + 1) // (2 * len(group.controls))
            label, slider = _label(box, control.label, 0, y), self._note(control, _put(box, _valued(control), 0, y))
            slider.Orientation, slider.Height = forms.Orientation.Vertical, self._pixels(120)
            upper, lower = (label, slider) if self.form.labels_above else (slider, label)
            lower.Top = upper.Bottom + self.gap // 2
            label.Left, slider.Left = middle - label.Width // 2, middle - slider.Width // 2
        return int(lower.Bottom) + self.gap

    def _group(self, page: Any, group: Group, x: int, y: int, width: int) -> int:
        box = _put(page, forms.GroupBox() if self.form.framed else forms.Panel(), x, y)
        box.Text, box.Width = group.title, width
        if not self.form.framed:
            _label(box, group.title, 0, 0).Font = drawing.Font(box.Font, drawing.FontStyle.Bold)
        fill = {"toggles": self._toggles, "list": self._list, "rows": self._rows, "upright": self._upright}
        box.Height = fill[group.layout](box, group, self._pixels(22)) + self.gap
        return int(box.Bottom)

    def _buttons(self, window: Any) -> int:
        """Returns their upper edge."""
        size = drawing.Size(self._pixels(75), self._pixels(23))
        x = window.Width - self.margin - len(self.form.buttons) * (size.Width + self.gap) + self.gap
        y: int = window.Height - self.margin - size.Height
        for control in self.form.buttons:
            button = self._note(control, _put(window, _pressable(control), x, y))
            button.AutoSize, button.Size = False, size
            x = button.Right + self.gap
        return y

    def build(self, window: Any) -> Made:
        tabs = _put(window, forms.TabControl(), self.margin, self.margin)
        self.made.append(("tab", "", tabs))
        tabs.Size = drawing.Size(window.Width - 2 * self.margin, self._buttons(window) - 2 * self.margin)
        for at, tab in enumerate(self.form.tabs):
            tabs.TabPages.Add(forms.TabPage(tab.label))
            if tab.active:
                tabs.SelectedIndex = at
        step = (tabs.Width - 2 * self.margin) // len(self.form.columns)
        for at, groups in enumerate(self.form.columns):
            y = 0
            for group in groups:
                y = self._group(tabs.SelectedTab, group, self.margin + at * step, y + self.margin, step - self.margin)
        return self.made
