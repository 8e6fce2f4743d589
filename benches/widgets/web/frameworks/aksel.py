"""Aksel, the design system of Nav."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_TEXT = "aksel-body-short aksel-body-short--small"
_LINE = '<path fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
_TICK = f'{_LINE} stroke-width="2" d="M1.2 5.2l3.4 3.4L11.6 1.4"/>'


def _button(variant: str) -> str:
    return (
        f'<button class="aksel-button aksel-button--small aksel-button--{{disabled}}" data-variant="{variant}" {{a}}>'
        '<span class="aksel-label aksel-label--small">{label}</span></button>'
    )


def _theme(scheme: str) -> str:
    return f'class="aksel-theme {scheme}" data-background="true" data-color="accent"'


AKSEL = Framework(
    [("@navikt/ds-css", "dist/darkside/index.min.css")],
    # Its own font is not in the package.
    ":root { --ax-font-family: Arial, sans-serif } .toggles { gap: 2px }",
    {
        "checkbox": (
            '<div class="aksel-checkbox aksel-checkbox--small aksel-checkbox--{disabled}" data-box>'
            '<div class="aksel-checkbox__input-wrapper"><input class="aksel-checkbox__input" type="checkbox" {a}>'
            f'<svg class="aksel-checkbox__icon" viewBox="0 0 13 10" width="13" height="10">{_TICK}</svg></div>'
            f'<label class="aksel-checkbox__label {_TEXT}">{{label}}</label></div>'
        ),
        "radio": (
            '<div class="aksel-radio aksel-radio--small aksel-radio--{disabled}" data-box>'
            '<input class="aksel-radio__input" type="radio" {a}>'
            f'<label class="aksel-radio__label {_TEXT}">{{label}}</label></div>'
        ),
        "switch": (
            '<div class="aksel-switch aksel-switch--small aksel-switch--{disabled}" data-box>'
            '<input class="aksel-switch__input" type="checkbox" {a}><span class="aksel-switch__track">'
            '<span class="aksel-switch__thumb"></span></span><label class="aksel-switch__label-wrapper">'
            f'<span class="aksel-switch__content"><span class="aksel-switch__label {_TEXT}">{{label}}</span></span>'
            "</label></div>"
        ),
        "button": _button("secondary"),
        "button-on": _button("primary"),
        "tabs": (
            '<div class="aksel-toggle-group__wrapper"><div class="aksel-toggle-group aksel-toggle-group--small">'
            "{inner}</div></div>"
        ),
        "tab": (
            '<button class="aksel-toggle-group__button {active}" data-selected="{selected}" {a}>'
            f'<span class="aksel-toggle-group__button-inner {_TEXT}">{{label}}</span></button>'
        ),
        "dropdown": (
            '<div class="aksel-form-field--small"><div class="aksel-select__container">'
            f'<select class="aksel-select__input {_TEXT}" {{a}}>{{inner}}</select>'
            '<svg class="aksel-select__chevron" viewBox="0 0 24 24" width="1em" height="1em">'
            f'{_LINE} stroke-width="1.5" d="M6.5 9.5L12 15l5.5-5.5"/></svg></div></div>'
        ),
        "field": f'<div class="aksel-form-field--small"><input class="aksel-text-field__input {_TEXT}" {{a}}></div>',
        "frame": UNFRAMED,
    },
    "active",
    _theme("light"),
)
AKSEL_DARK = replace(
    AKSEL,
    templates={
        **AKSEL.templates,
        "tabs": '<div class="aksel-tabs__tablist-wrapper"><div class="aksel-tabs__tablist">{inner}</div></div>',
        "tab": (
            '<button class="aksel-tabs__tab {active}" data-state="{active}" {a}>'
            f'<span class="aksel-tabs__tab-inner {_TEXT}">{{label}}</span></button>'
        ),
    },
    ground=_theme("dark"),
)
