"""Designsystemet, from the Norwegian Digitalisation Agency."""

from dataclasses import replace

from .markup import Framework


def _toggle(attributes: str) -> str:
    return (
        f'<div class="ds-field" data-box><input class="ds-input" {attributes} {{a}}>'
        '<label class="ds-label" data-weight="regular">{label}</label></div>'
    )


DIGDIR = Framework(
    [("@digdir/designsystemet-css", path) for path in ("dist/theme/designsystemet.css", "dist/src/index.css")],
    "body { font-family: Inter, sans-serif } .toggles { gap: 12px }",
    {
        "checkbox": _toggle('type="checkbox"'),
        "radio": _toggle('type="radio"'),
        "switch": _toggle('type="checkbox" role="switch"'),
        "button": '<button class="ds-button" data-variant="{variant}" {a}>{label}</button>',
        "tabs": '<div class="ds-tabs"><div role="tablist">{inner}</div></div>',
        "tab": '<button class="{active}" role="tab" aria-selected="{selected}" {a}>{label}</button>',
        "dropdown": '<select class="ds-input" {a}>{inner}</select>',
        "field": '<input class="ds-input" type="text" {a}>',
        "frame": '<div class="ds-card" data-color="neutral"><div data-color="accent"><div class="heading">{label}</div>'
        "{inner}</div></div>",
    },
    "chosen",
    root='<html data-color-scheme="light"><body data-size="sm">',
)
DIGDIR_DARK = replace(
    DIGDIR,
    templates={
        **DIGDIR.templates,
        "tabs": '<div class="ds-toggle-group" data-variant="primary">{inner}</div>',
        "tab": (
            '<button class="ds-button {active}" data-variant="tertiary" aria-checked="{selected}" {a}>{label}</button>'
        ),
    },
    root='<html data-color-scheme="dark"><body data-size="sm">',
)
