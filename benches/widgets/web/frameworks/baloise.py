"""The Baloise Design System."""

from .markup import HAS_FOCUS, UNFRAMED, Framework

_PARTS = ("button", "input", "dropdown", "tabs", "input-slider", "progress-bar")
_SHEETS = ("bal-checkbox/radio-checkbox", *(f"bal-{part}/bal-{part}" for part in _PARTS))
_ARROW = (
    '<svg class="bal-dropdown__rear" viewBox="0 0 10 10" width="18" height="18"><path fill="none" '
    'stroke="currentColor" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round" '
    'd="M.75 2.9L5 7.1l4.25-4.2"/></svg>'
)
# A script measures the chosen tab to lay the line under it.
_CSS = """
.bal-tabs__nav { display: flex; position: relative } #form .bal-tabs__nav__item { flex: none }
#form .bal-input-slider__input__native { min-width: 0 }
#form .bal-tabs__nav__line { inset-inline: 12px; min-width: 0 }
"""


def _toggle(tag: str, kind: str, style: str) -> str:
    name = "bal-radio-checkbox"
    return (
        f'<bal-{tag} class="{name} {name}--{tag} {name}--{style} {name}--{{checked}} {name}--{{disabled}}" data-box>'
        f'<input class="{name}__input" type="{kind}" {{a}}>'
        f'<label class="{name}__label {name}__label--{tag} {name}__label--{style} {name}__label--{{checked}}">'
        f'<span class="{name}__label__text">{{label}}</span></label></bal-{tag}>'
    )


def _tab(label: str, line: str) -> str:
    return (
        '<button class="bal-tabs__nav__item bal-tabs__nav__item--clickable {active}" {a}>'
        f'<span class="bal-tabs__nav__item__label {label}">{{label}}</span>{line}</button>'
    )


def _rail(half: str, width: str) -> str:
    name = f"bal-input-slider__background__{half}"
    return f'<div class="{name}" style="width: {width}"><div class="{name}__inner"></div></div>'


_RAILS = _rail("upper", "calc(100% - {number}%)") + _rail("lower", "{number}%")
BALOISE = Framework(
    [
        ("@baloise/ds-styles", "css/all.min.css"),
        *(("@baloise/ds-core", f"dist/collection/components/{sheet}.css") for sheet in _SHEETS),
    ],
    _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox", "checkbox"),
        "radio": _toggle("radio", "radio", "radio"),
        "switch": _toggle("checkbox", "checkbox", "switch"),
        "button": (
            '<bal-button class="bal-button control is-{disabled}">'
            '<button class="button is-{variant} is-{disabled}" {a}>'
            '<span class="button-label">{label}</span></button></bal-button>'
        ),
        "tabs": (
            '<bal-tabs class="bal-tabs"><div class="bal-tabs__nav">{inner}<div class="bal-tabs__nav__border"></div>'
            "</div></bal-tabs>"
        ),
        "tab": _tab("", ""),
        "tab-on": _tab(
            "bal-tabs__nav__item__label--active", '<div class="bal-tabs__nav__line bal-tabs__nav__line--active"></div>'
        ),
        "dropdown": (
            '<bal-dropdown class="bal-dropdown"><div class="bal-dropdown__root" data-box>'
            '<span class="bal-dropdown__root__content">{text}</span>'
            f'<input class="bal-dropdown__root__input" size="1" readonly value="{{text}}" {{a}}>{_ARROW}</div>'
            "</bal-dropdown>"
        ),
        "field": '<bal-input class="bal-input"><input class="input" type="text" {a}></bal-input>',
        "slider": (
            '<div class="bal-input-slider" data-box>'
            f'<div class="bal-input-slider__background">{_RAILS}</div>'
            '<div class="bal-input-slider__input"><input class="bal-input-slider__input__native" type="range" {a}>'
            "</div></div>"
        ),
        "progress": (
            '<bal-progress-bar class="bal-progress-bar bal-progress-bar--background-white" {a}>'
            '<div class="bal-progress-bar__line" style="width: {number}%"></div></bal-progress-bar>'
        ),
        "frame": UNFRAMED,
    },
    "bal-tabs__nav__item--active",
    states={".bal-focused": HAS_FOCUS, ".bal-dropdown__root--focused": ".bal-dropdown__root:focus-within"},
)
