"""Atlassian's AUI."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_CSS = """
body { background: var(--ds-surface) } #form .checkbox, #form .radio { margin: 0 }
#form .text, #form .select { max-width: none } .switch { display: flex; align-items: center; gap: 4px }
"""


def _toggle(kind: str) -> str:
    return (
        f'<div class="{kind}" data-box><input class="{kind}" type="{kind}" {{a}}><span class="aui-form-glyph"></span>'
        "<label>{label}</label></div>"
    )


def _root(mode: str) -> str:
    """Its controls are styled only within a form."""
    return f'<html data-color-mode="{mode}" data-theme="light:light dark:dark"><body><form class="aui">'


AUI = Framework(
    [("@atlassian/aui", "dist/aui/aui-prototyping.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="switch" data-box><aui-toggle {disabled}><input class="aui-toggle-input" type="checkbox" {a}>'
            '<span class="aui-toggle-view"><span class="aui-toggle-tick aui-icon aui-icon-small aui-iconfont-success">'
            '</span><span class="aui-toggle-cross aui-icon aui-icon-small aui-iconfont-close-dialog"></span></span>'
            "</aui-toggle><label>{label}</label></div>"
        ),
        "button": '<button class="aui-button aui-button-{primary}" {a}>{label}</button>',
        "tabs": '<div class="aui-tabs horizontal-tabs"><ul class="tabs-menu">{inner}</ul></div>',
        "tab": '<li class="menu-item {active}" {a}><a>{label}</a></li>',
        "list": (
            '<nav class="aui-navgroup aui-navgroup-vertical"><div class="aui-navgroup-inner"><ul class="aui-nav">'
            "{inner}</ul></div></nav>"
        ),
        "item": "<li {a}><a>{label}</a></li>",
        "item-on": '<li class="aui-nav-selected {active}" {a}><a>{label}</a></li>',
        "dropdown": '<select class="select" {a}>{inner}</select>',
        "field": '<input class="text" type="text" {a}>',
        "progress": (
            '<div class="aui-progress-indicator aui-progress-indicator-static" data-value {a}>'
            '<span class="aui-progress-indicator-value" style="width: {number}%"></span></div>'
        ),
        "frame": UNFRAMED,
    },
    "active-tab",
    root=_root("light"),
    fonts=[("Adgs Icons", "@atlassian/aui", "dist/aui/fonts/adgs-icons.woff")],
)
AUI_DARK = replace(AUI, root=_root("dark"))
