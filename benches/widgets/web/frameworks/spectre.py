"""Spectre.css."""

from .markup import Framework

SPECTRE = Framework(
    [("spectre.css", "dist/spectre.min.css"), ("spectre.css", "dist/spectre-exp.min.css")],
    "",
    {
        "checkbox": (
            '<label class="form-checkbox" data-box><input type="checkbox" {a}><i class="form-icon"></i>{label}</label>'
        ),
        "radio": (
            '<label class="form-radio" data-box><input type="radio" name="radio" {a}><i class="form-icon">'
            "</i>{label}</label>"
        ),
        "switch": (
            '<label class="form-switch" data-box><input type="checkbox" {a}><i class="form-icon"></i>{label}</label>'
        ),
        "button": '<button class="btn btn-{variant}" {a}>{label}</button>',
        "tabs": '<ul class="tab">{inner}</ul>',
        "tab": '<li class="tab-item {active}" {a}><a>{label}</a></li>',
        "list": '<ul class="menu">{inner}</ul>',
        "item": '<li class="menu-item"><a class="{active}" {a}>{label}</a></li>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": '<input class="form-input" type="text" {a}>',
        "spinbox": '<input class="form-input" type="number" {a}>',
        "slider": '<input class="slider" type="range" {a}>',
        "progress": '<progress class="progress" max="100" {a}></progress>',
        "frame": (
            '<div class="card"><div class="card-header h6">{label}</div><div class="card-body">{inner}</div></div>'
        ),
    },
    "active",
)
