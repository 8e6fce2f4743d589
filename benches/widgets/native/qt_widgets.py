"""Forms in Qt Widgets."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PyQt5 import QtWidgets as Q
from PyQt5.QtCore import QPoint, Qt

from ..focus import write_panel
from ..form import Control, Form, Group, random_form
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import Widget, percent_of, state_word
from . import qt_application, qt_styles

BUTTONS = {"checkbox": Q.QCheckBox, "radio": Q.QRadioButton, "button": Q.QPushButton}
Made = list[tuple[str, str, Any]]  # Kind, label, widget.


def _control(control: Control, made: Made, upright: bool = False) -> Any:
    if control.kind in BUTTONS:
        widget = BUTTONS[control.kind](control.label, checked=control.active, enabled=control.enabled)
    elif control.kind == "dropdown":
        widget = Q.QComboBox()
        widget.addItems(control.choices)
        widget.setCurrentText(control.text)
    elif control.kind == "field":
        widget = Q.QLineEdit(control.text)
    else:
        if control.kind == "spinbox":
            widget = Q.QSpinBox(maximum=999)
        elif control.kind == "slider":
            widget = Q.QSlider(Qt.Vertical if upright else Qt.Horizontal, maximum=100)
        else:
            widget = Q.QProgressBar(textVisible=control.number % 2 == 0)
        widget.setValue(control.number)
    made.append((control.kind, control.label, widget))
    return widget


def _group(group: Group, form: Form, made: Made) -> Any:
    box = Q.QGroupBox(group.title, flat=not form.framed)
    if group.layout == "rows":
        layout = Q.QFormLayout(box)
        layout.setRowWrapPolicy(Q.QFormLayout.WrapAllRows if form.labels_above else Q.QFormLayout.DontWrapRows)
        for control in group.controls:
            layout.addRow(control.label + form.colon, _control(control, made))
    elif group.layout == "upright":
        layout = Q.QGridLayout(box)
        for at, control in enumerate(group.controls):
            slider = _control(control, made, upright=True)
            slider.setMinimumHeight(120)
            layout.addWidget(slider, int(form.labels_above), at, Qt.AlignHCenter)
            layout.addWidget(Q.QLabel(control.label), int(not form.labels_above), at, Qt.AlignHCenter)
    elif group.layout == "list":
        view = Q.QListWidget()
        view.addItems([control.label for control in group.controls])
        view.setCurrentRow([control.active for control in group.controls].index(True))
        view.setFixedHeight(view.sizeHintForRow(0) * view.count() + 24)
        Q.QVBoxLayout(box).addWidget(view)
        made.append(("item", "", view))
    else:
        layout = Q.QVBoxLayout(box)
        for control in group.controls:
            layout.addWidget(_control(control, made), 0, Qt.AlignLeft)
    return box


def _window(form: Form, made: Made) -> Any:
    window, tabs = Q.QWidget(), Q.QTabWidget()
    for tab in form.tabs:
        tabs.addTab(Q.QWidget(), tab.label)
    tabs.setCurrentIndex([tab.active for tab in form.tabs].index(True))
    made.append(("tab", "", tabs.tabBar()))
    page = Q.QHBoxLayout(tabs.currentWidget())
    for groups in form.columns:
        column = Q.QVBoxLayout()
        for group in groups:
            column.addWidget(_group(group, form, made))
        column.addStretch()
        page.addLayout(column, 1)
    buttons = Q.QHBoxLayout()
    buttons.addStretch()
    for button in form.buttons:
        buttons.addWidget(_control(button, made))
    layout = Q.QVBoxLayout(window)
    layout.addWidget(tabs)
    layout.addLayout(buttons)
    return window


def _truth(kind: str, label: str, widget: Any) -> Iterator[Widget]:
    def box(rect: Any, within: Any = widget) -> Any:
        return rect.translated(within.mapTo(widget.window(), QPoint())).getRect()

    whole, enabled = box(widget.rect()), widget.isEnabled()
    if kind == "tab":
        for at in range(widget.count()):
            yield Widget(
                kind, widget.tabText(at), box(widget.tabRect(at)), state_word(kind, at == widget.currentIndex())
            )
    elif kind == "item":
        for item in map(widget.item, range(widget.count())):
            place = box(widget.visualItemRect(item), widget.viewport())
            yield Widget(kind, item.text(), place, state_word(kind, item.isSelected()))
    elif kind in BUTTONS:
        state = state_word(kind, widget.isChecked()) if widget.isCheckable() else None
        yield Widget(kind, widget.text(), whole, state, enabled)
    elif kind in ("slider", "progress"):
        percent = percent_of(widget.value(), widget.minimum(), widget.maximum())
        yield Widget(kind, label, whole, enabled=enabled, percent=percent)
    else:
        text = widget.currentText() if kind == "dropdown" else widget.text()
        yield Widget(kind, label, whole, enabled=enabled, value=text)


def _draw(application: Any, panel: Panel, out: Path) -> None:
    made: Made = []
    window = _window(random_form(panel.dice(), lacking=["switch"]), made)
    window.resize(WIDTH, HEIGHT)
    window.show()
    window.setFocus()
    application.setActiveWindow(window)  # An inactive window has another palette.
    qt_application.settle()
    listed = [(truth, one[2]) for one in made for truth in _truth(*one)]

    def give_focus(index: int) -> bool:
        window.setAttribute(Qt.WA_KeyboardFocusChange)  # Styles show the focus only to those who use the keyboard.
        listed[index][1].setFocus(Qt.TabFocusReason)
        application.processEvents()
        if panel.style.startswith(qt_styles.ANIMATED):
            qt_application.settle()
        return bool(listed[index][1].hasFocus())

    truths = [truth for truth, _ in listed]
    pixels_per_unit = window.grab().width() / window.width()
    write_panel(out, panel, truths, pixels_per_unit, lambda: qt_application.as_png(window.grab()), give_focus)


def draw(panel: Panel, out: Path) -> None:
    with TemporaryDirectory() as settings:
        _draw(qt_styles.start(panel, Path(settings)), panel, out)
