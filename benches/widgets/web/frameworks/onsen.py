"""Onsen UI. Its radio buttons are left out, since one that is off draws nothing."""

from dataclasses import replace

from .markup import Framework

ONSEN = Framework(
    [("onsenui", "css/onsen-css-components.min.css")],
    (
        "#form { position: static; font-family: sans-serif } .card { margin: 0 } "
        ".switched { display: flex; gap: 10px; align-items: center } .range__input { width: 100% }"
    ),
    {
        "checkbox": (
            '<label class="checkbox" data-box><input class="checkbox__input" type="checkbox" {a}>'
            '<div class="checkbox__checkmark"></div> {label}</label>'
        ),
        "switch": (
            '<div class="switched"><label class="switch" data-box><input class="switch__input" type="checkbox" {a}>'
            '<div class="switch__toggle"><div class="switch__handle"></div></div></label>{label}</div>'
        ),
        "button": '<button class="button" {a}>{label}</button>',
        "tabs": '<div class="segment" style="width: 420px">{inner}</div>',
        "tab": (
            '<div class="segment__item" data-box><input class="segment__input" type="radio" name="tab" {checked} {a}>'
            '<div class="segment__button">{label}</div></div>'
        ),
        "dropdown": '<select class="select-input select-input--underbar" {a}>{inner}</select>',
        "field": '<input class="text-input text-input--underbar" type="text" {a}>',
        "spinbox": '<input class="text-input text-input--underbar" type="number" {a}>',
        "slider": (
            '<div class="range"><input class="range__input" type="range" style="background-size: {number}% 2px" {a}>'
            "</div>"
        ),
        # The plain bar has no track to measure by.
        "progress": (
            '<div class="progress-bar progress-bar--material" {a}>'
            '<div class="progress-bar__primary progress-bar--material__primary" style="width: {number}%"></div></div>'
        ),
        "frame": '<div class="card"><div class="heading">{label}</div>{inner}</div>',
    },
    ground='class="page"',
)
ONSEN_DARK = replace(
    ONSEN,
    stylesheets=[("onsenui", "css/dark-onsen-css-components.min.css")],
    css=f"{ONSEN.css} :root {{ color-scheme: dark }}",
)
