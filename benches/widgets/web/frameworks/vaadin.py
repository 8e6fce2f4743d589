"""Vaadin 25 in the Lumo theme. Each component's own markup, without the shadow root around it."""

import re
from dataclasses import replace

from .markup import HAS_FOCUS, STAND_INS, UNFRAMED, Framework, slotted

_LUMO = "@vaadin/vaadin-lumo-styles"
_FIELDS = "vaadin-text-field, vaadin-select"
_OWN = ("checkbox", "radio-button", "switch", "tabs", "tab", "item", "list-box", "input-container", "select", "slider")
# Lumo replaces the base styles of a component, but for the switch and the slider, where it adds to them.
_SHEETS = (
    ("vaadin-switch, vaadin-slider", "@vaadin/field-base", "src/styles/field-base-styles.js"),
    ("vaadin-switch", "@vaadin/field-base", "src/styles/checkable-base-styles.js"),
    ("vaadin-switch", "@vaadin/switch", "src/styles/vaadin-switch-base-styles.js"),
    ("vaadin-slider", "@vaadin/slider", "src/styles/vaadin-slider-base-styles.js"),
    ("vaadin-slider", "@vaadin/slider", "src/vaadin-slider.js"),
    ("vaadin-checkbox, vaadin-radio-button, vaadin-switch", _LUMO, "src/mixins/checkable-field.css"),
    (_FIELDS, _LUMO, "src/mixins/field-button.css"),
    (_FIELDS, _LUMO, "src/mixins/field-base.css"),
    ("vaadin-slider", _LUMO, "src/mixins/slider.css"),
    *((f"vaadin-{part}", _LUMO, f"src/components/{part}.css") for part in (*_OWN, "progress-bar")),
    *((f".vaadin-{part}", _LUMO, f"src/components/{part}.css") for part in ("button", "select-value-button")),
)
_HOSTS = {path: host for host, _, path in _SHEETS}
_CSS = """
input:is([type="checkbox"], [type="radio"], [type="range"]) { opacity: 0 }
#form :is(vaadin-text-field, vaadin-select, vaadin-slider, [class$="-container"]:has([part="input-field"])) {
  width: 100%
}
"""


def _restyle(path: str, css: str) -> str:
    if path.endswith(".js"):
        css = "".join(re.findall(r"css`(.*?)`", css, re.DOTALL)).replace("\\\\", "\\")
        css = re.sub(r"\$\{unsafeCSS\(\w+\)\}", "switch", css)
    if path not in _HOSTS:
        return css
    # A made-up medium keeps each module from applying until a script injects it.
    css = re.sub(r"@media lumo_[\w-]+", "@media all", css)
    return slotted(_HOSTS[path], css.replace("[focus-ring]", HAS_FOCUS).replace("[focused]", ":focus-within"))


def _toggle(name: str, kind: str, control: str, label: str = '<div part="label">{}</div>') -> str:
    text = label.format("<slot><label>{label}</label></slot>")
    return (
        f'<vaadin-{name} has-label {{checked}} {{disabled}} data-box><div class="vaadin-{name}-container">{control}'
        f'<slot><input type="{kind}" {{a}}></slot>{text}</div></vaadin-{name}>'
    )


def _field(name: str, container: str, content: str) -> str:
    return (
        f'<vaadin-{name} has-value><div class="vaadin-{container}-container">'
        f'<vaadin-input-container part="input-field" data-box><slot>{content}</slot></vaadin-input-container></div>'
        f"</vaadin-{name}>"
    )


VAADIN = Framework(
    [
        ("@vaadin/component-base", "src/styles/style-props.js"),
        (_LUMO, "dist/lumo.css"),
        *((package, path) for _, package, path in _SHEETS),
    ],
    STAND_INS + _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox", '<div part="checkbox"></div>'),
        "radio": _toggle("radio-button", "radio", '<div part="radio"></div>', "{}"),
        "switch": _toggle("switch", "checkbox", '<div part="switch"><div part="marker"></div></div>'),
        "button": (
            '<button class="host vaadin-button" theme="{primary}" {a}><div class="vaadin-button-container">'
            '<span part="label">{label}</span></div></button>'
        ),
        "tabs": '<vaadin-tabs orientation="horizontal"><div part="tabs"><slot>{inner}</slot></div></vaadin-tabs>',
        "tab": '<vaadin-tab class="{active}" orientation="horizontal" {a}>{label}</vaadin-tab>',
        "list": '<vaadin-list-box><div part="items"><slot>{inner}</slot></div></vaadin-list-box>',
        "item": (
            '<vaadin-item class="{active}" role="option" {a}><span part="checkmark"></span>'
            '<div part="content">{label}</div></vaadin-item>'
        ),
        "dropdown": _field(
            "select",
            "select",
            '<button class="host vaadin-select-value-button" slot="value" {a}><div class="vaadin-button-container">'
            '<span part="label">{text}</span></div></button>'
            '<div part="field-button toggle-button" slot="suffix"></div>',
        ),
        "field": _field("text-field", "field", '<input slot="input" type="text" {a}>'),
        "slider": (
            '<div data-box><vaadin-slider><div class="vaadin-slider-container">'
            '<div id="controls" style="--value: calc({number} / 100)"><div part="track"><div part="track-fill"></div>'
            '</div><div part="thumb"></div><slot><input slot="input" type="range" {a}></slot></div></div>'
            "</vaadin-slider></div>"
        ),
        "progress": (
            '<vaadin-progress-bar style="--vaadin-progress-value: calc({number} / 100)"><div part="bar" {a}>'
            '<div part="value"></div></div></vaadin-progress-bar>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    restyle=_restyle,
)
VAADIN_DARK = replace(VAADIN, root='<html theme="dark">')
