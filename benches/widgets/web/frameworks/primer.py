"""Primer CSS. It has no slider."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="FormControl-{kind}-wrap"><input class="FormControl-{kind}" type="{kind}" name="{kind}" {{a}}>'
        f'<span class="FormControl-{kind}-labelWrap"><label class="FormControl-label">{{label}}</label></span></div>'
    )


PRIMER = Framework(
    [("@primer/css", "dist/primer.css")],
    ".switched { display: flex; gap: 10px; align-items: center } .menu { margin: 0 } .UnderlineNav { flex: none }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="switched"><div class="ToggleSwitch ToggleSwitch--small" data-box>'
            '<input type="checkbox" hidden {a}>'
            '<button class="ToggleSwitch-track" role="switch" aria-checked="{selected}" aria-disabled="{inert}">'
            '<div class="ToggleSwitch-icons"><div class="ToggleSwitch-lineIcon">'
            '<svg width="12" height="12" viewBox="0 0 16 16" fill="currentColor">'
            '<rect x="7.25" y="2" width="1.5" height="13" rx=".75"/></svg></div><div class="ToggleSwitch-circleIcon">'
            '<svg width="12" height="12" viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-width="1.5">'
            '<circle cx="8" cy="8" r="5.25"/></svg></div></div><div class="ToggleSwitch-knob"></div></button></div>'
            "{label}</div>"
        ),
        "button": '<button class="btn btn-{primary}" {a}>{label}</button>',
        "tabs": '<nav class="UnderlineNav"><div class="UnderlineNav-body">{inner}</div></nav>',
        "tab": '<a class="UnderlineNav-item {active}" {a}>{label}</a>',
        "list": '<nav class="menu">{inner}</nav>',
        "item": '<a class="menu-item {active}" {a}>{label}</a>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": '<input class="form-control" type="text" {a}>',
        "spinbox": '<input class="form-control" type="number" {a}>',
        "progress": (
            '<span class="Progress" {a}>'
            '<span class="Progress-item color-bg-success-emphasis" style="width: {number}%"></span></span>'
        ),
        "frame": (
            '<div class="Box Box--condensed"><div class="Box-header"><h3 class="Box-title">{label}</h3></div>'
            '<div class="Box-body">{inner}</div></div>'
        ),
    },
    "selected",
    root='<html data-color-mode="light" data-light-theme="light">',
)
PRIMER_DARK = replace(PRIMER, root='<html data-color-mode="dark" data-dark-theme="dark">')
