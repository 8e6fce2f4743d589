"""Forms in Slint's standard widgets, as markup. The window's property factINDEX holds what a widget reports."""

import json
from collections.abc import Iterable

from ..form import Control, Form, Group
from ..panels import HEIGHT, WIDTH
from ..truth import TAKES_FOCUS

Made = list[Control]  # The widget of the control at INDEX has the name wINDEX.
IMPORTS = (
    "Button, CheckBox, ComboBox, GroupBox, LineEdit, ProgressIndicator, Slider, SpinBox, StandardListView,"
    " Switch, TabBarImpl, TabImpl, TabWidgetImpl"
)
# The members of a fact, and the properties that fill them.
FACTS = {
    "checkbox": "active: {0}.checked, enabled: {0}.enabled",
    "switch": "active: {0}.checked, enabled: {0}.enabled",
    "button": "enabled: {0}.enabled",
    "tab": "active: {0}.current == {0}.tab-index",
    "item": "number: {0}.current-item, pitch: {0}.viewport-height / {0}.model.length, inner: {0}.visible-height",
    "dropdown": "text: {0}.current-value, enabled: {0}.enabled",
    "field": "text: {0}.text, enabled: {0}.enabled",
    "spinbox": "text: {0}.value, enabled: {0}.enabled",
    "slider": "number: {0}.value, enabled: {0}.enabled",
    "progress": "number: 100 * {0}.progress, enabled: true",
}


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _element(name: str, children: Iterable[str] = (), **properties: object) -> str:
    return "\n".join([f"{name} {{", *(f"{key}: {value};" for key, value in properties.items()), *children, "}"])


def _named(name: str, control: Control, made: Made, **properties: object) -> str:
    made.append(control)
    return _element(f"w{len(made) - 1} := {name}", (), **properties)


def _text(text: str, **properties: object) -> str:
    return _element("Text", (), text=_literal(text), vertical_alignment="center", **properties)


def _control(control: Control, made: Made) -> str:
    label, text, enabled = map(_literal, (control.label, control.text, control.enabled))
    toggle: dict[str, object] = {"text": label, "enabled": enabled, "checked": _literal(control.active)}
    kinds: dict[str, tuple[str, dict[str, object]]] = {
        "checkbox": ("CheckBox", toggle),
        "switch": ("Switch", toggle),
        "button": ("Button", {"text": label, "enabled": enabled}),
        "dropdown": ("ComboBox", {"model": _literal([control.text, *sorted({*control.choices} - {control.text})])}),
        "field": ("LineEdit", {"text": text}),
        "spinbox": ("SpinBox", {"maximum": 999, "value": control.number}),
        "slider": ("Slider", {"value": control.number}),
        "progress": ("ProgressIndicator", {"progress": control.number / 100}),
    }
    name, properties = kinds[control.kind]
    # A translucent widget counts its offset twice in `absolute-position`. In a layout of its own it has none.
    return _element("HorizontalLayout", [_named(name, control, made, **properties)])


def _list(group: Group, made: Made) -> str:
    labels = [control.label for control in group.controls]
    return _named(
        "StandardListView",
        Control("item", "", choices=labels),
        made,
        model="[" + ", ".join(f"{{text: {_literal(label)}}}" for label in labels) + "]",
        current_item=[control.active for control in group.controls].index(True),
        height="root.list-height",
    )


def _content(group: Group, form: Form, made: Made) -> str:
    if group.layout == "list":
        return _element("VerticalLayout", [_list(group, made)])
    parts = []
    for control in group.controls:
        if group.layout == "rows":
            centred = _element("VerticalLayout", [_control(control, made)], alignment="center")
            pair = [_text(control.label + form.colon), centred]
            parts.append(
                _element("VerticalLayout", pair, spacing="4px") if form.labels_above else _element("Row", pair)
            )
        else:
            parts.append(_element("HorizontalLayout", [_control(control, made)], alignment="start"))
    is_grid = group.layout == "rows" and not form.labels_above
    return _element("GridLayout" if is_grid else "VerticalLayout", parts, spacing="10px")


def _group(group: Group, form: Form, made: Made) -> str:
    content = _content(group, form, made)
    if form.framed:
        return _element("GroupBox", [content], title=_literal(group.title))
    return _element("VerticalLayout", [_text(group.title, font_weight=700), content], spacing="8px")


def _tabs(form: Form, page: str, made: Made) -> str:
    """The parts that the compiler makes of a TabWidget. Written out, since only then do the tabs tell their place."""
    common = {"current": [tab.active for tab in form.tabs].index(True), "num_tabs": len(form.tabs)}
    tabs = [
        _named("TabImpl", tab, made, title=_literal(tab.label), tab_index=at, current_focused=-1, **common)
        for at, tab in enumerate(form.tabs)
    ]
    bar, content = (
        {side: f"parent.{part}-{side}" for side in ("x", "y", "width", "height")} for part in ("tabbar", "content")
    )
    return _element(
        "TabWidgetImpl",
        [_element("page := Rectangle", [page], **content), _element("bar := TabBarImpl", tabs, **bar, **common)],
        tabbar_preferred_width="bar.preferred-width",
        tabbar_preferred_height="bar.preferred-height",
        content_min_width="page.min-width",
        content_min_height="page.min-height",
        vertical_stretch=1,
    )


def build(form: Form, made: Made) -> str:
    columns = [
        _element("VerticalLayout", [_group(group, form, made) for group in groups], spacing="16px", alignment="start")
        for groups in form.columns
    ]
    tabs = _tabs(form, _element("HorizontalLayout", columns, spacing="28px", padding="14px"), made)
    buttons = [_control(button, made) for button in form.buttons]
    row = _element("HorizontalLayout", buttons, spacing="10px", alignment="end")
    place = "x: {0}.absolute-position.x, y: {0}.absolute-position.y, width: {0}.width, height: {0}.height, "
    facts = "\n".join(
        f"out property <Fact> fact{at}: {{" + (place + FACTS[own.kind]).format(f"w{at}") + "};"
        for at, own in enumerate(made)
    )
    able = [at for at, own in enumerate(made) if own.kind in TAKES_FOCUS]
    focus = "\n".join(f"if index == {at} {{ w{at}.focus(); return w{at}.has-focus; }}" for at in able)
    return f"""
        import {{ {IMPORTS} }} from "std-widgets.slint";
        struct Fact {{
            x: length, y: length, width: length, height: length, pitch: length, inner: length,
            active: bool, enabled: bool, text: string, number: float,
        }}
        export component Main inherits Window {{
            in property <length> list-height: 250px;
            width: max({WIDTH}px, whole.min-width);
            height: max({HEIGHT}px, whole.min-height);
            {_element("whole := VerticalLayout", [tabs, row], spacing="10px", padding="12px")}
            {facts}
            public function give-focus(index: int) -> bool {{ {focus} return false; }}
        }}
    """
