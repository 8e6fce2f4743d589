"""Topcoat."""

from dataclasses import replace

from .markup import UNFRAMED, Framework


def _toggle(name: str, kind: str) -> str:
    return (
        f'<label class="topcoat-{name}" data-box><input type="{kind}" {{a}}>'
        f'<div class="topcoat-{name}__checkmark"></div> {{label}}</label>'
    )


TOPCOAT = Framework(
    [("topcoat", "css/topcoat-desktop-light.css")],
    "body { font-size: 13px } .toggles { gap: 10px } .switched { display: flex; gap: 10px; align-items: center }",
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio-button", "radio"),
        "switch": (
            '<div class="switched"><label class="topcoat-switch" data-box>'
            '<input class="topcoat-switch__input" type="checkbox" {a}><div class="topcoat-switch__toggle"></div>'
            "</label>{label}</div>"
        ),
        "button": '<button class="topcoat-button" {a}>{label}</button>',
        "button-on": '<button class="topcoat-button--cta" {a}>{label}</button>',
        "tabs": '<div><div class="topcoat-tab-bar">{inner}</div></div>',
        "tab": (
            '<label class="topcoat-tab-bar__item" data-box><input type="radio" name="tab" {checked} {a}>'
            '<button class="topcoat-tab-bar__button">{label}</button></label>'
        ),
        "field": '<input class="topcoat-text-input" {a}>',
        "slider": '<input class="topcoat-range" type="range" {a}>',
        "frame": UNFRAMED,
    },
    "checked",
)
TOPCOAT_DARK = replace(
    TOPCOAT,
    stylesheets=[("topcoat", "css/topcoat-desktop-dark.css")],
    ground='style="color: #c6c8c8"',  # That of its controls' text, since the theme leaves the page's text black.
)
