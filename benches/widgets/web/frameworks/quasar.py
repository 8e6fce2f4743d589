"""Quasar."""

from .markup import Framework

_MARKS = {
    "checkbox": (
        '<div class="q-checkbox__bg absolute"><svg class="q-checkbox__svg fit absolute-full" viewBox="0 0 24 24">'
        '<path class="q-checkbox__truthy" fill="none" d="M1.73 12.91 8.1 19.28 22.79 4.59"/></svg></div>'
    ),
    "radio": (
        '<svg class="q-radio__bg absolute" viewBox="0 0 24 24">'
        '<circle cx="12" cy="12" r="11" fill="none" stroke="currentColor" stroke-width="2"/>'
        '<circle class="q-radio__check" cx="12" cy="12" r="6" fill="currentColor"/></svg>'
    ),
    "toggle": '<div class="q-toggle__track"></div><div class="q-toggle__thumb absolute flex flex-center"></div>',
}
_ARROW = (
    '<div class="q-field__append q-field__marginal row no-wrap items-center">'
    '<i class="q-icon q-select__dropdown-icon"><svg viewBox="0 0 24 24"><path d="M7 10l5 5 5-5z"/></svg></i></div>'
)


def _toggle(name: str, state: str, theme: str) -> str:
    return (
        f'<div class="q-{name} q-{name}--{theme} row inline no-wrap items-center {{disabled}}" data-box>'
        f'<input type="checkbox" hidden {{a}}><div class="q-{name}__inner q-{name}__inner--{state} relative-position">'
        f'{_MARKS[name]}</div><div class="q-{name}__label">{{label}}</div></div>'
    )


def _button(style: str) -> str:
    return (
        f'<button class="q-btn q-btn-item q-btn--rectangle {style} {{disabled}}" {{a}}>'
        '<span class="q-btn__content text-center col items-center justify-center row">{label}</span></button>'
    )


def _tab(state: str) -> str:
    return (
        f'<div class="q-tab q-tab--{state} relative-position self-stretch flex flex-center {{active}}" {{a}}>'
        '<div class="q-tab__content self-stretch flex-center relative-position column">'
        '<div class="q-tab__label">{label}</div></div><div class="q-tab__indicator absolute-bottom"></div></div>'
    )


def _item(state: str, theme: str) -> str:
    return (
        f'<div class="q-item q-item-type q-item--{theme} {state} row no-wrap {{active}}" {{a}}>'
        '<div class="q-item__section q-item__section--main column justify-center">{label}</div></div>'
    )


def _field(classes: str, native: str, after: str = "") -> str:
    return (
        f'<div class="q-field q-field--float q-field--dense {classes} row no-wrap items-start" data-box>'
        '<div class="q-field__inner relative-position col self-stretch">'
        '<div class="q-field__control relative-position row no-wrap">'
        f'<div class="q-field__control-container col relative-position row no-wrap">{native}</div>{after}'
        "</div></div></div>"
    )


def _quasar(theme: str, field_style: str) -> Framework:
    field = f"q-field--{theme} q-field--{field_style}"
    return Framework(
        [("quasar", "dist/quasar.prod.css")],
        "",
        {
            "checkbox": _toggle("checkbox", "falsy", theme),
            "checkbox-on": _toggle("checkbox", "truthy", theme),
            "radio": _toggle("radio", "falsy", theme),
            "radio-on": _toggle("radio", "truthy", theme),
            "switch": _toggle("toggle", "falsy", theme),
            "switch-on": _toggle("toggle", "truthy", theme),
            "button": _button("q-btn--outline"),
            "button-on": _button("q-btn--standard bg-primary text-white"),
            "tabs": (
                '<div class="q-tabs q-tabs--not-scrollable q-tabs--horizontal row no-wrap items-center">'
                '<div class="q-tabs__content q-tabs__content--align-left row no-wrap items-center self-stretch">'
                "{inner}</div></div>"
            ),
            "tab": _tab("inactive"),
            "tab-on": _tab("active"),
            "list": f'<div class="q-list q-list--bordered q-list--{theme}">{{inner}}</div>',
            "item": _item("", theme),
            "item-on": _item("q-item--active q-router-link--active", theme),
            "dropdown": _field(
                f"q-select q-select--without-input q-field--auto-height {field}",
                '<div class="q-field__native row items-center" {a}><span class="ellipsis">{text}</span></div>',
                _ARROW,
            ),
            "field": _field(f"q-input {field}", '<input class="q-field__native" {a}>'),
            "spinbox": _field(f"q-input {field}", '<input class="q-field__native" type="number" {a}>'),
            "slider": (
                f'<div class="q-slider q-slider--h q-slider--inactive q-slider--{theme} inline no-wrap column" '
                'aria-valuenow="{number}" {a}><div class="q-slider__track-container q-slider__track-container--h">'
                '<div class="q-slider__track relative-position" style="height: 4px">'
                '<div class="q-slider__inner absolute" style="left: 0; width: 100%"></div>'
                '<div class="q-slider__selection absolute" style="left: 0; width: {number}%"></div>'
                '<div class="q-slider__thumb q-slider__thumb--h q-slider__thumb--h-ltr absolute" '
                'style="width: 20px; height: 20px; left: {number}%">'
                '<svg class="q-slider__thumb-shape absolute-full" viewBox="0 0 20 20">'
                '<path d="M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0"/></svg></div></div></div></div>'
            ),
            "progress": (
                '<div class="q-linear-progress">'
                f'<div class="q-linear-progress__track q-linear-progress__track--{theme} absolute-full"></div>'
                '<div class="absolute-full" {a}><div class="q-linear-progress__model absolute-full '
                'q-linear-progress__model--determinate" style="transform: scaleX({number}%)"></div></div></div>'
            ),
            "frame": (
                f'<div class="q-card q-card--{theme} q-{theme} q-card--bordered q-card--flat no-shadow">'
                '<div class="q-card__section q-card__section--vert">'
                '<div class="text-subtitle2 q-mb-sm">{label}</div>{inner}</div></div>'
            ),
        },
        "chosen",  # For the truth alone: a tab and an item have different classes.
        root=f'<body class="desktop body--{theme}">',
    )


QUASAR = _quasar("light", "outlined")
QUASAR_DARK = _quasar("dark", "filled")
