"""Infor Design System, Enterprise."""

from .markup import UNFRAMED, Framework, icon

_ARROW = icon("icon", "0 0 18 18", "M4 6.5h10L9 12z")
_CSS = """
html, body { height: auto; overflow: visible } #form .field, #form .dropdown-wrapper, #form .rows > * { margin: 0 }
#form .dropdown, #form .dropdown-wrapper { width: 100% } .toggles { gap: 10px }
#form .icon { fill: currentColor } #form .tab-list-container { margin-bottom: 0 } #form .tab { position: relative }
#form .animated-bar { top: auto; width: 100% } .tab:not(.is-selected) .animated-bar { display: none }
"""
_TEMPLATES = {
    "checkbox": (
        '<div class="field" data-box><input class="checkbox" type="checkbox" {a}>'
        '<label class="checkbox-label">{label}</label></div>'
    ),
    "radio": '<div data-box><input class="radio" type="radio" {a}><label class="radio-label">{label}</label></div>',
    "switch": (
        '<div class="switch field" data-box><input class="switch" type="checkbox" {a}><label>{label}</label></div>'
    ),
    "button": '<button class="btn-{variant}" {a}><span>{label}</span></button>',
    "tabs": (
        '<div class="tab-container horizontal"><div class="tab-list-container"><ul class="tab-list">{inner}</ul>'
        "</div></div>"
    ),
    "tab": '<li class="tab {active}" {a}><a>{label}</a><div class="animated-bar visible"></div></li>',
    "list": '<div class="listview is-selectable"><ul>{inner}</ul></div>',
    "item": '<li class="{active}" {a}><p>{label}</p></li>',
    "dropdown": f'<div class="dropdown-wrapper"><div class="dropdown" {{a}}><span>{{text}}</span></div>{_ARROW}</div>',
    "field": '<input type="text" {a}>',
    "frame": UNFRAMED,
}


def _mode(mode: str) -> Framework:
    stylesheets = [("ids-enterprise", f"dist/css/theme-new-{mode}.min.css")]
    return Framework(stylesheets, _CSS, _TEMPLATES, "is-selected", root=f'<html class="theme-new-{mode}">')


INFOR = _mode("light")
INFOR_DARK = _mode("dark")
