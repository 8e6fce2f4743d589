"""Angular Material, in its Material 3 themes."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_PARTS = [
    *("checkbox", "radio", "slide-toggle", "tabs", "list", "progress-bar", "slider"),
    *(f"_{part}-chunk" for part in ("structural-styles", "ripple", "internal-form-field")),
    *(f"_{part}-chunk" for part in ("button", "form-field", "select")),
]
_FIELD = "mdc-form-field mat-internal-form-field"
_ON = icon("mdc-switch__icon mdc-switch__icon--on", "0 0 24 24", "M19.7 5.2 9 16l-4.3-4.3L3 13.5l6 6L21.5 7z")
_OFF = icon("mdc-switch__icon mdc-switch__icon--off", "0 0 24 24", "M20 13H4v-2h16v2z")
_CSS = """
body { font: var(--mat-sys-body-medium); color: var(--mat-sys-on-surface); background: var(--mat-sys-surface) }
.toggles { gap: 0 } .toggles:has(.mdc-switch) { gap: 10px } .mat-mdc-form-field-infix { width: 0 }
#form .mat-mdc-slider { display: block; min-width: 0 }
"""


def _sheets(theme: str) -> list[tuple[str, str]]:
    paths = [f"prebuilt-themes/{theme}.css", *(f"fesm2022/{part}.mjs" for part in _PARTS)]
    return [("@angular/material", path) for path in paths]


def _switch(state: str) -> str:
    return (
        f'<div class="mat-mdc-slide-toggle" data-box><div class="{_FIELD}"><button class="mdc-switch {state} '
        'mdc-switch--{disabled}" role="switch" aria-checked="{selected}" {a}><span class="mdc-switch__track"></span>'
        '<span class="mdc-switch__handle-track"><span class="mdc-switch__handle"><span class="mdc-switch__shadow">'
        f'</span><span class="mdc-switch__ripple"></span><span class="mdc-switch__icons">{_ON}{_OFF}</span></span>'
        '</span></button><label class="mdc-label">{label}</label></div></div>'
    )


def _button(classes: str) -> str:
    return (
        f'<button class="mdc-button mat-mdc-button-base {classes}" {{a}}>'
        '<span class="mat-mdc-button-persistent-ripple mdc-button__ripple"></span>'
        '<span class="mdc-button__label">{label}</span></button>'
    )


def _filled(control: str) -> str:
    return (
        '<div class="mat-mdc-form-field mat-form-field-appearance-fill" data-box><div class="mdc-text-field '
        'mat-mdc-text-field-wrapper mdc-text-field--filled mdc-text-field--no-label">'
        '<div class="mat-mdc-form-field-focus-overlay"></div><div class="mat-mdc-form-field-flex">'
        f'<div class="mat-mdc-form-field-infix">{control}</div></div><div class="mdc-line-ripple"></div></div></div>'
    )


def _outlined(control: str) -> str:
    pieces = "".join(
        f'<div class="mat-mdc-notch-piece mdc-notched-outline__{piece}"></div>'
        for piece in ("leading", "notch", "trailing")
    )
    return (
        '<div class="mat-mdc-form-field mat-form-field-appearance-outline" data-box><div class="mdc-text-field '
        'mat-mdc-text-field-wrapper mdc-text-field--outlined mdc-text-field--no-label">'
        f'<div class="mat-mdc-form-field-flex"><div class="mdc-notched-outline mdc-notched-outline--no-label">{pieces}'
        f'</div><div class="mat-mdc-form-field-infix">{control}</div></div></div></div>'
    )


def _tab(indicator: str) -> str:
    return (
        f'<div class="mdc-tab mat-mdc-tab mat-focus-indicator {{active}} {indicator}" {{a}}>'
        '<span class="mdc-tab__content"><span class="mdc-tab__text-label">{label}</span></span>'
        '<span class="mdc-tab-indicator">'
        '<span class="mdc-tab-indicator__content mdc-tab-indicator__content--underline"></span></span></div>'
    )


def _item(state: str) -> str:
    return (
        '<a class="mat-mdc-list-item mdc-list-item mat-mdc-list-item-interactive mdc-list-item--with-one-line '
        f'{state}" {{a}}><span class="mdc-list-item__content"><span class="mdc-list-item__primary-text">{{label}}'
        "</span></span></a>"
    )


_INPUT = '<input class="mat-mdc-input-element mat-mdc-form-field-input-control mdc-text-field__input" {a}>'
_SELECT = (
    '<div class="mat-mdc-select"><div class="mat-mdc-select-trigger"><div class="mat-mdc-select-value" {a}>{text}</div>'
    '<div class="mat-mdc-select-arrow-wrapper"><div class="mat-mdc-select-arrow">'
    '<svg viewBox="0 0 24 24" width="24" height="24"><path d="M7 10l5 5 5-5z"/></svg></div></div></div></div>'
)
ANGULAR = Framework(
    _sheets("azure-blue"),
    _CSS,
    {
        "checkbox": (
            '<div class="mat-mdc-checkbox mat-mdc-checkbox-{disabled} mdc-checkbox--{disabled}" data-box>'
            f'<label class="{_FIELD}"><span class="mdc-checkbox">'
            '<input class="mdc-checkbox__native-control" type="checkbox" {a}><span class="mdc-checkbox__ripple"></span>'
            '<span class="mdc-checkbox__background"><svg class="mdc-checkbox__checkmark" viewBox="0 0 24 24">'
            '<path class="mdc-checkbox__checkmark-path" fill="none" d="M1.73,12.91 8.1,19.28 22.79,4.59"/></svg></span>'
            '</span><span class="mat-internal-form-field-label mdc-label">{label}</span></label></div>'
        ),
        "radio": (
            f'<div class="mat-mdc-radio-button mat-mdc-radio-{{checked}}" data-box><label class="{_FIELD}">'
            '<span class="mdc-radio mdc-radio--{disabled}"><input class="mdc-radio__native-control" type="radio" {a}>'
            '<span class="mdc-radio__background"><span class="mdc-radio__outer-circle"></span>'
            '<span class="mdc-radio__inner-circle"></span></span><span class="mat-ripple mat-radio-ripple">'
            '<span class="mat-ripple-element mat-radio-persistent-ripple"></span></span></span>'
            '<span class="mat-internal-form-field-label mdc-label">{label}</span></label></div>'
        ),
        "switch": _switch("mdc-switch--unselected"),
        "switch-on": _switch("mdc-switch--selected mdc-switch--checked"),
        "button": _button("mdc-button--outlined mat-mdc-outlined-button"),
        "button-on": _button("mdc-button--unelevated mat-mdc-unelevated-button"),
        "tabs": (
            '<div class="mat-mdc-tab-group mat-mdc-tab-group-stretch-tabs"><div class="mat-mdc-tab-header">'
            '<div class="mat-mdc-tab-label-container"><div class="mat-mdc-tab-list"><div class="mat-mdc-tab-labels">'
            "{inner}</div></div></div></div></div>"
        ),
        "tab": _tab(""),
        "tab-on": _tab("mdc-tab--active mdc-tab-indicator--active"),
        "list": '<div class="mat-mdc-nav-list mat-mdc-list-base mdc-list">{inner}</div>',
        "item": _item(""),
        "item-on": _item("{active} mdc-list-item--activated"),
        "dropdown": _filled(_SELECT),
        "field": _filled(_INPUT),
        "slider": (
            '<div data-box><div class="mat-mdc-slider mdc-slider" aria-valuenow="{number}" {a}>'
            '<div class="mdc-slider__track"><div class="mdc-slider__track--inactive"></div>'
            '<div class="mdc-slider__track--active"><div class="mdc-slider__track--active_fill" '
            'style="transform: scaleX({number}%)"></div></div></div><div class="mdc-slider__thumb" '
            'style="left: calc({number}% - 24px)"><div class="mdc-slider__thumb-knob"></div></div></div></div>'
        ),
        "progress": (
            '<div class="mat-mdc-progress-bar mdc-linear-progress" data-box><div class="mdc-linear-progress__buffer">'
            '<div class="mdc-linear-progress__buffer-bar"></div></div><div {a}><div class="mdc-linear-progress__bar '
            'mdc-linear-progress__primary-bar" style="transform: scaleX({number}%)">'
            '<span class="mdc-linear-progress__bar-inner"></span></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    states={
        ".mat-mdc-radio-button.cdk-focused": ".mat-mdc-radio-button:focus-within",
        ".cdk-keyboard-focused": ":focus-within",
        ".mat-focused": ":focus-within",
        ".mdc-text-field--focused": ":focus-within",
        ".mdc-line-ripple--active": ".mdc-line-ripple:is(.mdc-text-field:focus-within *)",
    },
)
ANGULAR_DARK = replace(
    ANGULAR,
    stylesheets=_sheets("cyan-orange"),
    templates={**ANGULAR.templates, "dropdown": _outlined(_SELECT), "field": _outlined(_INPUT)},
)
