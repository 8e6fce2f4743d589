"""Vue Material."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_PACKAGE = "vue-material"
_BASE = (_PACKAGE, "dist/vue-material.min.css")
_THEME = "md-theme-default"
_ARROW = icon("", "0 0 24 24", "M7 10l5 5 5-5z").replace("<svg", '<svg width="24" height="24"')
_CSS = "#form .toggles > * { margin: 5px 0 } #form .md-field { margin: 0 } .md-field input { min-width: 0 }"


def _toggle(name: str, kind: str, before: str = "", after: str = "") -> str:
    return (
        f'<div class="md-{name} {_THEME} md-{{checked}} md-{{disabled}}" data-box><div class="md-{name}-container">'
        f'{before}<div class="md-ripple"><input type="{kind}" {{a}}></div>{after}</div>'
        f'<label class="md-{name}-label">{{label}}</label></div>'
    )


def _button(classes: str, more: str = "") -> str:
    return (
        f'<button class="md-button {_THEME} {classes}" {{a}}>'
        f'<div class="md-ripple"><div class="md-button-content">{{label}}</div></div>{more}</button>'
    )


def _item(state: str) -> str:
    return (
        f'<li class="md-list-item {state} {{active}}" {{a}}>'
        '<button class="md-list-item-button md-list-item-container md-button-clean">'
        '<div class="md-list-item-content md-ripple"><span class="md-list-item-text">{label}</span></div></button></li>'
    )


def _field(inner: str) -> str:
    return f'<div class="md-field {_THEME} md-has-value" data-box>{inner}</div>'


VUE_MATERIAL = Framework(
    [_BASE, (_PACKAGE, "dist/theme/default.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle("switch", "checkbox", '<div class="md-switch-thumb">', "</div>"),
        "button": _button("md-raised md-{primary}"),
        "tabs": (
            f'<div class="md-tabs md-alignment-left {_THEME}">'
            '<div class="md-tabs-navigation md-elevation-0">{inner}</div></div>'
        ),
        "tab": _button("md-tab-nav-button"),
        # A script would measure the chosen tab, and put the indicator there.
        "tab-on": _button(
            "md-tab-nav-button md-active {active}", '<span class="md-tabs-indicator" style="right: 0"></span>'
        ),
        "list": f'<ul class="md-list {_THEME}">{{inner}}</ul>',
        "item": _item(""),
        "item-on": _item("md-selected"),
        "dropdown": _field(
            '<div class="md-menu md-select"><input class="md-input md-select-value" readonly {a} value="{text}">'
            f'<i class="md-icon md-icon-font md-icon-image {_THEME}">{_ARROW}</i></div>'
        ),
        "field": _field('<input class="md-input" type="text" {a}>'),
        "spinbox": _field('<input class="md-input" type="number" {a}>'),
        "progress": (
            f'<div class="md-progress-bar md-determinate {_THEME}" {{a}}>'
            '<div class="md-progress-bar-fill" style="width: {number}%"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "chosen",
    root=f'<html class="{_THEME}">',
    states={".md-focused": ":focus-within"},
)
VUE_MATERIAL_DARK = replace(VUE_MATERIAL, stylesheets=[_BASE, (_PACKAGE, "dist/theme/default-dark.css")])
