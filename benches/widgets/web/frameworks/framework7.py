"""Framework7, in its iOS theme. Its check boxes are left out, since nothing tells them from radio buttons."""

from dataclasses import replace

from .markup import Framework


def _labelled(control: str) -> str:
    return f'<div class="labelled {{disabled}}">{control}{{label}}</div>'


def _input(control: str, classes: str = "") -> str:
    return (
        '<div class="list"><div class="item-content item-input item-input-outline"><div class="item-inner">'
        f'<div class="item-input-wrap {classes}" data-box>{control}</div></div></div></div>'
    )


FRAMEWORK7 = Framework(
    [("framework7", "framework7-bundle.min.css")],
    (
        # Its script sets the theme's colour.
        ":root { --f7-theme-color: #007aff; --f7-theme-color-rgb: 0, 122, 255 } "
        "html, body, #form { position: static; height: auto; overflow: visible; contain: none } "
        ".labelled { display: flex; gap: 10px; align-items: center } #form :is(.list, .card) { margin: 0 } "
        "#buttons .button { width: auto } .stepper { justify-self: start }"
    ),
    {
        "radio": _labelled(
            '<label class="radio" data-box><input type="radio" name="radio" {a}><i class="icon-radio"></i></label>'
        ),
        "switch": _labelled(
            '<label class="toggle" data-box><input type="checkbox" {a}><span class="toggle-icon"></span></label>'
        ),
        "button": '<button class="button button-outline {disabled}" {a}>{label}</button>',
        "button-on": '<button class="button button-fill {disabled}" {a}>{label}</button>',
        "tabs": '<div class="segmented" style="width: 480px">{inner}</div>',
        "tab": '<button class="button button-outline {active}" {a}>{label}</button>',
        "list": '<div class="list menu-list list-strong"><ul>{inner}</ul></div>',
        "item": (
            '<li><a class="item-link {active}" {a}><div class="item-content">'
            '<div class="item-inner"><div class="item-title">{label}</div></div></div></a></li>'
        ),
        "dropdown": _input("<select {a}>{inner}</select>", "input-dropdown-wrap"),
        "field": _input('<input type="text" {a}>'),
        "spinbox": (
            '<div class="stepper" data-box><div class="stepper-button-minus"></div>'
            '<div class="stepper-input-wrap"><input type="text" {a}></div><div class="stepper-button-plus"></div></div>'
        ),
        "slider": (
            '<div class="range-slider range-slider-horizontal" aria-valuenow="{number}" {a}>'
            '<div class="range-bar"><div class="range-bar-active" style="width: {number}%"></div></div>'
            '<div class="range-knob-wrap" style="left: calc(14px + (100% - 28px) * {number} / 100)">'
            '<div class="range-knob"></div></div></div>'
        ),
        "progress": (
            '<div class="progressbar" {a}><span style="width: {number}%; left: 0; transform: none"></span></div>'
        ),
        "frame": (
            '<div class="card card-outline"><div class="card-header">{label}</div>'
            '<div class="card-content card-content-padding">{inner}</div></div>'
        ),
    },
    "button-active item-selected",
    'class="page"',
    root='<html class="ios">',
)
FRAMEWORK7_DARK = replace(FRAMEWORK7, root='<html class="ios dark">')
