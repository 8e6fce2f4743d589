"""Vuestic UI. Its script sets the colours of a preset as variables."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_COLOURS = ("primary", "background-primary", "background-secondary", "background-element", "background-border")
_PRIMARY = "var(--va-primary)"
_TICK = icon("va-icon va-checkbox__icon", "0 0 24 24", "M9 16.17 4.83 12l-1.42 1.41L9 19 21 7l-1.41-1.41z")
_CSS = f"""
* {{ box-sizing: border-box }} .toggles {{ gap: 10px }}
#form .va-checkbox__icon {{ width: 18px; color: white }} #form .va-button {{ background: transparent }}
body {{ font-family: var(--va-font-family); color: var(--va-text-primary) }}
body {{ background: var(--va-background-secondary) }} /* A card, where its forms stand. */
#form {{
  --va-display-val: inline-block; --va-icon-computed-styles-border-color: {_PRIMARY};
  --va-icon-dot-computed-styles-border-color: {_PRIMARY}; --va-color-computed: {_PRIMARY};
  --va-icon-dot-computed-styles-background-color: {_PRIMARY}; --va-text-color-computed: var(--va-text-primary);
  --va-icon-background-computed-styles-background-color: {_PRIMARY};
  --va-background-computed: var(--va-background-secondary)
}}
#form .va-radio {{ margin: 0 }} #form .va-input-wrapper {{ width: auto }} .va-tab {{ position: relative }}
"""


def _preset(text: str, *colours: str) -> str:
    variables = "".join(f"--va-{name}: {colour}; " for name, colour in zip(_COLOURS, colours, strict=True))
    return f'<html style="{variables}--va-text-primary: {text}; --va-secondary: #767c88; --va-focus: #49a8ff">'


def _checkbox(state: str, style: str, mark: str) -> str:
    return (
        f'<div class="va-checkbox {state} va-checkbox--{{disabled}}" data-box>'
        f'<div class="va-checkbox__input-container"><div class="va-checkbox__square" style="{style}">'
        f'<input class="va-checkbox__input" type="checkbox" {{a}}>{mark}</div>'
        '<label class="va-checkbox__label" style="padding: var(--va-checkbox-left-padding)">{label}</label>'
        "</div></div>"
    )


def _switch(colour: str) -> str:
    return (
        '<div class="va-switch va-switch--{checked} va-switch--{disabled}" data-box><div class="va-switch__container">'
        '<div class="va-switch__inner"><input class="va-switch__input" type="checkbox" {a}>'
        f'<div class="va-switch__track" style="background-color: var(--va-{colour})">'
        '<div class="va-switch__checker-wrapper"><div class="va-switch__checker">'
        '<div class="va-switch__checker-circle"></div></div></div></div></div>'
        '<div class="va-switch__label">{label}</div></div></div>'
    )


def _button(text: str, opacity: float) -> str:
    return (
        f'<button class="va-button va-button--normal va-button--{{disabled}}" style="color: {text}; '
        f'--va-background-color: {_PRIMARY}; --va-background-color-opacity: {opacity}" {{a}}>'
        '<span class="va-button__content">{label}</span></button>'
    )


VUESTIC = Framework(
    [("vuestic-ui", "dist/styles/index.css"), ("vuestic-ui", "dist/vuestic-ui.css")],
    _CSS,
    {
        "checkbox": _checkbox("", "", ""),
        "checkbox-on": _checkbox("va-checkbox--selected", f"background: {_PRIMARY}; border-color: {_PRIMARY}", _TICK),
        "radio": (
            '<div class="va-radio"><label class="va-radio__square va-radio--{disabled}" data-box>'
            '<input class="va-radio__input" type="radio" {a}><span class="va-radio__icon">'
            '<span class="va-radio__icon__background"></span><span class="va-radio__icon__dot"></span></span>'
            '<div class="va-radio__text">{label}</div></label></div>'
        ),
        "switch": _switch("background-element"),
        "switch-on": _switch("primary"),
        "button": _button(_PRIMARY, 0.1),
        "button-on": _button("white", 1),
        "tabs": (
            '<div class="va-tabs"><div class="va-tabs__wrapper"><div class="va-tabs__container">'
            '<div class="va-tabs__tabs"><div class="va-tabs__tabs-items">{inner}</div></div></div></div></div>'
        ),
        "tab": '<div class="va-tab" {a}><div class="va-tab__content">{label}</div></div>',
        "tab-on": (
            f'<div class="va-tab {{active}}" style="color: {_PRIMARY}" {{a}}><div class="va-tab__content">{{label}}'
            '</div><div class="va-tabs__slider-wrapper" style="left: 0; width: 100%">'
            f'<div class="va-tabs__slider" style="width: 100%; background: {_PRIMARY}"></div></div></div>'
        ),
        "field": (
            '<div class="va-input-wrapper va-input"><div class="va-input-wrapper__field" data-box>'
            '<div class="va-input-wrapper__text"><input class="va-input__content__input" {a}></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    root=_preset("#262824", "#154ec1", "#f6f6f6", "#fff", "#ecf0f1", "#dee5f2"),
    states={
        ".va-checkbox--on-keyboard-focus": ":focus-within",
        ".va-switch--keyboard-focus": ":focus-within",
        ".va-input-wrapper--focused": ".va-input-wrapper:focus-within",
    },
)
VUESTIC_DARK = replace(VUESTIC, root=_preset("#f1f1f1", "#3472f0", "#050a10", "#1f262f", "#131a22", "#3d4c58"))
