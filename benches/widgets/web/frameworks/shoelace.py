"""Shoelace 2. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_PACKAGE = "@shoelace-style/shoelace"
_CHUNKS = {
    "#form": "TUVJKY7S",
    "sl-checkbox": "R3NF57O3",
    "sl-radio": "FKMWLPHV",
    "sl-switch": "EU44RQUN",
    "sl-button": "MAQXLKQ7",
    "sl-tab-group": "XJU7WU2G",
    "sl-tab": "CNMNUZLG",
    "sl-input": "GGT72J62",
    "sl-select": "XNOUITPX",
    "sl-range": "5D6IT2SR",
    "sl-progress-bar": "GXC456DW",
}
_LINE = '<path fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
_TICK = f'<svg class="checkbox__checked-icon" viewBox="0 0 16 16">{_LINE} d="M3.43 9.14l3.43 3.43 5.71-9.14"/></svg>'
_DOT = '<svg class="radio__checked-icon" viewBox="0 0 16 16"><circle cx="8" cy="8" r="3.43" fill="currentColor"/></svg>'
_CSS = """
body { font-family: var(--sl-font-sans); color: var(--sl-color-neutral-900); background: var(--sl-color-neutral-0) }
.toggles { gap: 10px } sl-radio input { position: absolute; opacity: 0 }
sl-tab { position: relative } sl-tab .tab-group__indicator { width: 100% }
"""


def _toggle(name: str, kind: str, mark: str) -> str:
    return (
        f'<sl-{name} size="medium" data-box>'
        f'<label class="{name} {name}--medium {name}--{{checked}} {name}--{{disabled}}">'
        f'<input class="{name}__input" type="{kind}" {{a}}><span class="{name}__control">{mark}</span>'
        f'<div class="{name}__label">{{label}}</div></label></sl-{name}>'
    )


def _button(variant: str) -> str:
    return (
        f'<sl-button><button class="button button--{variant} button--medium button--standard button--has-label '
        'button--{disabled}" {a}><slot class="button__label">{label}</slot></button></sl-button>'
    )


def _tab(indicator: str) -> str:
    return f'<sl-tab><div class="tab {{active}}" {{a}}>{{label}}</div>{indicator}</sl-tab>'


SHOELACE = Framework(
    [(_PACKAGE, "dist/themes/light.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox", ""),
        "checkbox-on": _toggle("checkbox", "checkbox", _TICK),
        "radio": _toggle("radio", "radio", ""),
        "radio-on": _toggle("radio", "radio", _DOT),
        "switch": _toggle("switch", "checkbox", '<span class="switch__thumb"></span>'),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": (
            '<sl-tab-group><div class="tab-group tab-group--top"><div class="tab-group__tabs">{inner}</div></div>'
            "</sl-tab-group>"
        ),
        "tab": _tab(""),
        "tab-on": _tab('<div class="tab-group__indicator"></div>'),
        "dropdown": (
            '<sl-select><div class="select select--standard select--medium"><div class="select__combobox" data-box>'
            '<input class="select__display-input" readonly value="{text}" {a}><slot class="select__expand-icon">'
            f'<svg viewBox="0 0 16 16" width="1em" height="1em">{_LINE} d="M2 5l6 6 6-6"/></svg></slot></div></div>'
            "</sl-select>"
        ),
        "field": (
            '<sl-input><div class="input input--medium input--standard" data-box><input class="input__control" {a}>'
            "</div></sl-input>"
        ),
        "slider": (
            '<div data-box><sl-range><div class="range"><input class="range__control" type="range" {a}></div>'
            "</sl-range></div>"
        ),
        "progress": (
            '<sl-progress-bar><div class="progress-bar" {a}>'
            '<div class="progress-bar__indicator" style="width: {number}%"></div></div></sl-progress-bar>'
        ),
        "frame": UNFRAMED,
    },
    "tab--active",
    components=[(host, _PACKAGE, f"dist/chunks/chunk.{chunk}.js") for host, chunk in _CHUNKS.items()],
    states={
        ".input--focused": ":focus-within",
        ".select--focused": ":focus-within",
        ":scope:is(:focus-visible) .radio__control": ":focus-visible + .radio__control",
    },
)
SHOELACE_DARK = replace(SHOELACE, stylesheets=[(_PACKAGE, "dist/themes/dark.css")], root='<html class="sl-theme-dark">')
