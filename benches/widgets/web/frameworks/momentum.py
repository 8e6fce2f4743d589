"""Momentum UI, the design system of Webex."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

_CSS = """
body { background: #fff } body.md--dark { background: #121212; color: #fff } .toggles { gap: 10px }
#form :is(.md-input-container, .md-input__wrapper, .progress) { margin-bottom: 0 }
#form .md-slider { display: block; margin: 10px 0 } #form .md-button { margin: 0 }
"""


def _toggle(name: str, kind: str, label: str = "<span>{label}</span>") -> str:
    return (
        f'<div class="md-input-container md-{name}" data-box>'
        f'<input class="md-input md-{name}__input" type="{kind}" {{a}}>'
        f'<label class="md-{name}__label">{label}</label></div>'
    )


def _button(classes: str, content: str = "{label}") -> str:
    return (
        f'<button class="md-button md-button--36 {classes}" {{a}}><span class="md-button__children">{content}</span>'
        "</button>"
    )


_SELECT = _button("", '<div class="md-select__label">{text}<i class="md-icon icon icon-arrow-down_16"></i></div>')
MOMENTUM = Framework(
    [("@momentum-ui/core", "css/momentum-ui.min.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle(
            "toggle-switch",
            "checkbox",
            '<span class="md-toggle-switch__label__container"></span>'
            '<span class="md-toggle-switch__label__text">{label}</span>',
        ),
        "button": _button(""),
        "button-on": _button("md-button--blue"),
        "tabs": '<div class="md-tab md-tab--pills"><ul class="md-tab__list">{inner}</ul></div>',
        "tab": '<li class="md-tab__item {active}" {a}><a>{label}</a></li>',
        "list": '<div class="md-list md-list--vertical">{inner}</div>',
        "item": '<div class="md-list-item {active}" {a}><div class="md-list-item__center">{label}</div></div>',
        "dropdown": f'<div class="md-input-container md-select">{_SELECT}</div>',
        "field": (
            '<div class="md-input-container"><div class="md-input__wrapper"><input class="md-input" type="text" {a}>'
            "</div></div>"
        ),
        "slider": (
            '<div aria-valuenow="{number}" style="display: flow-root" {a}><div class="md-slider">'
            '<span class="md-slider__bar"></span><span class="md-slider__selection" style="width: {number}%"></span>'
            '<div class="md-slider__pointer" style="left: {number}%"></div></div></div>'
        ),
        "progress": '<div class="progress" {a}><span class="meter" style="width: {number}%"></span></div>',
        "frame": UNFRAMED,
    },
    "active",
    root='<body class="md">',
    fonts=[("momentum-ui-icons", "@momentum-ui/icons", "fonts/momentum-ui-icons.woff2")],
    states={r"\fc37": r"\fc32"},  # The font has the radio button's dot at another code than the stylesheet says.
)
MOMENTUM_DARK = replace(MOMENTUM, root='<body class="md md--dark">')
