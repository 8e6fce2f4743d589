"""Pajamas, the design system of GitLab."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_CSS = "body { font-size: 14px } .toggles { gap: 8px } #form label { margin: 0 }"


def _toggle(kind: str) -> str:
    return (
        f'<div class="gl-form-{kind} custom-control custom-{kind}" data-box>'
        f'<input class="custom-control-input" type="{kind}" {{a}}>'
        '<label class="custom-control-label">{label}</label></div>'
    )


def _button(variant: str) -> str:
    return (
        f'<button class="btn btn-{variant} btn-md gl-button {{disabled}}" {{a}}>'
        '<span class="gl-button-text">{label}</span></button>'
    )


PAJAMAS = Framework(
    [("@gitlab/ui", "dist/index.css"), ("@gitlab/ui", "dist/tailwind.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="gl-toggle-wrapper gl-mb-0 gl-flex gl-toggle-label-inline is-{disabled}" data-box>'
            '<span class="gl-toggle-label gl-shrink-0">{label}</span>'
            '<button class="gl-toggle gl-shrink-0 is-{checked} is-{disabled}" role="switch" aria-checked="{selected}" '
            '{a}><span class="toggle-icon"></span></button></div>'
        ),
        "button": _button("default"),
        "button-on": _button("confirm"),
        "tabs": '<div class="tabs gl-tabs"><ul class="nav gl-tabs-nav">{inner}</ul></div>',
        "tab": '<li class="nav-item"><a class="nav-link gl-tab-nav-item" {a}>{label}</a></li>',
        "tab-on": (
            '<li class="nav-item"><a class="nav-link gl-tab-nav-item gl-tab-nav-item-active active {active}" {a}>'
            "{label}</a></li>"
        ),
        "list": "<nav>{inner}</nav>",
        "item": (
            '<a class="gl-nav-item gl-nav-item-indicator-left {active}" {a}>'
            '<span class="gl-nav-item-label">{label}</span></a>'
        ),
        "dropdown": (
            '<span class="gl-form-select-wrapper"><select class="gl-form-select custom-select" {a}>{inner}</select>'
            "</span>"
        ),
        "field": '<input class="gl-form-input form-control" type="text" {a}>',
        "progress": (
            '<div class="gl-progress-bar progress" {a}>'
            '<div class="gl-progress gl-progress-bar-primary" style="transform: scaleX({number}%)"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "selected",
)
PAJAMAS_DARK = replace(PAJAMAS, root='<html class="gl-dark">')
