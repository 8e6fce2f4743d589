"""Clarity."""

from dataclasses import replace

from .markup import Framework


def _toggle(wrapper: str, kind: str) -> str:
    return (
        f'<div class="clr-form-control-{{disabled}}"><div class="clr-{wrapper}-wrapper" data-box>'
        f'<input type="{kind}" {{a}}><label class="clr-control-label">{{label}}</label></div></div>'
    )


CLARITY = Framework(
    [("@cds/core", "global.min.css"), ("@cds/core", "styles/theme.dark.min.css"), ("@clr/ui", "clr-ui.min.css")],
    ".clr-select-wrapper select { width: 100% } .card { margin: 0 } .clr-vertical-nav { width: auto }",
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle("toggle", "checkbox"),
        "button": '<button class="btn btn-{primary}" {a}>{label}</button>',
        "tabs": '<ul class="nav">{inner}</ul>',
        "tab": '<li class="nav-item"><button class="btn btn-link nav-link {active}" {a}>{label}</button></li>',
        "list": '<div class="clr-vertical-nav"><div class="nav-content">{inner}</div></div>',
        "item": '<a class="nav-link {active}" {a}><span class="nav-text">{label}</span></a>',
        "dropdown": '<div class="clr-select-wrapper"><select class="clr-select" {a}>{inner}</select></div>',
        "field": '<input class="clr-input" type="text" {a}>',
        "spinbox": '<input class="clr-input" type="number" {a}>',
        "slider": '<input class="clr-range" type="range" {a}>',
        "progress": '<div class="progress"><progress max="100" {a}></progress></div>',
        "frame": '<div class="card"><div class="card-header">{label}</div><div class="card-block">{inner}</div></div>',
    },
    "active",
    root='<body cds-theme="light">',
)
CLARITY_DARK = replace(CLARITY, root='<body cds-theme="dark">')
