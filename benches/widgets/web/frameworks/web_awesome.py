"""Web Awesome 3. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_PACKAGE = "@awesome.me/webawesome"
_SHEETS = [
    "layers",
    *(f"color/variants/{variant}" for variant in ("brand", "neutral")),
    "color/palettes/base",
    "color/palettes/default",
    "themes/default",
]
_CHUNKS = [
    ("#form", "AOKMSJXD"),
    ("wa-checkbox", "4Q6SVTOQ"),
    ("wa-radio", "BELHQIBT"),
    ("wa-switch", "DWWFIQKG"),
    ("wa-button", "XNTP7DEQ"),
    ("wa-button", "FXSW5TAK"),
    ("wa-tab-group", "NMA53WZH"),
    ("wa-tab", "R2GHHEHL"),
    ("wa-input", "2BWTNB33"),
    ("wa-select", "UBRX6U4K"),
    ("wa-slider", "WKHSZB7X"),
    ("wa-progress-bar", "VTVNMJUY"),
]
_CSS = """
body {
  font-family: var(--wa-font-family-body); color: var(--wa-color-text-normal);
  background: var(--wa-color-surface-default)
}
.toggles { gap: 10px } #form wa-radio { margin: 0 } wa-radio input { position: absolute; opacity: 0 }
wa-input, wa-select, wa-slider { display: block } wa-slider { padding: 7px 11px }
"""


def _icon(part: str, path: str) -> str:
    return (
        f'<svg part="{part}" viewBox="0 0 448 512" width="1.25em" height="1em"><path fill="none" stroke="currentColor" '
        f'stroke-width="64" stroke-linecap="round" stroke-linejoin="round" d="{path}"/></svg>'
    )


def _button(variant: str, appearance: str) -> str:
    return (
        f'<wa-button variant="{variant}" appearance="{appearance}" {{disabled}}>'
        '<button class="button has-label {disabled}" {a}><slot class="label">{label}</slot></button></wa-button>'
    )


WEB_AWESOME = Framework(
    [(_PACKAGE, f"dist/styles/{sheet}.css") for sheet in _SHEETS],
    _CSS,
    {
        "checkbox": (
            '<wa-checkbox data-box><label part="base checkbox"><span part="control"><input type="checkbox" {a}>'
            f"{_icon('icon', 'M32 320l128 128L416 96')}</span>"
            '<slot part="label">{label}</slot></label></wa-checkbox>'
        ),
        "radio": (
            '<wa-radio appearance="default" data-box><input type="radio" {a}><span class="control">'
            '<svg class="checked-icon" viewBox="0 0 16 16"><circle cx="8" cy="8" r="8"/></svg></span>'
            '<slot part="label" class="label">{label}</slot></wa-radio>'
        ),
        "switch": (
            '<wa-switch data-box><label class="{checked} {disabled}"><input class="input" type="checkbox" {a}>'
            '<span part="control" class="switch"><span class="thumb"></span></span>'
            '<slot part="label" class="label">{label}</slot></label></wa-switch>'
        ),
        "button": _button("neutral", "accent"),
        "button-on": _button("brand", "accent"),
        "tabs": (
            '<wa-tab-group><div class="tab-group tab-group-top"><div class="tabs"><slot>{inner}</slot></div></div>'
            "</wa-tab-group>"
        ),
        "tab": '<wa-tab {active}><div class="tab {active}" {a}>{label}</div></wa-tab>',
        "dropdown": (
            '<wa-select appearance="outlined"><div class="select enabled"><div part="combobox" class="combobox" '
            'data-box><input class="display-input" readonly value="{text}" {a}><slot class="expand-icon">'
            f"{_icon('svg', 'M32 192l192 192 192-192')}</slot></div></div></wa-select>"
        ),
        "field": (
            '<wa-input appearance="outlined"><div class="text-field" data-box><input class="control" {a}></div>'
            "</wa-input>"
        ),
        "slider": (
            '<div data-box><wa-slider><div id="slider" class="horizontal" aria-valuenow="{number}" {a}><div id="track">'
            '<div id="indicator" style="--start: 0%; --end: {number}%"></div>'
            '<span id="thumb" style="--position: {number}%"></span></div></div></wa-slider></div>'
        ),
        "progress": (
            '<wa-progress-bar style="--percentage: {number}%"><div class="progress-bar" {a}>'
            '<div class="indicator"></div></div></wa-progress-bar>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    components=[(host, _PACKAGE, f"dist/chunks/chunk.{chunk}.js") for host, chunk in _CHUNKS],
    states={
        ":state(checked)": ":has(:checked)",
        ":state(disabled)": ":has(:disabled)",
        ":scope:is(:focus-visible)": ":scope:has(:focus-visible)",
    },
)
WEB_AWESOME_DARK = replace(
    WEB_AWESOME,
    templates={**WEB_AWESOME.templates, "button": _button("neutral", "outlined")},
    root='<html class="wa-dark">',
)
