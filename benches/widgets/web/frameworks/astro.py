"""Astro UXDS, for mission control. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_PARTS = [f"rux-{part}/rux-{part}" for part in ("checkbox", "radio", "switch", "button", "input", "select")]
_TICK = '<path fill="var(--_checkbox-checkmark-color-fill)" d="M14.9 4.8 8 14.6l-4.9-3.4 1.1-1.6 3.3 2.2 5.8-8.1z"/>'
_CSS = """
.toggles { gap: 10px } #form label { margin-bottom: 0 } .tabs { display: flex; font-size: 1.25rem }
#form .rux-tab { padding-block: 1rem } #form .rux-button { width: auto } #form .rux-input { order: 0 }
#form .rux-input:has(:focus) { border-color: var(--input-focus-border-color) }
"""


def _checkbox(mark: str) -> str:
    return (
        '<label class="rux-checkbox rux-checkbox--{disabled}" data-box>'
        '<input class="rux-checkbox__input" type="checkbox" {a}><div class="rux-checkbox__control">'
        '<svg width="18" height="18"><rect x=".5" y=".5" width="17" height="17" rx="1.5" '
        f'fill="var(--_checkbox-color-background)" stroke="var(--_checkbox-color-border)"/>{mark}</svg></div>'
        '<div class="rux-checkbox__label">{label}</div></label>'
    )


ASTRO_DARK = Framework(
    [
        ("@astrouxds/astro-web-components", "dist/astro-web-components/astro-web-components.css"),
        *(
            ("@astrouxds/astro-web-components", f"dist/collection/components/{part}.css")
            for part in (*_PARTS, "rux-tabs/rux-tab/rux-tab")
        ),
    ],
    _CSS,
    {
        "checkbox": _checkbox(""),
        "checkbox-on": _checkbox(_TICK),
        "radio": '<div class="rux-radio" data-box><input type="radio" {a}><label>{label}</label></div>',
        "switch": (
            '<div class="rux-switch" data-box><input class="rux-switch__input" type="checkbox" {a}>'
            '<label class="rux-switch__button"><span class="rux-switch__label">{label}</span></label></div>'
        ),
        "button": '<button class="rux-button rux-button--default rux-button--secondary" {a}>{label}</button>',
        "button-on": '<button class="rux-button rux-button--default" {a}>{label}</button>',
        "tabs": '<div class="tabs">{inner}</div>',
        "tab": '<div class="rux-tab {active}" {a}>{label}</div>',
        "dropdown": '<select class="rux-select rux-select--medium" {a}>{inner}</select>',
        "field": '<div class="rux-input rux-input--medium" data-box><input class="native-input" {a}></div>',
        "frame": UNFRAMED,
    },
    "rux-tab--selected",
    is_shadowed=True,
)
ASTRO = replace(ASTRO_DARK, root='<body class="light-theme">')
