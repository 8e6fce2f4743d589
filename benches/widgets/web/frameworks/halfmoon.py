"""Halfmoon."""

from dataclasses import replace

from .markup import Framework, form_check

HALFMOON = Framework(
    [("halfmoon", "css/halfmoon.min.css"), ("halfmoon", "css/cores/halfmoon.cores.css")],
    "",
    {
        "checkbox": form_check("checkbox"),
        "radio": form_check("radio"),
        "switch": form_check("checkbox", "form-switch"),
        "button": '<button class="btn btn-{variant}" {a}>{label}</button>',
        "tabs": '<ul class="nav nav-tabs">{inner}</ul>',
        "tab": '<li class="nav-item"><a class="nav-link {active}" href="#" {a}>{label}</a></li>',
        "list": '<div class="list-group">{inner}</div>',
        "item": '<a class="list-group-item list-group-item-action {active}" href="#" {a}>{label}</a>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": '<input class="form-control" type="text" {a}>',
        "spinbox": '<input class="form-control" type="number" {a}>',
        "slider": '<input class="form-range" type="range" {a}>',
        "progress": '<div class="progress" {a}><div class="progress-bar" style="width: {number}%"></div></div>',
        "frame": '<div class="card"><div class="card-header">{label}</div><div class="card-body">{inner}</div></div>',
    },
    "active",
    root='<html data-bs-theme="light" data-bs-core="elegant">',
)
HALFMOON_DARK = replace(
    HALFMOON,
    templates={**HALFMOON.templates, "tabs": '<ul class="nav nav-underline">{inner}</ul>'},
    root='<html data-bs-theme="dark" data-bs-core="modern">',
)
