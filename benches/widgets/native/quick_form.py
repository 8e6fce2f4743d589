"""Forms in Qt Quick Controls 2."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from ..form import Control, Form, Group, random_form
from ..panels import HEIGHT, WIDTH, Panel
from .quick_scene import draw_scene

TOGGLES = {"checkbox": "CheckBox", "radio": "RadioButton", "switch": "Switch"}
ON = 'label: text, state: checked ? "on" : "off"'
PERCENT = "percent: Math.round(100 * position)"


def _item(name: str, *parts: str | Iterable[str]) -> str:
    lines = [line for part in parts for line in ([part] if isinstance(part, str) else part)]
    return "\n".join([f"{name} {{", *lines, "}"])


def _control(control: Control, *more: str) -> str:
    kind, label = control.kind, json.dumps(control.label)
    text, active = f"text: {label}", json.dumps(control.active)
    index = control.choices.index(control.text) if control.choices else 0
    # The type, what it is given, and what it is asked.
    name, given, asked = {
        **{toggle: (name, f"{text}; checked: {active}", ON) for toggle, name in TOGGLES.items()},
        "button": ("Button", text, "label: text"),
        "tab": ("TabButton", text, 'label: text, state: checked ? "selected" : "unselected"'),
        "item": (
            "ItemDelegate",
            f"{text}; highlighted: {active}",
            'label: text, state: highlighted ? "selected" : "unselected"',
        ),
        "dropdown": ("ComboBox", f"model: {json.dumps(control.choices)}; currentIndex: {index}", "value: displayText"),
        "field": ("TextField", f"text: {json.dumps(control.text)}", "value: text"),
        "spinbox": ("SpinBox", f"to: 999; value: {control.number}; editable: true", "value: displayText"),
        "slider": ("Slider", f"to: 100; value: {control.number}", PERCENT),
        "progress": ("ProgressBar", f"to: 100; value: {control.number}", PERCENT),
    }[kind]
    if not asked.startswith("label"):
        asked += f", label: {label}"
    truth = f'property var truth: ({{kind: "{kind}", enabled: enabled, {asked}}})'
    return _item(name, given, f"enabled: {json.dumps(control.enabled)}", truth, more)


def _label(text: str, *more: str) -> str:
    return _item("Label", f"text: {json.dumps(text)}", more)


def _content(group: Group, form: Form) -> str:
    fill, centre = "Layout.fillWidth: true", "Layout.alignment: Qt.AlignHCenter"
    if group.layout == "rows":
        cells = [
            cell
            for control in group.controls
            for cell in (_label(control.label + form.colon), _control(control, fill, "Layout.preferredWidth: 150"))
        ]
        return _item("GridLayout", fill, f"columns: {1 if form.labels_above else 2}; columnSpacing: 12", cells)
    if group.layout == "upright":
        upright = "orientation: Qt.Vertical; Layout.preferredHeight: 120"
        pairs = [[_control(control, centre, upright), _label(control.label, centre)] for control in group.controls]
        stacks = [_item("ColumnLayout", pair[::-1] if form.labels_above else pair) for pair in pairs]
        return _item("RowLayout", "spacing: 32", stacks)
    if group.layout == "list":
        return _item("ColumnLayout", fill, "spacing: 0", [_control(control, fill) for control in group.controls])
    trails = form.switches_trail and group.controls[0].kind == "switch"
    rows = [
        _control(control, fill).replace("Switch {", "SwitchDelegate {", 1) if trails else _control(control)
        for control in group.controls
    ]
    return _item("ColumnLayout", fill, "spacing: 2", rows)


def _group(group: Group, form: Form) -> str:
    if form.framed:
        inside = _item("ColumnLayout", "anchors.fill: parent", _content(group, form))
        return _item("GroupBox", f"title: {json.dumps(group.title)}; Layout.fillWidth: true", inside)
    return _item("ColumnLayout", _label(group.title, "font.bold: true"), _content(group, form))


def _page(form: Form) -> str:
    column = "Layout.alignment: Qt.AlignTop; Layout.preferredWidth: 280; Layout.maximumWidth: 280; spacing: 14"
    columns = [_item("ColumnLayout", column, [_group(group, form) for group in groups]) for groups in form.columns]
    current = [tab.active for tab in form.tabs].index(True)
    body = _item(
        "ColumnLayout",
        "anchors.fill: parent",
        _item("RowLayout", "Layout.alignment: Qt.AlignTop; spacing: 18", columns),
        _item(
            "RowLayout", "Layout.alignment: Qt.AlignRight | Qt.AlignBottom; spacing: 10", map(_control, form.buttons)
        ),
    )
    return "import QtQuick 2.15\nimport QtQuick.Controls 2.15\nimport QtQuick.Layouts 1.15\n" + _item(
        "Page",
        f"width: {WIDTH}; height: Math.max({HEIGHT}, 4 * Math.ceil(implicitHeight / 4))",
        "leftPadding: 12; rightPadding: 12; topPadding: 12; bottomPadding: 12",
        "header: " + _item("TabBar", f"currentIndex: {current}", map(_control, form.tabs)),
        body,
    )


def draw(panel: Panel, out: Path) -> None:
    style, _, theme = panel.style.title().partition("-")
    os.environ.update(QT_QUICK_CONTROLS_STYLE=style, QT_QUICK_CONTROLS_MATERIAL_THEME=theme or "Light")
    os.environ["QT_QUICK_CONTROLS_UNIVERSAL_THEME"] = "Light" if panel.number % 2 else "Dark"
    draw_scene(_page(random_form(panel.dice())), panel, out)
