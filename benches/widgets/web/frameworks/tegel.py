"""Tegel, the design system of Scania. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_PACKAGE = "@scania/tegel"
_PARTS = {
    "tds-checkbox": "checkbox/checkbox",
    "tds-radio-button": "radio-button/radio-button",
    "tds-toggle": "toggle/toggle",
    "#buttons": "button/button",
    "tds-text-field": "text-field/text-field",
    "tds-inline-tabs": "tabs/inline-tabs/inline-tabs",
    "tds-inline-tab": "tabs/inline-tabs/inline-tab/inline-tab",
    "tds-folder-tabs": "tabs/folder-tabs/folder-tabs",
    "tds-folder-tab": "tabs/folder-tabs/folder-tab/folder-tab",
}
# Its own font is not free, and a page here falls back as its stylesheet says.
_CSS = """
body { font: 14px Arial, sans-serif; color: var(--color-foreground-text-strong);
  background: var(--color-background-base) }
.toggles:has(tds-toggle) { gap: 12px }
"""


def _tabs(style: str) -> dict[str, str]:
    return {
        "tabs": f'<tds-{style}-tabs><div class="wrapper">{{inner}}</div></tds-{style}-tabs>',
        "tab": (
            f'<tds-{style}-tab><div class="{style}-tab-item {{active}}" {{a}}><slot><button>{{label}}</button></slot>'
            f"</div></tds-{style}-tab>"
        ),
    }


TEGEL = Framework(
    [(_PACKAGE, "dist/tegel/tegel.css")],
    _CSS,
    {
        "checkbox": (
            '<tds-checkbox><div class="tds-checkbox" data-box><input type="checkbox" {a}><label>{label}</label></div>'
            "</tds-checkbox>"
        ),
        "radio": (
            '<tds-radio-button><div class="tds-radio-button" data-box><input class="tds-form-input" type="radio" {a}>'
            "<label>{label}</label></div></tds-radio-button>"
        ),
        "switch": (
            '<tds-toggle><div class="tds-toggle" data-box><input class="lg" type="checkbox" {a}>'
            '<label class="{disabled}">{label}</label></div></tds-toggle>'
        ),
        "button": '<tds-button><button class="{variant} sm {disabled}" {a}>{label}</button></tds-button>',
        **_tabs("folder"),
        "field": (
            '<tds-text-field><div class="form-text-field form-text-field-sm form-text-field-nomin text-field-data">'
            '<div class="text-field-container" data-box><div class="text-field-input-container">'
            '<input class="text-field-input text-field-input-sm" {a}></div></div></div></tds-text-field>'
        ),
        "frame": UNFRAMED,
    },
    "selected",
    root='<body class="scania tds-mode-light">',
    components=[(host, _PACKAGE, f"dist/collection/components/{part}.css") for host, part in _PARTS.items()],
    states={".text-field-focus": ":focus-within"},
)
TEGEL_DARK = replace(
    TEGEL, templates={**TEGEL.templates, **_tabs("inline")}, root='<body class="scania tds-mode-dark">'
)
