"""Vue DevUI."""

from .markup import UNFRAMED, Framework, icon

_TICK = (
    '<svg class="devui-checkbox__tick-wrap" viewBox="0 0 14 14" width="14" height="14">'
    '<path class="devui-checkbox__tick" d="M2.3 7 5.6 9.6 11.4 3.5" stroke="#fff" stroke-width="1.5" fill="none"/>'
    "</svg>"
)
_ARROW = icon("", "0 0 16 16", "M3.2 5.6l.7-.7L8 9l4.1-4.1.7.7L8 10.4z")
_CSS = """
body { font: 14px sans-serif; color: #252b3a } .toggles { gap: 10px } .devui-select__arrow svg { width: 16px }
.labelled { display: flex; align-items: center; gap: 8px }
#form .devui-input__wrapper:has(:focus), #form .devui-select__selection:has(:focus) {
  border-color: #5e7ce0; box-shadow: 0 0 0 4px rgb(94 124 224 / 8%)
}
"""


def _checkbox(state: str) -> str:
    return (
        f'<div class="devui-checkbox {state} {{disabled}}" data-box><label>'
        '<input class="devui-checkbox__input" type="checkbox" {a}>'
        f'<span class="devui-checkbox__material devui-checkbox__default-background">{_TICK}</span>'
        '<span class="devui-checkbox__label-text">{label}</span></label></div>'
    )


DEVUI = Framework(
    [("vue-devui", "style.css")],
    _CSS,
    {
        "checkbox": _checkbox("unchecked"),
        "checkbox-on": _checkbox("active"),
        "radio": (
            '<label class="devui-radio {active} {disabled}" data-box>'
            '<input class="devui-radio__input" type="radio" {a}><span class="devui-radio__material"></span>'
            '<span class="devui-radio__label">{label}</span></label>'
        ),
        "switch": (
            '<label class="labelled" data-box><input type="checkbox" hidden {a}><div class="devui-switch">'
            '<span class="devui-switch__wrapper devui-switch--{checked} devui-switch--{disabled}">'
            '<span class="devui-switch__inner-wrapper"></span><small></small></span></div>{label}</label>'
        ),
        "button": (
            '<button class="devui-button devui-button--outline devui-button--outline--secondary devui-button--md" {a}>'
            "{label}</button>"
        ),
        "button-on": (
            '<button class="devui-button devui-button--solid devui-button--solid--primary devui-button--md" {a}>'
            "{label}</button>"
        ),
        "tabs": '<ul class="devui-tabs__nav devui-tabs__nav--tabs">{inner}</ul>',
        "tab": '<li class="{active}" {a}><a><span>{label}</span></a></li>',
        "dropdown": (
            '<div class="devui-select"><div class="devui-select__selection" data-box>'
            '<input class="devui-select__input" value="{text}" readonly {a}>'
            f'<span class="devui-select__arrow">{_ARROW}</span></div></div>'
        ),
        "field": (
            '<div class="devui-input devui-input--md"><div class="devui-input__wrapper" data-box>'
            '<input class="devui-input__inner" {a}></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "active",
)
