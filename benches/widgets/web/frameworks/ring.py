"""Ring UI, from JetBrains."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_TICK = (
    "M10.899 2.05a.6.6 0 0 1 .05.847L4.808 9.8a.6.6 0 0 1-.876.023L1.073 6.92a.6.6 0 0 1 .854-.843l2.41 2.447"
    "L10.053 2.1a.6.6 0 0 1 .847-.05Z"
)
_ARROW = (
    "M11.942 5.808a.625.625 0 0 0-.884 0L8 8.866 4.942 5.808a.625.625 0 1 0-.884.884l3.5 3.5c.244.244.64.244.884 0"
    "l3.5-3.5a.625.625 0 0 0 0-.884Z"
)
_BUTTON = "ring-button-button ring-button-heightM"
_CSS = """
body { font: var(--ring-font-size)/var(--ring-line-height) var(--ring-font-family); color: var(--ring-text-color);
  background: var(--ring-content-background-color) }
"""


def _icon(classes: str, size: int, path: str) -> str:
    glyph = icon("ring-icon-glyph", f"0 0 {size} {size}", path).replace("<svg", f'<svg width="{size}" height="{size}"')
    return f'<span class="ring-icon-icon {classes}">{glyph}</span>'


def _button(classes: str) -> str:
    return f'<button class="{_BUTTON} ring-button-block ring-button-{{disabled}} {classes}" {{a}}>{{label}}</button>'


def _tab(state: str) -> str:
    titles = "".join(
        f'<span class="ring-tabs-{part}">{{label}}</span>'
        for part in ("visible", "hidden", "hiddenBold", "hiddenRegular")
    )
    return (
        f'<button class="ring-link-link ring-tabs-title ring-global-font ring-link-pseudo {state} {{active}}" {{a}}>'
        f'<div class="ring-tabs-container">{titles}</div></button>'
    )


def _item(state: str) -> str:
    return (
        '<div class="ring-list-itemContainer"><button style="padding-left: var(--ring-unit)" '
        f'class="ring-list-item ring-global-resetButton ring-list-action {state} {{active}}" {{a}}>'
        '<div class="ring-list-top"><div class="ring-list-left"></div><span class="ring-list-label">{label}</span>'
        '<div class="ring-list-right"></div></div></button></div>'
    )


RING = Framework(
    [("@jetbrains/ring-ui-built", "components/style.css")],
    _CSS,
    {
        "checkbox": (
            '<label class="ring-checkbox-checkbox" data-box>'
            '<input class="ring-checkbox-input" type="checkbox" data-checked="{selected}" {a}>'
            '<div class="ring-checkbox-cellWrapper"><span class="ring-checkbox-cell">'
            f"{_icon('ring-checkbox-check ring-checkbox-icon', 12, _TICK)}</span></div>"
            '<span class="ring-checkbox-label">{label}</span></label>'
        ),
        "radio": (
            '<label class="ring-radio-radio" data-box><input class="ring-radio-input" type="radio" {a}>'
            '<span class="ring-radio-circle"></span><span class="ring-radio-label">{label}</span></label>'
        ),
        "switch": (
            '<label class="ring-toggle-size16 ring-toggle-toggle ring-toggle-{disabled}" data-box>'
            '<span class="ring-toggle-switchWrapper"><input class="ring-toggle-input" type="checkbox" {a}>'
            '<span class="ring-toggle-switch"></span></span><div class="ring-toggle-label">{label}</div></label>'
        ),
        "button": _button(""),
        "button-on": _button("ring-button-primaryBlock ring-button-flat ring-button-whiteText"),
        "tabs": '<div class="ring-tabs-tabs ring-global-font"><div class="ring-tabs-titles">{inner}</div></div>',
        "tab": _tab(""),
        "tab-on": _tab("ring-tabs-selected"),
        "list": '<div class="ring-list-list"><div class="ring-list-simpleInner">{inner}</div></div>',
        "item": _item(""),
        "item-on": _item("ring-list-hover"),
        "dropdown": (
            '<div class="ring-select-select ring-select-sizeFULL ring-select-buttonMode">'
            '<div class="ring-select-buttonContainer"><button style="padding-right: 25px" '
            f'class="{_BUTTON} ring-select-buttonValue ring-global-ellipsis ring-button-block" {{a}}>{{text}}</button>'
            f'<div class="ring-select-icons"><button class="{_BUTTON} ring-chevron-button-chevronButton '
            'ring-button-inline ring-button-withNormalIcon ring-button-iconOnly">'
            f"{_icon('ring-button-icon ring-chevron-button-chevronIcon', 16, _ARROW)}</button></div></div></div>"
        ),
        "field": (
            '<div class="ring-input-outerContainer ring-input-sizeFULL ring-input-heightM">'
            '<div class="ring-input-container"><input class="ring-input-input" {a}></div></div>'
        ),
        "slider": (
            '<div class="ring-slider-slider" aria-valuenow="{number}" {a}>'
            '<div class="ring-slider-rail ring-slider-rounded"></div>'
            '<div class="ring-slider-track ring-slider-rounded" style="left: 0; width: {number}%"></div>'
            '<div class="ring-slider-thumb ring-global-resetButton" style="left: {number}%"></div></div>'
        ),
        "progress": (
            '<div class="ring-progress-bar-progressBar ring-progress-bar-staticLineColor" {a}>'
            '<div class="ring-progress-bar-line" style="width: {number}%"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "chosen",
)
RING_DARK = replace(RING, root='<html class="ring-ui-theme-dark">')
