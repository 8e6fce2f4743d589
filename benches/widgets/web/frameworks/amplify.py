"""Amplify UI, from AWS."""

import re
from dataclasses import replace

from .markup import Framework, icon

_TICK = icon("", "0 0 24 24", "M9 16.17L4.83 12l-1.42 1.41L9 19 21 7l-1.41-1.41z")
_CHEVRON = icon("", "0 0 24 24", "M16.59 8.59L12 13.17 7.41 8.59 6 10l6 6 6-6z")
_CSS = """
#form { background: var(--amplify-colors-background-primary); color: var(--amplify-colors-font-primary) }
.toggles { gap: 10px } .amplify-icon svg { width: 1em; height: 1em }
"""
_OPPOSITE = {"10": "100", "20": "90", "40": "80", "80": "40", "90": "20", "100": "10"}
_DARK = {
    "font-primary": "white",
    "font-secondary": "neutral-100",
    "font-tertiary": "neutral-90",
    "font-inverse": "neutral-10",
    "background-primary": "neutral-10",
    "background-secondary": "neutral-20",
    "background-tertiary": "neutral-40",
    "border-primary": "neutral-60",
    "border-secondary": "neutral-40",
    "border-tertiary": "neutral-20",
}


def _restyle(_: str, css: str) -> str:
    """Its script marks the focus with a class."""
    return re.sub(r"(\.amplify-(?:checkbox__button|switch__track))--focused", r":has(:focus) + \1", css)


def _darken(path: str, css: str) -> str:
    """What its `defaultDarkModeOverride` does: it turns each scale of colours around."""
    scale = rf"(--amplify-colors-[a-z]+-)({'|'.join(_OPPOSITE)})(?=: hsl\()"
    css = re.sub(scale, lambda found: found[1] + _OPPOSITE[found[2]], _restyle(path, css))
    tokens = "".join(f"--amplify-colors-{name}: var(--amplify-colors-{value});" for name, value in _DARK.items())
    return f"{css} :root {{ {tokens} }}"


def _classes(name: str) -> str:
    return f"amplify-{name} amplify-{name}--{{checked}} amplify-{name}--{{disabled}}"


def _label(name: str) -> str:
    return f'<span class="amplify-text {_classes(f"{name}__label")}">{{label}}</span>'


_HIDDEN = '<span class="amplify-visually-hidden"><input type="checkbox" {a}></span>'
_BUTTON = "amplify-button amplify-button--{primary} amplify-button--{disabled}"

AMPLIFY = Framework(
    [("@aws-amplify/ui", "dist/styles.css")],
    _CSS,
    {
        "checkbox": (
            f'<label class="amplify-flex {_classes("checkbox")}" data-box>{_label("checkbox")}{_HIDDEN}'
            f'<span class="amplify-flex {_classes("checkbox__button")}">'
            f'<span class="amplify-icon {_classes("checkbox__icon")}">{_TICK}</span></span></label>'
        ),
        "radio": (
            f'<label class="amplify-flex {_classes("radio")}" data-box>{_label("radio")}'
            '<input class="amplify-visually-hidden amplify-radio__input" type="radio" {a}>'
            '<span class="amplify-flex amplify-radio__button"></span></label>'
        ),
        "switch": (
            '<div class="amplify-switchfield" data-box>'
            '<label class="amplify-label amplify-switch__wrapper amplify-switch__wrapper--start">'
            f'<span class="amplify-switch__label">{{label}}</span>{_HIDDEN}<span class="{_classes("switch__track")}">'
            f'<span class="{_classes("switch__thumb")}"></span></span></label></div>'
        ),
        "button": f'<button class="{_BUTTON}" {{a}}>{{label}}</button>',
        "tabs": '<div class="amplify-tabs"><div class="amplify-tabs__list">{inner}</div></div>',
        "tab": '<button class="amplify-tabs__item {active}" {a}>{label}</button>',
        "dropdown": (
            '<div class="amplify-select__wrapper"><select class="amplify-select" {a}>{inner}</select>'
            f'<div class="amplify-flex amplify-select__icon"><span class="amplify-icon">{_CHEVRON}</span></div></div>'
        ),
        "field": '<input class="amplify-input" {a}>',
        "frame": (
            '<fieldset class="amplify-flex amplify-fieldset amplify-fieldset--outlined">'
            '<div class="amplify-fieldset__legend">{label}</div>{inner}</fieldset>'
        ),
    },
    "amplify-tabs__item--active",
    restyle=_restyle,
)
AMPLIFY_DARK = replace(AMPLIFY, restyle=_darken)
