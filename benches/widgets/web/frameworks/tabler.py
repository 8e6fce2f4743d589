"""Tabler."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str, style: str = "") -> str:
    return (
        f'<label class="form-check {style} m-0" data-box><input class="form-check-input" type="{kind}" {{a}}>'
        '<span class="form-check-label">{label}</span></label>'
    )


TABLER = Framework(
    [("@tabler/core", "dist/css/tabler.min.css")],
    "",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": _toggle("checkbox", "form-switch"),
        "button": '<button class="btn btn-{primary}" {a}>{label}</button>',
        "tabs": '<ul class="nav nav-bordered">{inner}</ul>',
        "tab": '<li class="nav-item"><a class="nav-link {active}" {a}>{label}</a></li>',
        "list": '<div class="list-group">{inner}</div>',
        "item": '<a class="list-group-item list-group-item-action {active}" {a}>{label}</a>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": '<input class="form-control" {a}>',
        "spinbox": '<input class="form-control" type="number" {a}>',
        "slider": '<input class="form-range" type="range" {a}>',
        "progress": '<div class="progress" {a}><div class="progress-bar" style="width: {number}%"></div></div>',
        "frame": (
            '<div class="card"><div class="card-header"><h3 class="card-title">{label}</h3></div>'
            '<div class="card-body">{inner}</div></div>'
        ),
    },
    "active",
)
TABLER_DARK = replace(
    TABLER,
    templates={**TABLER.templates, "tabs": '<ul class="nav nav-pills">{inner}</ul>'},
    root='<html data-bs-theme="dark">',
)
