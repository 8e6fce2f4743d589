"""Scale, the design system of Telekom. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import STAND_INS, UNFRAMED, Framework

_PACKAGE = "@telekom/scale-components"
_PLAIN = ("checkbox", "radio-button", "switch", "text-field", "dropdown")
_SHADOWED = ("button", "tab-nav", "tab-header", "slider", "progress-bar")
# Its own font is not free.
_CSS = """
body { font-family: sans-serif; color: var(--telekom-color-text-and-icon-standard);
  background: var(--telekom-color-background-canvas) }
.toggles { gap: 10px } scale-slider, scale-progress-bar { display: block } #form scale-slider { --width: 100% }
"""


def _sheet(part: str) -> str:
    return f"dist/collection/components/{part}/{part}.css"


def _icon(size: int, path: str, attributes: str = "") -> str:
    return (
        f'<span style="display: inline-flex" {attributes}><svg class="scale-icon" width="{size}" height="{size}" '
        f'viewBox="0 0 24 24"><path fill="currentColor" d="{path}"/></svg></span>'
    )


def _checkbox(mark: str) -> str:
    return (
        '<scale-checkbox class="{checked} {disabled}" data-box><input type="checkbox" part="input" {a}>'
        f'<label part="container"><span part="checkbox">{mark}</span><span part="label">{{label}}</span></label>'
        "</scale-checkbox>"
    )


def _switch(digit: str) -> str:
    return (
        '<scale-switch><div class="switch switch--{checked} switch--{disabled} switch--size-large" data-box>'
        '<label class="switch__wrapper"><input class="switch__control" type="checkbox" {a}>'
        '<span class="switch__toggle"><span class="switch__thumb"></span>'
        f'<span class="switch__io-text"><span>{digit}</span></span></span><span class="switch__toggle--overlay"></span>'
        '<span class="switch__label-text">{label}</span></label></div></scale-switch>'
    )


_ARROW = _icon(20, "M5.5 9.78l1-1.1 5.5 5.07 5.5-5.07 1 1.1-6.5 6z")
SCALE = Framework(
    [(_PACKAGE, "dist/scale-components/scale-components.css"), *((_PACKAGE, _sheet(part)) for part in _PLAIN)],
    STAND_INS + _CSS,
    {
        "checkbox": _checkbox(""),
        "checkbox-on": _checkbox(
            _icon(24, "M2.7 12.55l1.06-1.06 5.46 5.46L20.7 5.48l1.06 1.06L9.22 19.08z", 'part="icon"')
        ),
        "radio": (
            '<scale-radio-button><div class="radio-button radio-button--{checked} radio-button--{disabled}" data-box>'
            '<input type="radio" {a}><label>{label}</label></div></scale-radio-button>'
        ),
        "switch": _switch("0"),
        "switch-on": _switch("I"),
        "button": (
            '<scale-button><button class="button button--size-large button--variant-{variant} button--{disabled}" {a}>'
            "{label}</button></scale-button>"
        ),
        "tabs": '<scale-tab-nav><div class="tab-nav">{inner}</div></scale-tab-nav>',
        "tab": '<scale-tab-header><span class="tab-header {active}" {a}>{label}</span></scale-tab-header>',
        "dropdown": (
            '<scale-dropdown><div class="dropdown animated"><div class="input__dropdown-wrapper">'
            '<select class="input__dropdown" {a}>{inner}</select>'
            f'<div class="input__dropdown-icon">{_ARROW}</div></div></div>'
            "</scale-dropdown>"
        ),
        "field": (
            '<scale-text-field><div class="text-field text-field--type-text animated">'
            '<input class="text-field__control" type="text" {a}></div></scale-text-field>'
        ),
        "slider": (
            '<div data-box><scale-slider><div part="base"><div part="track-wrapper"><div part="track">'
            '<div part="bar" style="left: 0; width: {number}%"></div><div part="inner-track">'
            '<div part="thumb-wrapper" style="left: {number}%"><div part="thumb">'
            '<input class="unseen" type="range" {a}></div></div></div></div></div></div></scale-slider></div>'
        ),
        "progress": (
            '<scale-progress-bar><div class="progress-bar"><div class="progress-bar__wrapper">'
            '<div class="progress-bar__outer" {a}>'
            '<div class="progress-bar__inner" style="--progress: {number}%; animation: none"></div></div></div></div>'
            "</scale-progress-bar>"
        ),
        "frame": UNFRAMED,
    },
    "tab-header--selected",
    root='<html data-mode="light">',
    components=[(f"scale-{part}", _PACKAGE, _sheet(part)) for part in _SHADOWED],
    states={"[part='thumb']:focus": "[part='thumb']:has(:focus)"},
)
SCALE_DARK = replace(SCALE, root='<html data-mode="dark">')
