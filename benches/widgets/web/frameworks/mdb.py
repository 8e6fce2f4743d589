"""Material Design for Bootstrap."""

from dataclasses import replace

from .markup import Framework, form_check


def _input(kind: str) -> str:
    return (
        f'<div class="form-outline"><input class="form-control active" type="{kind}" {{a}}><div class="form-notch">'
        '<div class="form-notch-leading"></div><div class="form-notch-middle"></div>'
        '<div class="form-notch-trailing"></div></div></div>'
    )


MDB = Framework(
    [("mdb-ui-kit", "css/mdb.min.css")],
    "",
    {
        "checkbox": form_check("checkbox"),
        "radio": form_check("radio"),
        "switch": form_check("checkbox", "form-switch"),
        "button": '<button class="btn btn-{variant}" {a}>{label}</button>',
        "tabs": '<ul class="nav nav-tabs">{inner}</ul>',
        "tab": '<li class="nav-item"><a class="nav-link {active}" href="#" {a}>{label}</a></li>',
        "list": '<ul class="list-group list-group-light list-group-small">{inner}</ul>',
        "item": '<li class="list-group-item px-3 border-0 {active}" {a}>{label}</li>',
        "dropdown": '<select class="form-select" {a}>{inner}</select>',
        "field": _input("text"),
        "spinbox": _input("number"),
        "slider": '<div class="range"><input class="form-range" type="range" {a}></div>',
        "progress": '<div class="progress" {a}><div class="progress-bar" style="width: {number}%"></div></div>',
        "frame": '<div class="card"><div class="card-body"><h5 class="card-title">{label}</h5>{inner}</div></div>',
    },
    "active",
)
MDB_DARK = replace(
    MDB,
    templates={**MDB.templates, "tabs": '<ul class="nav nav-pills">{inner}</ul>'},
    root='<html data-mdb-theme="dark">',
)
