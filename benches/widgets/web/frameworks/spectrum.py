"""Spectrum CSS."""

from dataclasses import replace

from .markup import Framework

_ICONS = {
    "CheckmarkSmall": (
        "M3.788 9A.999.999 0 013 8.615l-2.288-3a1 1 0 111.576-1.23l1.5 1.991 3.924-4.991a1 1 0 111.576 1.23"
        "l-4.712 6A.999.999 0 013.788 9z"
    ),
    "ChevronUpSmall": (
        "M4 .5a.747.747 0 00-.53.22C2.862 1.297 1.5 2.758.23 3.96a.75.75 0 101.06 1.06L4 2.31l2.71 2.71"
        "a.75.75 0 101.06-1.06L4.53.72A.747.747 0 004 .5z"
    ),
    "ChevronDownSmall": (
        "M4 5.5a.747.747 0 00.53-.22c.607-.577 1.97-2.038 3.24-3.24A.75.75 0 106.71.98L4 3.69 1.29.98A.75.75 "
        "0 10.23 2.04l3.24 3.24A.747.747 0 004 5.5z"
    ),
    "ChevronDownMedium": (
        "M9.99 1.01A1 1 0 008.283.303L5 3.586 1.717.303A1 1 0 10.303 1.717l3.99 3.98a1 1 0 001.414 "
        "0l3.99-3.98a.997.997 0 00.293-.707z"
    ),
}


def _icon(name: str, more: str = "") -> str:
    return f'<svg class="spectrum-Icon spectrum-UIIcon-{name} {more}"><path d="{_ICONS[name]}"/></svg>'


def _toggle(name: str, kind: str, mark: str) -> str:
    return (
        f'<label class="spectrum-{name}" data-box><input class="spectrum-{name}-input" type="{kind}" {{a}}>{mark}'
        f'<span class="spectrum-{name}-label">{{label}}</span></label>'
    )


def _button(style: str) -> str:
    return (
        f'<button class="spectrum-Button spectrum-Button--{style}" {{a}}>'
        '<span class="spectrum-Button-label">{label}</span></button>'
    )


def _step(way: str) -> str:
    return (
        f'<button class="spectrum-ActionButton spectrum-Stepper-step{way}">'
        f"{_icon(f'Chevron{way}Small', f'spectrum-Stepper-step{way}Icon')}</button>"
    )


_TAB = '<span class="spectrum-Tabs-itemLabel">{label}</span>'

SPECTRUM = Framework(
    [("@adobe/spectrum-css", "dist/standalone/spectrum-light.css")],
    "",
    {
        "checkbox": _toggle(
            "Checkbox",
            "checkbox",
            f'<span class="spectrum-Checkbox-box">{_icon("CheckmarkSmall", "spectrum-Checkbox-checkmark")}</span>',
        ),
        "radio": _toggle("Radio", "radio", '<span class="spectrum-Radio-button"></span>'),
        "switch": _toggle("ToggleSwitch", "checkbox", '<span class="spectrum-ToggleSwitch-switch"></span>'),
        "button": _button("primary"),
        "button-on": _button("cta"),
        "tabs": '<div class="spectrum-Tabs spectrum-Tabs--horizontal">{inner}</div>',
        "tab": f'<div class="spectrum-Tabs-item" {{a}}>{_TAB}</div>',
        "tab-on": (
            f'<div class="spectrum-Tabs-item {{active}}" {{a}}>{_TAB}'
            '<div class="spectrum-Tabs-selectionIndicator" style="width: 100%"></div></div>'
        ),
        "list": '<ul class="spectrum-SideNav">{inner}</ul>',
        "item": '<li class="spectrum-SideNav-item {active}" {a}><a class="spectrum-SideNav-itemLink">{label}</a></li>',
        "dropdown": (
            '<div class="spectrum-Dropdown" style="width: 100%" {a}>'
            '<button class="spectrum-FieldButton spectrum-Dropdown-trigger"><span class="spectrum-Dropdown-label">'
            f"{{text}}</span>{_icon('ChevronDownMedium', 'spectrum-Dropdown-icon')}</button></div>"
        ),
        "field": '<input class="spectrum-Textfield" type="text" {a}>',
        "spinbox": (
            '<div class="spectrum-Stepper" style="max-width: 100%" data-box>'
            '<input class="spectrum-Textfield spectrum-Stepper-input" type="number" {a}>'
            f'<span class="spectrum-Stepper-buttons">{_step("Up")}{_step("Down")}</span></div>'
        ),
        "slider": (
            '<div class="spectrum-Slider" aria-valuenow="{number}" {a}><div class="spectrum-Slider-controls">'
            '<div class="spectrum-Slider-track" style="width: {number}%"></div>'
            '<div class="spectrum-Slider-handle" style="left: {number}%"></div>'
            '<div class="spectrum-Slider-track" style="width: calc(100% - {number}%)"></div></div></div>'
        ),
        "progress": (
            '<div class="spectrum-BarLoader" style="width: 100%">'
            '<div class="spectrum-BarLoader-track" style="width: 100%" {a}>'
            '<div class="spectrum-BarLoader-fill" style="width: {number}%"></div></div></div>'
        ),
        "frame": '<div><div class="heading">{label}</div><div class="spectrum-Well">{inner}</div></div>',
    },
    "is-selected",
    root='<body class="spectrum">',
)
SPECTRUM_DARK = replace(SPECTRUM, stylesheets=[("@adobe/spectrum-css", "dist/standalone/spectrum-dark.css")])
