"""jQuery Mobile, in its two swatches."""

from .markup import Framework

_BUTTON = "ui-btn ui-corner-all ui-shadow"


def _toggle(kind: str, state: str) -> str:
    return (
        f'<div class="ui-{kind} ui-state-{{disabled}}" data-box>'
        f'<label class="ui-btn ui-corner-all ui-btn-inherit ui-btn-icon-left ui-{kind}-{state}">{{label}}</label>'
        f'<input type="{kind}" {{a}}></div>'
    )


def _switch(classes: str) -> str:
    return (
        '<div class="labelled" data-box>'
        f'<div class="ui-flipswitch ui-shadow-inset ui-bar-inherit ui-corner-all ui-state-{{disabled}} {classes}">'
        '<a class="ui-flipswitch-on ui-btn ui-shadow ui-btn-inherit">On</a><span class="ui-flipswitch-off">Off</span>'
        '<input class="ui-flipswitch-input" type="checkbox" {a}></div>{label}</div>'
    )


def _swatch(letter: str, glow: str) -> Framework:
    css = f"""
.toggles {{ justify-items: stretch }} #form .toggles > div, #buttons .ui-btn {{ margin: 0 }}
.labelled {{ display: flex; align-items: center; gap: 10px }} .ui-flipswitch {{ flex: none }}
#form label:has(+ :focus), #form div.ui-btn:has(:focus), #form .ui-input-text:has(:focus),
#form .ui-flipswitch:has(:focus) .ui-btn {{ box-shadow: 0 0 12px {glow} }}
"""
    templates = {
        "checkbox": _toggle("checkbox", "off"),
        "checkbox-on": _toggle("checkbox", "on"),
        "radio": _toggle("radio", "off"),
        "radio-on": _toggle("radio", "on"),
        "switch": _switch(""),
        "switch-on": _switch("ui-flipswitch-active"),
        "button": f'<button class="{_BUTTON} ui-btn-inline" {{a}}>{{label}}</button>',
        "tabs": '<div class="ui-navbar"><ul style="display: flex">{inner}</ul></div>',
        "tab": '<li style="flex: 1"><a class="ui-btn {active}" {a}>{label}</a></li>',
        "list": '<ul class="ui-listview ui-listview-inset ui-corner-all ui-shadow">{inner}</ul>',
        "item": '<li><a class="ui-btn {active}" {a}>{label}</a></li>',
        "dropdown": (
            f'<div class="ui-select"><div class="{_BUTTON} ui-icon-carat-d ui-btn-icon-right" data-box>'
            "<span>{text}</span><select {a}>{inner}</select></div></div>"
        ),
        "field": '<div class="ui-input-text ui-body-inherit ui-corner-all ui-shadow-inset" data-box><input {a}></div>',
        "frame": f'<div class="ui-body ui-body-{letter} ui-corner-all"><h4>{{label}}</h4>{{inner}}</div>',
    }
    stylesheets = [("jquery-mobile", "dist/jquery.mobile.inline-svg.min.css")]
    return Framework(stylesheets, css, templates, "ui-btn-active", f'class="ui-page-theme-{letter}"')


JQUERY_MOBILE = _swatch("a", "#38c")
JQUERY_MOBILE_DARK = _swatch("b", "#2ad")
