"""Cirrus."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="form-ext-control form-ext-{kind}" data-box><input class="form-ext-input" type="{kind}" {{a}}>'
        '<label class="form-ext-label">{label}</label></div>'
    )


CIRRUS = Framework(
    [("cirrus-ui", "dist/cirrus.min.css")],
    "#form .rows > label { margin: 0 } .toggles:has(.form-ext-toggle) { justify-items: stretch }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="form-ext-control" style="padding: 0" data-box><label class="form-ext-toggle__label">'
            '<span>{label}</span><div class="form-ext-toggle"><input class="form-ext-input" type="checkbox" {a}>'
            '<div class="form-ext-toggle__toggler"><i data-check-icon="✓" data-uncheck-icon="✕"></i></div></div>'
            "</label></div>"
        ),
        "button": '<button class="btn-{primary}" {a}>{label}</button>',
        "tabs": '<div class="tab-container tabs-classic"><ul>{inner}</ul></div>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "list": '<ul class="menu">{inner}</ul>',
        "item": '<li class="menu-item {active}" {a}><a>{label}</a></li>',
        "dropdown": '<select class="select input--sm" {a}>{inner}</select>',
        "field": '<input class="input--sm" type="text" {a}>',
        "spinbox": '<input class="input--sm" type="number" {a}>',
        "progress": '<progress class="progress progress--link" max="100" {a}></progress>',
        "frame": '<div class="card p-2 m-0"><div class="heading">{label}</div>{inner}</div>',
    },
    "selected",
)
