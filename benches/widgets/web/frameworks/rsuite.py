"""React Suite."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="rs-{kind} rs-{kind}-{{checked}} rs-{kind}-{{disabled}}" data-box><div class="rs-{kind}-checker">'
        f'<label><span class="rs-{kind}-control"><input type="{kind}" {{a}}><span class="rs-{kind}-inner"></span>'
        "</span>{label}</label></div></div>"
    )


def _switch(mark: str) -> str:
    return (
        '<label class="rs-toggle rs-toggle-{checked} rs-toggle-{disabled}" data-box>'
        '<input class="rs-toggle-input" type="checkbox" {a}><span class="rs-toggle-presentation">'
        f'<span class="rs-toggle-inner">{mark}</span></span><span class="rs-toggle-label">{{label}}</span></label>'
    )


def _icon(path: str) -> str:
    return (
        '<svg class="rs-icon" width="1em" height="1em" viewBox="0 0 12 12">'
        f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="1.3"/></svg>'
    )


RSUITE = Framework(
    [("rsuite", "dist/rsuite.min.css")],
    "",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": _switch(_icon("M2 2l8 8M10 2l-8 8")),
        "switch-on": _switch(_icon("M1 6l3.5 3.5L11 3")),
        "button": '<button class="rs-btn rs-btn-default rs-btn-{disabled}" {a}>{label}</button>',
        "button-on": '<button class="rs-btn rs-btn-primary rs-btn-{disabled}" {a}>{label}</button>',
        "tabs": '<div class="rs-nav rs-nav-tabs rs-nav-horizontal">{inner}<div class="rs-nav-bar"></div></div>',
        "tab": '<a class="rs-nav-item {active}" {a}>{label}</a>',
        "list": '<div class="rs-nav rs-nav-subtle rs-nav-vertical">{inner}<div class="rs-nav-bar"></div></div>',
        "item": '<a class="rs-nav-item {active}" {a}>{label}</a>',
        "field": '<input class="rs-input" {a}>',
        "slider": (
            '<div class="rs-slider" aria-valuenow="{number}" {a}><div class="rs-slider-bar">'
            '<div class="rs-slider-progress-bar" style="width: {number}%"></div></div>'
            '<div class="rs-slider-handle" style="left: {number}%"></div></div>'
        ),
        "progress": (
            '<div class="rs-progress-line-inner" {a}><div class="rs-progress-line-bg" style="width: {number}%"></div>'
            "</div>"
        ),
        "frame": (
            '<div class="rs-panel rs-panel-bordered"><div class="rs-panel-header">{label}</div>'
            '<div class="rs-panel-body">{inner}</div></div>'
        ),
    },
    "rs-nav-item-active",
)
RSUITE_CONTRAST = replace(
    RSUITE,
    templates={**RSUITE.templates, "switch": _switch(""), "switch-on": _switch("")},
    root='<body class="rs-theme-high-contrast">',
)
