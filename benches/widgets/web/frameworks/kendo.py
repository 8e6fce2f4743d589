"""Kendo UI's default theme."""

from .markup import Framework


def _toggle(kind: str, shape: str) -> str:
    return (
        f'<div data-box><input class="k-{kind} k-{kind}-md {shape}" type="{kind}" {{a}}>'
        f'<label class="k-{kind}-label k-{{disabled}}">{{label}}</label></div>'
    )


def _switch(state: str) -> str:
    return (
        f'<label data-box><span class="k-switch k-switch-md k-rounded-full k-switch-{state} k-{{disabled}}">'
        '<input type="checkbox" hidden {a}><span class="k-switch-track k-rounded-full">'
        '<span class="k-switch-label-on">On</span><span class="k-switch-label-off">Off</span></span>'
        '<span class="k-switch-thumb-wrap"><span class="k-switch-thumb k-rounded-full"></span></span></span>'
        '<span class="k-ml-2">{label}</span></label>'
    )


def _button(colour: str) -> str:
    return (
        f'<button class="k-button k-button-md k-rounded-md k-button-solid k-button-solid-{colour}" {{a}}>'
        "{label}</button>"
    )


KENDO = Framework(
    [("@progress/kendo-theme-default", "dist/all.css")],
    "body { font: 14px sans-serif } .k-slider { width: 100% }",
    {
        "checkbox": _toggle("checkbox", "k-rounded-md"),
        "radio": _toggle("radio", ""),
        "switch": _switch("off"),
        "switch-on": _switch("on"),
        "button": _button("base"),
        "button-on": _button("primary"),
        "tabs": (
            '<div class="k-tabstrip k-tabstrip-top"><div class="k-tabstrip-items-wrapper k-hstack">'
            '<ul class="k-tabstrip-items k-reset">{inner}</ul></div></div>'
        ),
        "tab": '<li class="k-item" {a}><span class="k-link">{label}</span></li>',
        "tab-on": '<li class="k-item k-active {active}" {a}><span class="k-link">{label}</span></li>',
        "list": '<div class="k-list k-list-md"><ul class="k-list-ul">{inner}</ul></div>',
        "item": '<li class="k-list-item" {a}>{label}</li>',
        "item-on": '<li class="k-list-item k-selected {active}" {a}>{label}</li>',
        "dropdown": (
            '<span class="k-picker k-picker-md k-picker-solid k-rounded-md" {a}>'
            '<span class="k-input-inner">{text}</span>'
            '<span class="k-input-button k-button k-button-md k-button-solid k-button-solid-base k-icon-button">'
            '<svg width="16" height="16" viewBox="0 0 16 16"><path d="M4 6h8l-4 5z"/></svg></span></span>'
        ),
        "field": (
            '<span class="k-input k-input-md k-input-solid k-rounded-md" data-box><input class="k-input-inner" {a}>'
            "</span>"
        ),
        "slider": (
            '<div class="k-slider k-slider-horizontal" style="--kendo-slider-end: {number}" aria-valuenow="{number}" '
            '{a}><div class="k-slider-track-wrap"><div class="k-slider-track"><div class="k-slider-selection"></div>'
            '<span class="k-draghandle k-draghandle-end"></span></div></div></div>'
        ),
        "progress": (
            '<div class="k-progressbar k-progressbar-horizontal" style="--kendo-progressbar-value: {number}" {a}>'
            '<div class="k-progressbar-value k-selected"></div></div>'
        ),
        "frame": (
            '<div class="k-card"><div class="k-card-header">{label}</div><div class="k-card-body">{inner}</div></div>'
        ),
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
)
