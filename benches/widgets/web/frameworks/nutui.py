"""NutUI, from JD.com."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_DISC = "M0 512a512 512 0 1 0 1024 0A512 512 0 1 0 0 512z"
_RING = f"{_DISC}M85 512a427 427 0 1 0 854 0A427 427 0 1 0 85 512z"
_TARGET = f"{_DISC}M228 512a284 284 0 1 0 568 0a284 284 0 1 0-568 0zM384 512a128 128 0 1 0 256 0a128 128 0 1 0-256 0z"
_TICK = (
    f"{_DISC}M794 370C779 381 600 501 472 691c-11 9-51 40-91-6-40-51-63-99-142-142-11-14-43-60 17-60 46 0 91 12 162 74"
    " 6 6 14 6 17 0C469 518 609 367 768 319c0 0 20-3 31 14 6 11 12 23-5 37z"
)
_CSS = """
body { font: 14px sans-serif } .toggles { gap: 14px } .nut-icon { width: 16px; height: 16px; flex: none }
.toggles input { position: absolute; opacity: 0 } .switch { display: flex; align-items: center; gap: 10px }
.nut-theme-dark { background: var(--nut-dark-background, #131313); color: white }
#form .nut-input { padding-inline: 8px }
/* The bundle's rules for light tabs outrank these of its dark theme. */
#form.nut-theme-dark .nut-tabs__titles-item { color: var(--nut-dark-color-gray, var(--nut-text-color, #808080)) }
#form.nut-theme-dark .nut-tabs__titles-item.active { color: white }
"""


def _toggle(kind: str, path: str, state: str) -> str:
    mark = icon(f"nut-icon nut-{kind}__icon{state}", "0 0 1024 1024", path)
    return (
        f'<div class="nut-{kind} nut-{kind}--round" data-box><input type="{kind}" {{a}}>{mark}'
        f'<div class="nut-{kind}__label nut-{kind}__label--{{disabled}}">{{label}}</div></div>'
    )


def _switch(state: str) -> str:
    return (
        '<div class="switch" data-box><input type="checkbox" {a}>'
        f'<div class="nut-switch nut-switch-base nut-switch-{state} nut-switch-{{disabled}}">'
        '<div class="nut-switch-button"></div></div>{label}</div>'
    )


def _button(variant: str) -> str:
    return (
        f'<button class="nut-button nut-button--{variant} nut-button--normal nut-button--round '
        'nut-button--{disabled}" {a}><div class="nut-button__wrap">{label}</div></button>'
    )


def _restyle(_: str, css: str) -> str:
    """Its script gives a disabled icon this class in place of any other."""
    for kind in ("checkbox", "radio"):
        css = css.replace(f".nut-{kind}__icon--disable", f".nut-{kind} :disabled + .nut-icon")
    return css


NUTUI = Framework(
    [("@nutui/nutui", "dist/style.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", _RING, "--unchecked"),
        "checkbox-on": _toggle("checkbox", _TICK, ""),
        "radio": _toggle("radio", _RING, "--unchecked"),
        "radio-on": _toggle("radio", _TARGET, ""),
        "switch": _switch("close"),
        "switch-on": _switch("open"),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": '<div class="nut-tabs horizontal"><div class="nut-tabs__titles line normal">{inner}</div></div>',
        "tab": (
            '<div class="nut-tabs__titles-item {active}" {a}><div class="nut-tabs__titles-item__line"></div>'
            '<div class="nut-tabs__titles-item__text">{label}</div></div>'
        ),
        "field": (
            '<div class="nut-input nut-input--border" data-box><div class="nut-input-value">'
            '<div class="nut-input-inner"><div class="nut-input-box"><input class="input-text" {a}></div></div>'
            "</div></div>"
        ),
        "progress": (
            '<div class="nut-progress"><div class="nut-progress-outer nut-progress-base" {a}>'
            '<div class="nut-progress-inner" style="width: {number}%"></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    restyle=_restyle,
)
NUTUI_DARK = replace(NUTUI, ground='class="nut-theme-dark"')
