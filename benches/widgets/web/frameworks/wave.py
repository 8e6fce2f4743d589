"""Wave UI."""

from dataclasses import replace

from .markup import UNFRAMED, Framework


def _css(primary: str) -> str:
    """Its script writes the classes of the theme's colours."""
    return (
        f".w-app .primary {{ color: {primary} }} .w-app .primary--bg {{ background-color: {primary} }}"
        "body { font-family: sans-serif } .toggles { gap: 12px }"
    )


def _toggle(name: str, kind: str, mark: str, state: str = "") -> str:
    return (
        f'<div class="w-{name} w-{name}--{{disabled}} size--md {state}" data-box><input type="{kind}" {{a}}>'
        f'<div class="w-{name}__input primary">{mark}</div><label class="w-{name}__label pl2">{{label}}</label></div>'
    )


_TICK = '<svg viewBox="-0.5 0 12 10"><polyline points="1 5 4 8 10 2"/></svg>'
_THUMB = '<div class="w-switch__thumb"><div class="w-switch__thumb-content"></div></div>'
WAVE = Framework(
    [("wave-ui", "dist/wave-ui.css")],
    _css("#234781"),
    {
        "checkbox": _toggle("checkbox", "checkbox", _TICK),
        "radio": _toggle("radio", "radio", ""),
        "switch": _toggle("switch", "checkbox", _THUMB, "w-switch--off"),
        "switch-on": _toggle("switch", "checkbox", _THUMB, "w-switch--on"),
        "button": '<button class="w-button w-button--outline primary size--md" {a}>{label}</button>',
        "button-on": '<button class="w-button primary--bg size--md" {a}>{label}</button>',
        "tabs": '<div class="w-tabs"><div class="w-tabs__bar">{inner}</div></div>',
        "tab": '<div class="w-tabs__bar-item" {a}>{label}</div>',
        "tab-on": (
            '<div class="w-tabs__bar-item w-tabs__bar-item--active primary {active}" {a}>{label}'
            '<div class="w-tabs__slider" style="left: 0; width: 100%"></div></div>'
        ),
        "list": '<ul class="w-list w-list--selectable">{inner}</ul>',
        "item": (
            '<li class="w-list__item"><div class="w-list__item-label w-list__item-label--selectable '
            'w-list__item-label--{active} {active} {primary}" {a}>{label}</div></li>'
        ),
        "field": (
            '<div class="w-input w-input--no-padding size--md"><div class="w-input__input-wrap primary '
            'w-input__input-wrap--underline" data-box><input class="w-input__input" {a}></div></div>'
        ),
        "slider": (
            '<div class="w-slider" style="min-height: 20px" aria-valuenow="{number}" {a}>'
            '<div class="w-slider__track-wrap"><div class="w-slider__track">'
            '<div class="w-slider__range primary--bg" style="width: {number}%"></div>'
            '<div class="w-slider__thumb" style="left: {number}%"><button class="w-slider__thumb-button primary">'
            "</button></div></div></div></div>"
        ),
        "progress": (
            '<div class="w-progress w-progress--linear w-progress--default-bg w-progress--flat-cap primary" {a}>'
            '<div class="w-progress__progress" style="width: {number}%"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    'class="w-app"',
    '<html data-theme="light">',
    states={".w-input--focused": ".w-input:focus-within"},
)
WAVE_DARK = replace(WAVE, css=_css("#89b6d2"), root='<html data-theme="dark">')
