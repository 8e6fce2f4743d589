"""Forms in Swing's widgets."""

from typing import Any

import jpype

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, widget.


class _Package:
    """Finds its classes when they are used, since Java has not started when this is imported."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __getattr__(self, member: str) -> Any:
        return getattr(jpype.JPackage(self.name), member)


awt, swing = _Package("java.awt"), _Package("javax.swing")


class _Builder:
    def __init__(self, form: Form, text_scale: float, made: Made) -> None:
        self.form, self.made = form, made
        self.gap = round(6 * text_scale)

    def margin(self) -> Any:
        return swing.BorderFactory.createEmptyBorder(*[self.gap] * 4)

    def place(self, box: Any, widget: Any, row: int, column: int = 0, anchor: str = "WEST", fill: bool = False) -> None:
        cell = awt.GridBagConstraints()
        cell.gridx, cell.gridy, cell.anchor = column, row, getattr(cell, anchor)
        cell.weightx = 0.0 if anchor == "WEST" and not fill and isinstance(widget, swing.JLabel) else 1.0
        cell.fill = cell.HORIZONTAL if fill else cell.NONE
        cell.insets = awt.Insets(self.gap // 2, self.gap, self.gap // 2, self.gap)
        box.add(widget, cell)

    def control(self, control: Control) -> Any:
        kind = control.kind
        if kind in ("checkbox", "radio"):
            widget = (swing.JCheckBox if kind == "checkbox" else swing.JRadioButton)(control.label, control.active)
        elif kind == "button":
            widget = swing.JButton(control.label)
        elif kind == "dropdown":
            widget = swing.JComboBox(jpype.JString[:](control.choices))
            widget.setSelectedItem(control.text)
        elif kind == "field":
            widget = swing.JTextField(control.text, 14)
        elif kind == "spinbox":
            widget = swing.JSpinner(swing.SpinnerNumberModel(*map(jpype.JInt, (control.number, 0, 999, 1))))
        else:
            widget = (swing.JSlider if kind == "slider" else swing.JProgressBar)(0, 100)
            widget.setValue(control.number)
        widget.setEnabled(control.enabled)
        self.made.append((kind, control.label, widget))
        return widget

    def items(self, group: Group) -> Any:
        view = swing.JList(jpype.JString[:]([control.label for control in group.controls]))
        view.setSelectedIndex([control.active for control in group.controls].index(True))
        view.setVisibleRowCount(len(group.controls))
        self.made.append(("item", "", view))
        return swing.JScrollPane(view)

    def fill(self, box: Any, group: Group) -> None:
        if group.layout == "list":
            self.place(box, self.items(group), 0, fill=True)
            return
        above, radios = self.form.labels_above, swing.ButtonGroup()
        for at, control in enumerate(group.controls):
            widget = self.control(control)
            if group.layout == "upright":
                widget.setOrientation(swing.SwingConstants.VERTICAL)
                widget.setPreferredSize(awt.Dimension(widget.getPreferredSize().width, 22 * self.gap))
                self.place(box, widget, int(above), at, "CENTER")
                self.place(box, swing.JLabel(control.label), int(not above), at, "CENTER")
            elif group.layout == "rows":
                row, column = (2 * at + 1, 0) if above else (at, 1)
                self.place(box, swing.JLabel(control.label + self.form.colon), row - above)
                self.place(box, widget, row, column, fill=True)
            else:
                self.place(box, widget, at)
                if control.kind == "radio":
                    radios.add(widget)

    def group(self, group: Group) -> Any:
        whole, box = swing.JPanel(awt.BorderLayout()), swing.JPanel(awt.GridBagLayout())
        if self.form.framed:
            whole.setBorder(swing.BorderFactory.createTitledBorder(group.title))
        else:
            whole.add(swing.JLabel(group.title), awt.BorderLayout.NORTH)
        self.fill(box, group)
        box.setBorder(self.margin())
        whole.add(box)
        return whole

    def page(self) -> Any:
        page = swing.JPanel(awt.GridLayout(1, 0))
        page.setBorder(self.margin())
        for groups in self.form.columns:
            column, stack = swing.JPanel(awt.BorderLayout()), swing.JPanel(awt.GridBagLayout())
            for at, group in enumerate(groups):
                self.place(stack, self.group(group), at, fill=True)
            column.add(stack, awt.BorderLayout.NORTH)
            page.add(column)
        return page


def build(form: Form, text_scale: float, made: Made) -> Any:
    builder, tabs = _Builder(form, text_scale, made), swing.JTabbedPane()
    made.append(("tab", "", tabs))
    for at, tab in enumerate(form.tabs):
        tabs.addTab(tab.label, builder.page() if tab.active else swing.JPanel())
        if tab.active:
            tabs.setSelectedIndex(at)
    buttons = swing.JPanel(awt.FlowLayout(awt.FlowLayout.TRAILING, builder.gap, builder.gap))
    for button in form.buttons:
        buttons.add(builder.control(button))
    whole = swing.JPanel(awt.BorderLayout())
    whole.setBorder(builder.margin())
    whole.add(tabs)
    whole.add(buttons, awt.BorderLayout.SOUTH)
    return whole
