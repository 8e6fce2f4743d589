"""jQuery UI in its base theme. A toggle is a button with a mark in it, and a field is the browser's own."""

from .markup import PLAIN, Framework, icon

# The theme's icons are in a file that a page without an address cannot load.
_TICK = icon("mark", "0 0 16 16", "M3 9l1.8-1.8 2 2L11.5 3l2 1.5L7 13z")
_ARROW = icon("mark", "0 0 16 16", "M4 6h8l-4 4.5z")
_CSS = """
body { font: 14px Arial, sans-serif; color: #333 } fieldset { min-width: 0 }
#form .ui-icon { background-image: none; text-indent: 0 } .mark { display: block; color: #777620 }
#form .ui-selectmenu-button { width: 100%; box-sizing: border-box } .ui-selectmenu-icon .mark { color: #777 }
.ui-tabs.ui-widget.ui-widget-content { border: 0; padding: 0 }
.ui-checkboxradio:focus + label { box-shadow: 0 0 3px 1px #5e9ed6 }
.ui-checkboxradio:focus + label:not(.ui-state-active) { border-color: #ccc; background: #ededed; color: #2b2b2b }
"""


def _toggle(kind: str, state: str = "", mark: str = "ui-icon-blank", inner: str = "") -> str:
    return (
        f'<div data-box><input class="ui-checkboxradio ui-helper-hidden-accessible" type="{kind}" {{a}}>'
        f'<label class="ui-checkboxradio-label ui-checkboxradio-{kind}-label ui-corner-all ui-button ui-widget {state} '
        f'ui-state-{{disabled}}"><span class="ui-checkboxradio-icon ui-corner-all ui-icon ui-icon-background {mark}">'
        f'{inner}</span><span class="ui-checkboxradio-icon-space"> </span>{{label}}</label></div>'
    )


_ON = "ui-checkboxradio-checked ui-state-active"

JQUERY_UI = Framework(
    [("jquery-ui", "dist/themes/base/jquery-ui.min.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "checkbox-on": _toggle("checkbox", _ON, "ui-icon-check ui-state-checked", _TICK),
        "radio": _toggle("radio"),
        "radio-on": _toggle("radio", _ON),
        "button": '<button class="ui-button ui-corner-all ui-widget ui-state-{disabled}" {a}>{label}</button>',
        "tabs": (
            '<div class="ui-tabs ui-widget ui-widget-content">'
            '<ul class="ui-tabs-nav ui-corner-all ui-helper-reset ui-helper-clearfix ui-widget-header">{inner}</ul>'
            "</div>"
        ),
        "tab": (
            '<li class="ui-tabs-tab ui-corner-top ui-state-default {active}" {a}>'
            '<a class="ui-tabs-anchor" href="#tab">{label}</a></li>'
        ),
        "list": '<ul class="ui-menu ui-widget ui-widget-content">{inner}</ul>',
        "item": '<li class="ui-menu-item"><div class="ui-menu-item-wrapper {active}" {a}>{label}</div></li>',
        "dropdown": (
            '<button class="ui-selectmenu-button ui-button ui-widget ui-corner-all" {a}>'
            f'<span class="ui-selectmenu-icon ui-icon">{_ARROW}</span>'
            '<span class="ui-selectmenu-text">{text}</span></button>'
        ),
        "field": PLAIN["field"],
        "frame": PLAIN["frame"],
    },
    "ui-tabs-active ui-state-active",
)
