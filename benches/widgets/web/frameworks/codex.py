"""Codex, the design system of Wikimedia."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_TOKENS = "@wikimedia/codex-design-tokens"
_ARROW = icon("", "0 0 20 20", "m17.5 4.75-7.5 7.5-7.5-7.5L1 6.25l9 9 9-9z")
_CSS = """
body { font: 16px sans-serif; color: var(--color-base); background: var(--background-color-base) }
#form :is(.cdx-text-input, .cdx-text-input__input, .cdx-select-vue__handle, .cdx-progress-bar) { min-width: 0 }
#form .cdx-menu { position: static } #form .toggles > * { margin-bottom: 0 }
"""
_LABEL = (
    '<div class="cdx-label cdx-label--{{disabled}} {}__label"><label class="cdx-label__label">'
    '<span class="cdx-label__label__text">{{label}}</span></label></div>'
)


def _toggle(kind: str) -> str:
    name = f"cdx-{kind}"
    return (
        f'<div class="{name}" data-box><div class="{name}__wrapper"><input class="{name}__input" type="{kind}" {{a}}>'
        f'<span class="{name}__icon"></span>{_LABEL.format(name)}</div></div>'
    )


def _input(kind: str) -> str:
    return (
        '<div class="cdx-text-input">'
        f'<input class="cdx-text-input__input cdx-text-input__input--has-value" type="{kind}" {{a}}></div>'
    )


CODEX = Framework(
    [(_TOKENS, "dist/theme-wikimedia-ui-root.css"), ("@wikimedia/codex", "dist/codex.style.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<span class="cdx-toggle-switch" data-box><input class="cdx-toggle-switch__input" type="checkbox" {a}>'
            '<span class="cdx-toggle-switch__switch"><span class="cdx-toggle-switch__switch__grip"></span></span>'
            f"{_LABEL.format('cdx-toggle-switch')}</span>"
        ),
        "button": '<button class="cdx-button" {a}>{label}</button>',
        "button-on": (
            '<button class="cdx-button cdx-button--action-progressive cdx-button--weight-primary" {a}>{label}</button>'
        ),
        "tabs": (
            '<div class="cdx-tabs"><div class="cdx-tabs__header"><div class="cdx-tabs__list">{inner}</div></div></div>'
        ),
        "tab": '<button class="cdx-tabs__list__item {active}" aria-selected="{selected}" {a}>{label}</button>',
        "list": '<div class="cdx-menu"><ul class="cdx-menu__listbox">{inner}</ul></div>',
        "item": (
            '<li class="cdx-menu-item cdx-menu-item--enabled {active}" {a}><span class="cdx-menu-item__content">'
            '<span class="cdx-menu-item__text"><span class="cdx-menu-item__text__label">{label}</span></span>'
            "</span></li>"
        ),
        "dropdown": (
            '<div class="cdx-select-vue cdx-select-vue--enabled cdx-select-vue--value-selected">'
            '<div class="cdx-select-vue__handle" {a}>{text}'
            f'<span class="cdx-icon cdx-icon--medium cdx-select-vue__indicator">{_ARROW}</span></div></div>'
        ),
        "field": _input("text"),
        "spinbox": _input("number"),
        "progress": (
            '<div class="cdx-progress-bar cdx-progress-bar--block" style="--cdx-progress-value: {number}" {a}>'
            '<div class="cdx-progress-bar__bar cdx-progress-bar__bar--determinate"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "chosen",
    states={".cdx-menu-item--selected": ".cdx-menu-item.chosen"},
)
CODEX_DARK = replace(
    CODEX,
    stylesheets=[*CODEX.stylesheets, (_TOKENS, "dist/theme-wikimedia-ui-mode-dark.css")],
    root='<html style="color-scheme: dark">',
)
