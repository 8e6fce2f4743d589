"""Materialize."""

from .markup import Framework

MATERIALIZE = Framework(
    [("materialize-css", "dist/css/materialize.min.css")],
    (
        ".card, .collection { margin: 0 } a:not(.active) + .indicator { display: none } "
        ".switch .lever { margin-left: 2px } .rows > input { box-sizing: border-box !important }"
    ),
    {
        "checkbox": '<label data-box><input type="checkbox" class="filled-in" {a}><span>{label}</span></label>',
        "radio": '<label data-box><input type="radio" name="radio" {a}><span>{label}</span></label>',
        "switch": (
            '<div class="switch" data-box><label><input type="checkbox" {a}><span class="lever"></span>{label}</label>'
            "</div>"
        ),
        "button": '<button class="btn" {a}>{label}</button>',
        "tabs": '<ul class="tabs">{inner}</ul>',
        "tab": (
            '<li class="tab" style="position: relative"><a class="{active}" {a}>{label}</a>'
            '<div class="indicator" style="left: 0; right: 0"></div></li>'
        ),
        "list": '<div class="collection">{inner}</div>',
        "item": '<a class="collection-item {active}" {a}>{label}</a>',
        "dropdown": (
            '<div><div class="select-wrapper"><input class="select-dropdown" type="text" readonly value="{text}" {a}>'
            '<svg class="caret" width="24" height="24"><path d="M7 10l5 5 5-5z"/></svg></div></div>'
        ),
        "field": '<input type="text" {a}>',
        "spinbox": '<input type="number" {a}>',
        "slider": '<input type="range" {a}>',
        "progress": '<div class="progress" {a}><div class="determinate" style="width: {number}%"></div></div>',
        "frame": (
            '<div class="card"><div class="card-content"><span class="card-title">{label}</span>{inner}</div></div>'
        ),
    },
    "active",
)
