"""Ionic 8, as on iOS and as on Android. Each component's own markup, without the shadow root around it."""

from pathlib import PurePosixPath

from .markup import UNFRAMED, Framework, scoped

_PARTS = ("checkbox", "radio", "toggle", "button", "segment", "segment-button", "label", "item", "input", "select")
_TICKS = {"ios": "M5.9 12.5l3.8 3.8 8.8-8.8", "md": "M1.73 12.91 8.1 19.28 22.79 4.59"}
_ARROWS = {
    "ios": (
        '<path fill="none" stroke="currentColor" stroke-width="48" stroke-linecap="round" stroke-linejoin="round" '
        'd="M136 208l120-104 120 104M136 304l120 104 120-104"/>'
    ),
    "md": '<path fill="currentColor" d="M64 144l192 224 192-224z"/>',
}
_CSS = """
body { font-family: var(--ion-font-family) } .toggles { gap: 14px } .upright > div { gap: 16px; padding-block: 8px }
#form .toggles input { display: block; position: absolute; opacity: 0 } #form .toggles > * { width: auto }
"""


def _restyle(path: str, css: str) -> str:
    """Its script marks the focus with classes."""
    if "collection" not in path:
        return css
    for marker in (".ion-focused", ".has-focus"):
        css = css.replace(marker, ":has(:focus-visible)")
    return scoped(f"ion-{PurePosixPath(path).parent.name}", css)


def _toggle(name: str, kind: str, control: str) -> str:
    return (
        f'<ion-{name} class="{name}-{{checked}} {name}-{{disabled}} {name}-label-placement-end {name}-ltr" data-box>'
        f'<label class="{name}-wrapper"><input type="{kind}" {{a}}><div class="label-text-wrapper">{{label}}</div>'
        f'<div class="native-wrapper">{control}</div></label></ion-{name}>'
    )


def _button(fill: str) -> str:
    return (
        f'<ion-button class="button button-{fill} button-{{disabled}}"><button class="button-native" {{a}}>'
        '<span class="button-inner">{label}</span></button></ion-button>'
    )


def _item(control: str) -> str:
    return (
        '<ion-item class="item item-lines-default" data-box><div class="item-native"><div class="item-inner">'
        f'<div class="input-wrapper">{control}</div></div></div></ion-item>'
    )


_RADIO = _toggle("radio", "radio", '<div class="radio-icon"><div class="radio-inner"></div></div>')


def _ionic(mode: str, *palette: str) -> Framework:
    parts = [f"dist/collection/components/{part}/{part}.{mode}.css" for part in (*_PARTS, "progress-bar", "range")]
    return Framework(
        [
            ("@ionic/core", path)
            for path in ("css/core.css", "css/normalize.css", "css/typography.css", *palette, *parts)
        ],
        _CSS,
        {
            "checkbox": _toggle(
                "checkbox",
                "checkbox",
                f'<svg class="checkbox-icon" viewBox="0 0 24 24"><path d="{_TICKS[mode]}"/></svg>',
            ),
            **({"radio": _RADIO} if mode == "md" else {}),  # On iOS nothing is drawn for one that is off.
            "switch": _toggle(
                "toggle",
                "checkbox",
                '<div class="toggle-icon"><div class="toggle-icon-wrapper"><div class="toggle-inner"></div></div>'
                "</div>",
            ),
            "button": _button("outline"),
            "button-on": _button("solid"),
            "tabs": "<ion-segment>{inner}</ion-segment>",
            "tab": (
                '<ion-segment-button class="in-segment segment-button-has-label segment-button-has-label-only '
                'segment-button-layout-icon-top {active}" {a}><button class="button-native"><span class="button-inner">'
                '<ion-label>{label}</ion-label></span></button><div class="segment-button-indicator">'
                '<div class="segment-button-indicator-background"></div></div></ion-segment-button>'
            ),
            "dropdown": _item(
                '<ion-select class="in-item has-value select-ltr select-label-placement-start '
                'select-justify-space-between"><label class="select-wrapper"><div class="select-wrapper-inner">'
                '<div class="native-wrapper">'
                '<div class="select-text" {a}>{text}</div></div>'
                f'<svg class="select-icon" viewBox="0 0 512 512">{_ARROWS[mode]}</svg></div></label></ion-select>'
            ),
            "field": _item(
                '<ion-input class="in-item has-value input-label-placement-start"><label class="input-wrapper">'
                '<div class="native-wrapper"><input class="native-input" {a}></div></label></ion-input>'
            ),
            "slider": (
                '<div><ion-range class="range-label-placement-start" aria-valuenow="{number}" {a}>'
                '<label class="range-wrapper">'
                '<div class="native-wrapper"><div class="range-slider"><div class="range-bar-container">'
                '<div class="range-bar"></div><div class="range-bar range-bar-active" '
                'style="left: 0; right: calc(100% - {number}%)"></div></div>'
                '<div class="range-knob-handle" style="left: {number}%"><div class="range-knob"></div></div>'
                "</div></div></label></ion-range></div>"
            ),
            "progress": (
                '<ion-progress-bar class="progress-bar-determinate progress-bar-solid" {a}>'
                '<div class="progress" style="transform: scaleX({number}%)"></div><div class="progress-buffer-bar">'
                "</div>"
                "</ion-progress-bar>"
            ),
            "frame": UNFRAMED,
        },
        "segment-button-checked",
        root=f'<html class="{mode}">',
        restyle=_restyle,
    )


IONIC, IONIC_DARK = _ionic("ios"), _ionic("md", "css/palettes/dark.always.css")
