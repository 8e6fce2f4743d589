"""Skin, from eBay."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_PARTS = (
    "global",
    "icon",
    "checkbox",
    "radio",
    "switch",
    "button",
    "tabs",
    "listbox",
    "select",
    "textbox",
    "progress-bar",
)
_SQUARE = "M4.6 0h8.8Q18 0 18 4.6v8.8Q18 18 13.4 18H4.6Q0 18 0 13.4V4.6Q0 0 4.6 0z"
_BOX = f"{_SQUARE}M4.6 1Q1 1 1 4.6v8.8Q1 17 4.6 17h8.8Q17 17 17 13.4V4.6Q17 1 13.4 1z"
_TICKED = (
    f"{_SQUARE}M14.7 4.3a1 1 0 0 0-1.4 0L7 10.6 4.7 8.3a1 1 0 0 0-1.4 1.4l3 3a1 1 0 0 0 1.4 0l7-7a1 1 0 0 0 0-1.4z"
)
_RING = "M9 18A9 9 0 1 1 9 0a9 9 0 0 1 0 18zM9 1a8 8 0 1 0 0 16A8 8 0 0 0 9 1z"
_TICK = "M13.7 5.7a1 1 0 0 0-1.4-1.4L6 10.6 3.7 8.3a1 1 0 0 0-1.4 1.4l3 3a1 1 0 0 0 1.4 0z"
_CHEVRON = (
    "M1.8 4.2a.63.63 0 0 1 .9 0L6 7.5l3.3-3.3a.63.63 0 1 1 .9.9L6.4 8.8a.63.63 0 0 1-.8 0L1.8 5.1a.63.63 0 0 1 0-.9z"
)
_CSS = """
.toggles { gap: 12px } .toggles > div { display: flex; align-items: center; gap: 8px }
#form .textbox__control { min-width: 0; width: 100% } .tabs { margin-left: 12px }
"""


def _restyle(_: str, css: str) -> str:
    """Its dark tokens wait for the system's preference."""
    return css.replace("(prefers-color-scheme: dark)", "all")


def _files(*themes: str) -> list[tuple[str, str]]:
    tokens = [f"dist/tokens/evo-{theme}.css" for theme in ("core", *themes)]
    return [("@ebay/skin", path) for path in (*tokens, *(f"dist/{part}/{part}.css" for part in (*_PARTS, "field")))]


def _labelled(control: str) -> str:
    return f'<div data-box>{control}<label class="field__label--{{disabled}}">{{label}}</label></div>'


def _toggle(kind: str, off: str, on: str) -> str:
    marks = icon(f"{kind}__unchecked", "0 0 18 18", off) + icon(f"{kind}__checked", "0 0 18 18", on)
    return _labelled(
        f'<span class="{kind}"><input class="{kind}__control" type="{kind}" {{a}}>'
        f'<span class="{kind}__icon" hidden>{marks}</span></span>'
    )


SKIN = Framework(
    _files("light"),
    _CSS,
    {
        "checkbox": _toggle("checkbox", _BOX, _TICKED),
        "radio": _toggle("radio", _RING, f"{_RING}M14 9A5 5 0 1 1 4 9a5 5 0 0 1 10 0z"),
        "switch": _labelled(
            '<span class="switch"><input class="switch__control" type="checkbox" {a}>'
            '<span class="switch__button"></span></span>'
        ),
        "button": '<button class="btn btn--{variant}" {a}>{label}</button>',
        "tabs": '<div class="tabs"><div class="tabs__items" role="tablist">{inner}</div></div>',
        "tab": '<div class="tabs__item {active}" role="tab" aria-selected="{selected}" {a}><span>{label}</span></div>',
        "list": '<div class="listbox"><div class="listbox__options" role="listbox">{inner}</div></div>',
        "item": (
            '<div class="listbox__option {active}" role="option" aria-selected="{selected}" {a}>'
            f'<span class="listbox__value">{{label}}</span>{icon("icon icon--16", "0 0 16 16", _TICK)}</div>'
        ),
        "dropdown": (
            '<span class="select select--fluid"><select {a}>{inner}</select>'
            f"{icon('icon icon--12', '0 0 12 12', _CHEVRON)}</span>"
        ),
        "field": (
            '<span class="textbox textbox--fluid" data-box><input class="textbox__control" type="text" {a}></span>'
        ),
        "progress": '<progress class="progress-bar progress-bar--fluid" max="100" {a}></progress>',
        "frame": UNFRAMED,
    },
    "chosen",
)
SKIN_DARK = replace(SKIN, stylesheets=_files("light", "dark"), restyle=_restyle)
