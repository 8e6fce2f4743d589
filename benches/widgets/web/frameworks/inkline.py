"""Inkline 4."""

from .markup import Framework


def _inkline(scheme: str) -> Framework:
    look = f"-{scheme} -md"

    def toggle(name: str, kind: str) -> str:
        return (
            f'<div class="{name} {look} -{{disabled}}" data-box><input type="{kind}" {{a}}>'
            f'<label class="{name}-label">{{label}}</label></div>'
        )

    return Framework(
        [("@inkline/inkline", "inkline.css")],
        "#form :is(.checkbox, .radio, .toggle, .tabs, .tabs-header, .list-group) { margin: 0 } .toggles { gap: 10px }",
        {
            "checkbox": toggle("checkbox", "checkbox"),
            "radio": toggle("radio", "radio"),
            "switch": toggle("toggle", "checkbox"),
            "button": f'<button class="button {look} -{{disabled}}" {{a}}>{{label}}</button>',
            "button-on": '<button class="button -primary -md -{disabled}" {a}>{label}</button>',
            "tabs": f'<div class="tabs {look}"><div class="tabs-header">{{inner}}</div></div>',
            "tab": '<div class="tab-title {active}" {a}>{label}</div>',
            "list": f'<div class="list-group -border {look}">{{inner}}</div>',
            "item": '<div class="list-group-item {active}" {a}>{label}</div>',
            "dropdown": (
                f'<div class="select-wrapper {look}"><div class="input-wrapper -suffixed {look}">'
                '<div class="input" data-box><input value="{text}" readonly {a}>'
                '<span class="input-suffix"><button class="select-caret"></button></span></div></div></div>'
            ),
            "field": f'<div class="input-wrapper {look}"><div class="input" data-box><input {{a}}></div></div>',
            "progress": (
                f'<div class="progress {look}" {{a}}><div class="progress-bar -primary" style="width: {{number}}%">'
                "</div></div>"
            ),
            "frame": (
                f'<div class="card {look}"><div class="card-header">{{label}}</div>'
                '<div class="card-body">{inner}</div></div>'
            ),
        },
        "-active",
        root=f'<html class="{scheme}-theme"><body class="inkline">',
        never_disabled=["radio"],
    )


INKLINE, INKLINE_DARK = _inkline("light"), _inkline("dark")
