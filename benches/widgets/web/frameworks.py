"""Each CSS framework's markup, as its manual gives it.

A template takes `{a}` (the control's attributes), `{label}` and `{inner}`. A kind without one is left out of the form.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Framework:
    stylesheet: tuple[str, str] | None  # Package and path.
    css: str
    templates: Mapping[str, str]
    active: str = ""  # The class of the chosen tab or item.


_NATIVE = {
    "checkbox": '<label><input type="checkbox" {a}> {label}</label>',
    "radio": '<label><input type="radio" name="radio" {a}> {label}</label>',
    "button": "<button {a}>{label}</button>",
    "list": '<select size="6" style="width: 100%">{inner}</select>',
    "item": "<option {a}>{label}</option>",
    "dropdown": "<select {a}>{inner}</select>",
    "field": "<input {a}>",
    "spinbox": '<input type="number" {a}>',
    "slider": '<input type="range" {a}>',
    "progress": '<progress max="100" {a}></progress>',
    "frame": "<fieldset><legend>{label}</legend>{inner}</fieldset>",
}


def _bootstrap_toggle(classes: str, attributes: str) -> str:
    return (
        f'<div class="{classes}"><input class="form-check-input" {attributes} {{a}}>'
        '<label class="form-check-label">{label}</label></div>'
    )


NATIVE = Framework(None, ":root { color-scheme: light dark; font: 14px sans-serif } fieldset { min-width: 0 }", _NATIVE)
BOOTSTRAP = Framework(
    ("bootstrap", "dist/css/bootstrap.min.css"),
    "",
    {
        "checkbox": _bootstrap_toggle("form-check", 'type="checkbox"'),
        "radio": _bootstrap_toggle("form-check", 'type="radio" name="radio"'),
        "switch": _bootstrap_toggle("form-check form-switch", 'type="checkbox" role="switch"'),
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
PICO = Framework(
    ("@picocss/pico", "css/pico.min.css"),
    ":root { font-size: 15px } article, .rows > *, .upright input { margin: 0 !important }",
    _NATIVE
    | {
        "switch": '<label><input type="checkbox" role="switch" {a}> {label}</label>',
        "button": '<button class="{variant}" {a}>{label}</button>',
        "list": '<select multiple size="5">{inner}</select>',
        "frame": "<article><h6>{label}</h6>{inner}</article>",
    },
)
BULMA = Framework(
    ("bulma", "css/bulma.min.css"),
    ".tabs, .box, .progress { margin-bottom: 0 !important } .tabs { flex: none }",
    _NATIVE
    | {
        "checkbox": '<label class="checkbox" {disabled}><input type="checkbox" {a}> {label}</label>',
        "radio": '<label class="radio" {disabled}><input type="radio" name="radio" {a}> {label}</label>',
        "button": '<button class="button is-{variant}" {a}>{label}</button>',
        "tabs": '<div class="tabs"><ul>{inner}</ul></div>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "list": '<aside class="menu"><ul class="menu-list">{inner}</ul></aside>',
        "item": '<li><a class="{active}" {a}>{label}</a></li>',
        "dropdown": '<div class="select is-fullwidth"><select {a}>{inner}</select></div>',
        "field": '<input class="input" {a}>',
        "spinbox": '<input class="input" type="number" {a}>',
        "progress": '<progress class="progress is-primary" max="100" {a}></progress>',
        "frame": '<div class="box"><p class="label">{label}</p>{inner}</div>',
    },
    "is-active",
)
FRAMEWORKS = {"native-light": NATIVE, "native-dark": NATIVE, "bootstrap": BOOTSTRAP, "pico": PICO, "bulma": BULMA}
