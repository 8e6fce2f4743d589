"""MDUI 1."""

from dataclasses import replace

from .markup import Framework

_COLOURS = "mdui-theme-primary-indigo mdui-theme-accent-pink"


def _toggle(name: str, kind: str, gap: str = "") -> str:
    return (
        f'<label class="mdui-{name}" data-box><input type="{kind}" {{a}}><i class="mdui-{name}-icon"></i>'
        f"{gap}{{label}}</label>"
    )


MDUI = Framework(
    [("mdui", "dist/css/mdui.min.css")],
    ".mdui-tab { flex: none; margin: 0 } .mdui-tab-indicator { left: 0; width: 100% }",
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle("switch", "checkbox", "&emsp;"),
        "button": '<button class="mdui-btn mdui-btn-raised" {a}>{label}</button>',
        "button-on": '<button class="mdui-btn mdui-btn-raised mdui-color-theme-accent" {a}>{label}</button>',
        "tabs": '<div class="mdui-tab">{inner}</div>',
        "tab": "<a {a}>{label}</a>",
        "tab-on": (
            '<a class="mdui-tab-active {active}" style="position: relative" {a}>{label}'
            '<div class="mdui-tab-indicator"></div></a>'
        ),
        "list": '<ul class="mdui-list">{inner}</ul>',
        "item": '<li class="mdui-list-item" {a}>{label}</li>',
        "item-on": '<li class="mdui-list-item mdui-list-item-active {active}" {a}>{label}</li>',
        "dropdown": '<select class="mdui-select" {a}>{inner}</select>',
        "field": '<input class="mdui-textfield-input" {a}>',
        "slider": (
            '<div class="mdui-slider" aria-valuenow="{number}" {a}>'
            '<div class="mdui-slider-track" style="width: calc(100% - {number}%)"></div>'
            '<div class="mdui-slider-fill" style="width: {number}%"></div>'
            '<div class="mdui-slider-thumb" style="left: {number}%"></div></div>'
        ),
        "progress": (
            '<div class="mdui-progress" {a}><div class="mdui-progress-determinate" style="width: {number}%"></div>'
            "</div>"
        ),
        "frame": '<div class="mdui-card mdui-p-a-2"><div class="heading">{label}</div>{inner}</div>',
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
    root=f'<body class="{_COLOURS}">',
)
MDUI_DARK = replace(MDUI, root=f'<body class="{_COLOURS} mdui-theme-layout-dark">')
