"""Bulma."""

from .markup import PLAIN, Framework

BULMA = Framework(
    [("bulma", "css/bulma.min.css")],
    ".tabs, .box, .progress { margin-bottom: 0 !important } .tabs { flex: none }",
    PLAIN
    | {
        "checkbox": '<label class="checkbox" {disabled}><input type="checkbox" {a}> {label}</label>',
        "radio": '<label class="radio" {disabled}><input type="radio" name="radio" {a}> {label}</label>',
        "button": '<button class="button is-{variant}" {a}>{label}</button>',
        "tabs": '<div class="tabs"><ul>{inner}</ul></div>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "list": '<aside class="menu"><ul class="menu-list">{inner}</ul></aside>',
        "item": '<li><a class="{active}" {a}>{label}</a></li>',
        "dropdown": '<div class="select is-fullwidth"><select {a}>{inner}</select></div>',
        "field": '<input class="input" {a}>',
        "spinbox": '<input class="input" type="number" {a}>',
        "progress": '<progress class="progress is-primary" max="100" {a}></progress>',
        "frame": '<div class="box"><p class="label">{label}</p>{inner}</div>',
    },
    "is-active",
)
