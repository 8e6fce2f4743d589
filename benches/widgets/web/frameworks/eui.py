"""Elastic UI 34, the last under the Apache licence: its first theme in light, and Amsterdam in dark."""

from dataclasses import replace

from .markup import Framework, icon

_CROSS = icon(
    "euiIcon euiIcon--medium euiSwitch__icon", "0 0 16 16", "M3 3.7l.7-.7L13 12.3l-.7.7zM12.3 3l.7.7L3.7 13l-.7-.7z"
)
_TICK = icon(
    "euiIcon euiIcon--medium euiSwitch__icon euiSwitch__icon--checked",
    "0 0 16 16",
    "M2 7.5l.7-.7 3.8 3.8L13.3 4l.7.7L6.5 12z",
)
_ARROW = icon("euiIcon euiIcon--medium", "0 0 16 16", "M1.5 5.5l.8-.8L8 10l5.7-5.3.8.8L8 11.5z")
# The switch is a button, which has no `checked`. An unseen input holds its state and takes the focus for it.
_CSS = ".euiSwitch > input { position: absolute; opacity: 0 } body { font-size: 14px } .toggles { gap: 8px }"


def _toggle(kind: str, shape: str) -> str:
    block = f"eui{kind.title()}"
    return (
        f'<div class="{block}" data-box><input class="{block}__input" type="{kind}" {{a}}>'
        f'<div class="{block}__{shape}"></div><label class="{block}__label">{{label}}</label></div>'
    )


def _button(more: str) -> str:
    """Rules match any class that contains "isDisabled". The first `class` counts, unless `{disabled}` renames it."""
    classes = f"euiButton euiButton--primary {more}"
    return (
        f'<button {{disabled}}class="{classes}" class="{classes} euiButton-isDisabled" {{a}}>'
        '<span class="euiButtonContent euiButton__content"><span class="euiButton__text">{label}</span></span></button>'
    )


EUI = Framework(
    [("@elastic/eui", "dist/eui_theme_light.min.css")],
    f"{_CSS} input:focus + .euiSwitch__button .euiSwitch__track {{ animation: 350ms forwards focusRingAnimate }}",
    {
        "checkbox": _toggle("checkbox", "square"),
        "radio": _toggle("radio", "circle"),
        "switch": (
            '<div class="euiSwitch" data-box><input type="checkbox" {a}>'
            '<button class="euiSwitch__button" aria-checked="{selected}" {disabled}><span class="euiSwitch__body">'
            f'<span class="euiSwitch__thumb"></span><span class="euiSwitch__track">{_CROSS}{_TICK}</span></span>'
            '</button><span class="euiSwitch__label">{label}</span></div>'
        ),
        "button": _button(""),
        "button-on": _button("euiButton--fill"),
        "tabs": '<div class="euiTabs">{inner}</div>',
        "tab": '<button class="euiTab {active}" {a}><span class="euiTab__content">{label}</span></button>',
        "dropdown": (
            '<div class="euiFormControlLayout"><div class="euiFormControlLayout__childrenWrapper">'
            '<select class="euiSelect" {a}>{inner}</select>'
            '<div class="euiFormControlLayoutIcons euiFormControlLayoutIcons--right">'
            f'<span class="euiFormControlLayoutCustomIcon">{_ARROW}</span></div></div></div>'
        ),
        "field": '<input class="euiFieldText" {a}>',
        "progress": (
            '<progress class="euiProgress euiProgress--native euiProgress--m euiProgress--secondary" max="100" {a}>'
            "</progress>"
        ),
        "frame": (
            '<div class="euiPanel euiPanel--paddingMedium euiPanel--borderRadiusMedium euiPanel--plain '
            'euiPanel--hasShadow euiPanel--flexGrowZero"><div class="heading">{label}</div>{inner}</div>'
        ),
    },
    "euiTab-isSelected",
)
EUI_DARK = replace(
    EUI,
    stylesheets=[("@elastic/eui", "dist/eui_theme_amsterdam_dark.min.css")],
    css=f"{_CSS} input:focus + .euiSwitch__button {{ outline: 2px auto currentColor; outline-offset: 2px }}",
)
