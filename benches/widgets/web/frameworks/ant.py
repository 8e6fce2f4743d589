"""Ant Design 4."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<label class="ant-{kind}-wrapper ant-{kind}-wrapper-{{disabled}}" data-box>'
        f'<span class="ant-{kind} ant-{kind}-{{checked}} ant-{kind}-{{disabled}}">'
        f'<input class="ant-{kind}-input" type="{kind}" {{a}}><span class="ant-{kind}-inner"></span></span>'
        "<span>{label}</span></label>"
    )


def _switch(mark: str) -> str:
    return (
        '<label data-box><input type="checkbox" hidden {a}>'
        '<button class="ant-switch ant-switch-{checked} ant-switch-{disabled}"><div class="ant-switch-handle"></div>'
        f'<span class="ant-switch-inner">{mark}</span></button>&ensp;{{label}}</label>'
    )


ANT = Framework(
    [("antd", "dist/antd.min.css")],
    "#form .ant-checkbox-wrapper { margin: 0 } .ant-tabs { flex: none }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": _switch("0"),
        "switch-on": _switch("1"),
        "button": '<button class="ant-btn ant-btn-{primary}" {a}>{label}</button>',
        "tabs": (
            '<div class="ant-tabs ant-tabs-top ant-tabs-card"><div class="ant-tabs-nav"><div class="ant-tabs-nav-wrap">'
            '<div class="ant-tabs-nav-list">{inner}</div></div></div></div>'
        ),
        "tab": '<div class="ant-tabs-tab" {a}><div class="ant-tabs-tab-btn">{label}</div></div>',
        "tab-on": (
            '<div class="ant-tabs-tab ant-tabs-tab-active {active}" {a}><div class="ant-tabs-tab-btn">{label}</div>'
            "</div>"
        ),
        "list": '<ul class="ant-menu ant-menu-root ant-menu-inline ant-menu-light">{inner}</ul>',
        "item": '<li class="ant-menu-item" {a}>{label}</li>',
        "item-on": '<li class="ant-menu-item ant-menu-item-selected {active}" {a}>{label}</li>',
        "dropdown": (
            '<div class="ant-select ant-select-single ant-select-show-arrow" {a}><div class="ant-select-selector">'
            '<span class="ant-select-selection-item">{text}</span></div><span class="ant-select-arrow">'
            '<svg width="12" viewBox="0 0 12 12"><path d="M1.5 3L6 9l4.5-6" fill="none" stroke="currentColor"/></svg>'
            "</span></div>"
        ),
        "field": '<input class="ant-input" {a}>',
        "slider": (
            '<div class="ant-slider" aria-valuenow="{number}" {a}><div class="ant-slider-rail"></div>'
            '<div class="ant-slider-track" style="width: {number}%"></div>'
            '<div class="ant-slider-handle" style="left: {number}%; translate: -50%"></div></div>'
        ),
        "progress": (
            '<div class="ant-progress-inner" {a}><div class="ant-progress-bg" style="width: {number}%; height: 8px">'
            "</div></div>"
        ),
        "frame": (
            '<div class="ant-card ant-card-bordered ant-card-small"><div class="ant-card-head">'
            '<div class="ant-card-head-wrapper"><div class="ant-card-head-title">{label}</div></div></div>'
            '<div class="ant-card-body">{inner}</div></div>'
        ),
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
)
ANT_DARK = replace(
    ANT,
    stylesheets=[("antd", "dist/antd.dark.min.css")],
    templates={**ANT.templates, "switch": _switch("Off"), "switch-on": _switch("On")},
)
