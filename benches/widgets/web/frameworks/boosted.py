"""Boosted, Orange's fork of Bootstrap."""

from dataclasses import replace

from .bootstrap import BOOTSTRAP

BOOSTED = replace(
    BOOTSTRAP,
    stylesheets=[("boosted", "dist/css/boosted.min.css")],
    # Its script marks what the keyboard has focused, and only the switch's ring depends on that mark.
    css=".form-switch .form-check-input:focus { outline: 3px solid #fff; outline-offset: 2px; "
    "box-shadow: 0 0 0 2px #000 } .form-switch .form-check-input:checked:focus { "
    "outline-color: var(--bs-focus-visible-outer-color); box-shadow: 0 0 0 2px var(--bs-focus-visible-inner-color) }",
)
BOOSTED_DARK = replace(
    BOOSTED,
    templates={**BOOSTED.templates, "tabs": '<ul class="nav nav-underline">{inner}</ul>'},
    root='<html data-bs-theme="dark">',
)
