"""Arco Design."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str, mark: str) -> str:
    return (
        f'<label class="arco-{kind} arco-{kind}-{{checked}} arco-{kind}-{{disabled}}" data-box>'
        f'<input type="{kind}" {{a}}><span class="arco-icon-hover arco-{kind}-icon-hover arco-{kind}-mask-wrapper">'
        f'<div class="arco-{kind}-mask">{mark}</div></span><span class="arco-{kind}-text">{{label}}</span></label>'
    )


def _switch(shape: str) -> str:
    return (
        '<label data-box><input type="checkbox" hidden {a}>'
        f'<button class="arco-switch arco-switch-type-{shape} arco-switch-{{checked}}" {{disabled}}>'
        '<div class="arco-switch-dot"></div></button>&ensp;{label}</label>'
    )


def _tabs(style: str) -> str:
    return (
        f'<div class="arco-tabs-header-nav arco-tabs-header-nav-{style} arco-tabs-header-nav-horizontal '
        'arco-tabs-header-size-default"><div class="arco-tabs-header-wrapper" style="justify-content: start">'
        '<div class="arco-tabs-header">{inner}</div></div></div>'
    )


ARCO = Framework(
    [("@arco-design/web-react", "dist/css/arco.min.css")],
    "body { color: var(--color-text-1); background: var(--color-bg-1) }",
    {
        "checkbox": _toggle(
            "checkbox",
            '<svg class="arco-checkbox-mask-icon" viewBox="0 0 8 8">'
            '<path d="M.5 4l2.5 2.5 4.5-5" fill="none" stroke="currentColor" stroke-width="1.4"/></svg>',
        ),
        "radio": _toggle("radio", ""),
        "switch": _switch("line"),
        "button": (
            '<button class="arco-btn arco-btn-{variant} arco-btn-size-default arco-btn-shape-square '
            'arco-btn-{disabled}" {a}>{label}</button>'
        ),
        "tabs": _tabs("rounded"),
        "tab": '<div class="arco-tabs-header-title" {a}>{label}</div>',
        "tab-on": '<div class="arco-tabs-header-title arco-tabs-header-title-active {active}" {a}>{label}</div>',
        "list": (
            '<div class="arco-menu arco-menu-light arco-menu-vertical"><div class="arco-menu-inner">{inner}</div></div>'
        ),
        "item": '<div class="arco-menu-item" {a}>{label}</div>',
        "item-on": '<div class="arco-menu-item arco-menu-selected {active}" {a}>{label}</div>',
        "field": '<input class="arco-input arco-input-size-default" {a}>',
        "slider": (
            '<div class="arco-slider" aria-valuenow="{number}" {a}><div class="arco-slider-wrapper">'
            '<div class="arco-slider-road"><div class="arco-slider-bar" style="left: 0; width: {number}%"></div>'
            '<div class="arco-slider-button" style="left: {number}%"></div></div></div></div>'
        ),
        "progress": (
            '<div class="arco-progress-line-outer" style="height: 4px" {a}>'
            '<div class="arco-progress-line-inner" style="width: {number}%"></div></div>'
        ),
        "frame": (
            '<div class="arco-card arco-card-bordered arco-card-size-small"><div class="arco-card-header">'
            '<div class="arco-card-header-title">{label}</div></div><div class="arco-card-body">{inner}</div></div>'
        ),
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
)
ARCO_DARK = replace(
    ARCO,
    templates={**ARCO.templates, "switch": _switch("round"), "tabs": _tabs("capsule")},
    root='<body arco-theme="dark">',
)
