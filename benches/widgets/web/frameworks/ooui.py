"""OOUI, from Wikimedia."""

from .markup import UNFRAMED, Framework, background

_WIDGET = "oo-ui-widget oo-ui-widget-{ability}"
_LABEL = '<span class="oo-ui-labelElement-label">{label}</span>'
_CSS = f"""
body {{ font: 14px sans-serif; color: #202122 }} .toggles {{ gap: 10px }} #form .oo-ui-buttonElement {{ margin: 0 }}
.labelled {{ display: flex; align-items: center; gap: 8px }} .unseen {{ position: absolute; opacity: 0 }}
#form .oo-ui-icon-check {{ {background(20, "white", "M7 14.2 2.8 10l-1.4 1.4L7 17 19 5l-1.4-1.4z")} }}
#form .oo-ui-indicator-down {{ {background(12, "black", "M10 2.8 6 6.8l-4-4L.8 4 6 9.2 11.2 4z")} }}
:focus + .oo-ui-toggleSwitchWidget.oo-ui-widget {{ border-color: #36c; box-shadow: inset 0 0 0 1px #36c }}
#form :focus + .oo-ui-toggleWidget-off .oo-ui-toggleSwitchWidget-grip {{ border-color: #36c }}
#form :focus + .oo-ui-toggleWidget-on::before {{ border-color: #fff }}
"""


def _toggle(kind: str, option: str, mark: str = "") -> str:
    return (
        f'<div class="{_WIDGET} oo-ui-labelElement {option}" data-box>'
        f'<span class="{_WIDGET} oo-ui-inputWidget oo-ui-{kind}InputWidget">'
        f'<input class="oo-ui-inputWidget-input" type="{kind}" {{a}}><span class="{mark}"></span></span>{_LABEL}</div>'
    )


def _switch(state: str) -> str:
    return (
        '<label class="labelled" data-box><input class="unseen" type="checkbox" {a}>'
        f'<div class="{_WIDGET} oo-ui-toggleWidget oo-ui-toggleWidget-{state} oo-ui-toggleSwitchWidget">'
        '<span class="oo-ui-toggleSwitchWidget-grip"></span></div>{label}</label>'
    )


def _button(flags: str) -> str:
    return (
        f'<span class="{_WIDGET} oo-ui-buttonElement oo-ui-buttonElement-framed oo-ui-labelElement {flags}">'
        f'<button class="oo-ui-buttonElement-button" {{a}}>{_LABEL}</button></span>'
    )


def _option(kind: str) -> str:
    return (
        f'<div class="{_WIDGET} oo-ui-labelElement oo-ui-optionWidget oo-ui-{kind}OptionWidget {{active}}" {{a}}>'
        f"{_LABEL}</div>"
    )


OOUI = Framework(
    [("oojs-ui", "dist/oojs-ui-wikimediaui.min.css")],
    _CSS,
    {
        "checkbox": _toggle(
            "checkbox",
            "oo-ui-multioptionWidget oo-ui-checkboxMultioptionWidget",
            "oo-ui-checkboxInputWidget-checkIcon oo-ui-widget oo-ui-iconElement oo-ui-iconElement-icon "
            "oo-ui-iconWidget oo-ui-icon-check oo-ui-image-invert",
        ),
        "radio": _toggle("radio", "oo-ui-optionWidget oo-ui-radioOptionWidget"),
        "switch": _switch("off"),
        "switch-on": _switch("on"),
        "button": _button(""),
        "button-on": _button("oo-ui-flaggedElement-primary oo-ui-flaggedElement-progressive"),
        "tabs": '<div class="oo-ui-selectWidget oo-ui-tabSelectWidget oo-ui-tabSelectWidget-framed">{inner}</div>',
        "tab": _option("tab"),
        "list": '<div class="oo-ui-selectWidget oo-ui-outlineSelectWidget">{inner}</div>',
        "item": _option("outline"),
        "dropdown": (
            f'<div class="{_WIDGET} oo-ui-inputWidget oo-ui-dropdownInputWidget oo-ui-dropdownInputWidget-php">'
            '<select class="oo-ui-inputWidget-input" {a}>{inner}</select>'
            '<span class="oo-ui-indicatorWidget oo-ui-indicatorElement oo-ui-indicatorElement-indicator '
            'oo-ui-indicator-down"></span></div>'
        ),
        "field": (
            f'<div class="{_WIDGET} oo-ui-inputWidget oo-ui-textInputWidget oo-ui-textInputWidget-type-text">'
            '<input class="oo-ui-inputWidget-input" {a}></div>'
        ),
        "frame": UNFRAMED,
    },
    "oo-ui-optionWidget-selected",
)
