"""Bootstrap."""

from .markup import Framework


def _toggle(classes: str, attributes: str) -> str:
    return (
        f'<div class="{classes}"><input class="form-check-input" {attributes} {{a}}>'
        '<label class="form-check-label">{label}</label></div>'
    )


BOOTSTRAP = Framework(
    [("bootstrap", "dist/css/bootstrap.min.css")],
    "",
    {
        "checkbox": _toggle("form-check", 'type="checkbox"'),
        "radio": _toggle("form-check", 'type="radio" name="radio"'),
        "switch": _toggle("form-check form-switch", 'type="checkbox" role="switch"'),
        "button": '<button class="btn btn-{variant}" {a}>{label}</button>',
        "tabs": '<ul class="nav nav-tabs">{inner}</ul>',
        "tab": '<li class="nav-item"><a class="nav-link {active}" {a}>{label}</a></li>',
        "list": '<ul class="list-group">{inner}</ul>',
        "item": '<li class="list-group-item {active}" {a}>{label}</li>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": '<input class="form-control" {a}>',
        "spinbox": '<input class="form-control" type="number" {a}>',
        "slider": '<input class="form-range" type="range" {a}>',
        "progress": '<div class="progress" {a}><div class="progress-bar" style="width: {number}%"></div></div>',
        "frame": '<div class="card"><div class="card-body"><h6 class="card-title">{label}</h6>{inner}</div></div>',
    },
    "active",
)
