"""PaperCSS."""

from dataclasses import replace

from .markup import PLAIN, Framework


def _toggle(kind: str, attributes: str) -> str:
    return (
        f'<div class="form-group"><label class="paper-{kind}" data-box><input {attributes} {{a}}>'
        "<span>{label}</span></label></div>"
    )


def _switch(style: str, shape: str) -> str:
    return (
        f'<div class="form-group" data-box><label class="{style}"><input type="checkbox" {{a}}>'
        f'<span class="paper-switch-slider {shape}"></span></label><label class="{style}-label">{{label}}</label></div>'
    )


PAPER = Framework(
    [("papercss", "dist/paper.min.css")],
    (
        "html { font-size: 16px; background: var(--main-background) } "
        ".form-group { margin: 0 } .form-group:has(.paper-switch) { padding-top: 8px }"
    ),
    {
        **{kind: PLAIN[kind] for kind in ("dropdown", "field", "spinbox")},
        "checkbox": _toggle("check", 'type="checkbox"'),
        "radio": _toggle("radio", 'type="radio" name="radio"'),
        "switch": _switch("paper-switch-2", ""),
        "button": '<button class="btn-small" {a}>{label}</button>',
        "button-on": '<button class="btn-small btn-secondary" {a}>{label}</button>',
        "tabs": '<div class="tabs" style="display: flex">{inner}</div>',
        "tab": '<div data-box><input type="radio" {checked} {a}><label>{label}</label></div>',
        "progress": '<div class="progress" {a}><div class="bar secondary w-{number}"></div></div>',
        "frame": '<div class="card"><div class="card-body"><h5 class="card-subtitle">{label}</h5>{inner}</div></div>',
    },
    never_disabled=("checkbox", "radio", "switch"),
)
PAPER_DARK = replace(
    PAPER, templates={**PAPER.templates, "switch": _switch("paper-switch", "round")}, root='<html class="dark">'
)
