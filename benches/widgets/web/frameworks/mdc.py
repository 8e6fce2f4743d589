"""Material Components for the web. A toggle's label stays as it is when the toggle is disabled."""

from .markup import Framework, icon

_TICK = "M19.69 5.23L8.96 15.96l-4.23-4.23-1.77 1.77 6 6L21.46 7z"


def _field(control: str) -> str:
    return f'<div class="mdc-form-field" data-box>{control}<label>{{label}}</label></div>'


def _switch(state: str) -> str:
    on = icon("mdc-switch__icon mdc-switch__icon--on", "0 0 24 24", _TICK)
    off = icon("mdc-switch__icon mdc-switch__icon--off", "0 0 24 24", "M20 13H4v-2h16z")
    return _field(
        f'<input type="checkbox" hidden {{a}}><button class="mdc-switch mdc-switch--{state}" {{disabled}}>'
        '<div class="mdc-switch__track"></div><div class="mdc-switch__handle-track"><div class="mdc-switch__handle">'
        '<div class="mdc-switch__shadow"><div class="mdc-elevation-overlay"></div></div>'
        f'<div class="mdc-switch__icons">{on}{off}</div></div></div></button>'
    )


def _button(variant: str) -> str:
    return (
        f'<button class="mdc-button mdc-button--{variant}" {{a}}><span class="mdc-button__label">{{label}}</span>'
        "</button>"
    )


MDC = Framework(
    [("material-components-web", "dist/material-components-web.min.css")],
    ".toggles { gap: 0 } #form .mdc-switch { margin: 10px } .mdc-card { padding: 12px }",
    {
        "checkbox": _field(
            '<div class="mdc-checkbox mdc-checkbox--{disabled}">'
            '<input class="mdc-checkbox__native-control" type="checkbox" {a}><div class="mdc-checkbox__background">'
            '<svg class="mdc-checkbox__checkmark" viewBox="0 0 24 24">'
            '<path class="mdc-checkbox__checkmark-path" fill="none" d="M1.73 12.91L8.1 19.28 22.79 4.59"/></svg>'
            "</div></div>"
        ),
        "radio": _field(
            '<div class="mdc-radio mdc-radio--{disabled}"><input class="mdc-radio__native-control" type="radio" {a}>'
            '<div class="mdc-radio__background"><div class="mdc-radio__outer-circle"></div>'
            '<div class="mdc-radio__inner-circle"></div></div></div>'
        ),
        "switch": _switch("unselected"),
        "switch-on": _switch("selected"),
        "button": _button("outlined"),
        "button-on": _button("raised"),
        "tabs": '<div class="mdc-tab-bar"><div class="mdc-tab-scroller__scroll-content">{inner}</div></div>',
        "tab": (
            '<button class="mdc-tab mdc-tab--{active} {active}" {a}><span class="mdc-tab__content">'
            '<span class="mdc-tab__text-label">{label}</span></span>'
            '<span class="mdc-tab-indicator mdc-tab-indicator--{active}">'
            '<span class="mdc-tab-indicator__content mdc-tab-indicator__content--underline"></span></span></button>'
        ),
        "field": (
            '<label class="mdc-text-field mdc-text-field--outlined mdc-text-field--no-label" data-box>'
            '<span class="mdc-notched-outline"><span class="mdc-notched-outline__leading"></span>'
            '<span class="mdc-notched-outline__trailing"></span></span>'
            '<input class="mdc-text-field__input" {a}></label>'
        ),
        "list": '<ul class="mdc-deprecated-list mdc-deprecated-list--dense">{inner}</ul>',
        "item": (
            '<li class="mdc-deprecated-list-item" {a}>'
            '<span class="mdc-deprecated-list-item__ripple"></span>{label}</li>'
        ),
        "item-on": (
            '<li class="mdc-deprecated-list-item mdc-deprecated-list-item--activated {active}" {a}>'
            '<span class="mdc-deprecated-list-item__ripple"></span>{label}</li>'
        ),
        "frame": '<div class="mdc-card mdc-card--outlined"><div class="heading">{label}</div>{inner}</div>',
    },
    "active",
    'class="mdc-typography"',
)
