"""Bootstrap Italia."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="form-check" data-box><input type="{kind}" {{a}}>'
        '<label class="{disabled}">{label}</label></div>'
    )


ITALIA = Framework(
    [("bootstrap-italia", "dist/css/bootstrap-italia.min.css")],
    # The form's layout has a class named `toggles` too.
    ".toggles:has(.lever) { justify-items: stretch } .form-check .toggles { display: block }"
    ".toggles > .form-check > label { width: auto }"
    ".rows > label { margin: 0 }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="form-check" data-box><div class="toggles"><label>{label}<input type="checkbox" {a}>'
            '<span class="lever"></span></label></div></div>'
        ),
        "button": '<button class="btn btn-outline-primary btn-sm" {a}>{label}</button>',
        "button-on": '<button class="btn btn-primary btn-sm" {a}>{label}</button>',
        "tabs": '<ul class="nav nav-tabs">{inner}</ul>',
        "tab": '<li class="nav-item"><a class="nav-link {active}" href="#" {a}>{label}</a></li>',
        "list": (
            '<div class="sidebar-wrapper p-0"><div class="sidebar-linklist-wrapper"><div class="link-list-wrapper">'
            '<ul class="link-list">{inner}</ul></div></div></div>'
        ),
        "item": '<li><a class="list-item medium {active}" href="#" {a}><span>{label}</span></a></li>',
        "dropdown": '<div class="select-wrapper"><select {a}>{inner}</select></div>',
        "field": '<div class="form-group m-0"><input class="form-control" type="text" {a}></div>',
        # No spin box: its arrows show only under the pointer.
        "progress": '<div class="progress" {a}><div class="progress-bar" style="width: {number}%"></div></div>',
        "frame": '<div class="border rounded p-3"><h6>{label}</h6>{inner}</div>',
    },
    "active",
    fonts=[
        (
            "Titillium Web",
            "bootstrap-italia",
            "dist/fonts/Titillium_Web/titillium-web-v10-latin-ext_latin-regular.woff2",
        )
    ],
)
