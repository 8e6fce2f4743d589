"""Foundation for Sites."""

from .markup import Framework

FOUNDATION = Framework(
    [("foundation-sites", "dist/css/foundation.min.css")],
    (
        ".rows > *, .switch, .slider, .fieldset, .button, .toggles input { margin-block: 0 !important } "
        ".switched { display: flex; gap: 10px; align-items: center } .fieldset { min-width: 0 }"
    ),
    {
        "checkbox": '<div><input type="checkbox" {a}><label>{label}</label></div>',
        "radio": '<div><input type="radio" name="radio" {a}><label>{label}</label></div>',
        "switch": (
            '<div class="switched"><div class="switch small" data-box><input class="switch-input" type="checkbox" {a}>'
            '<label class="switch-paddle"></label></div><label>{label}</label></div>'
        ),
        "button": '<button class="button {variant}" {a}>{label}</button>',
        "tabs": '<ul class="tabs">{inner}</ul>',
        "tab": '<li class="tabs-title {active}" {a}><a aria-selected="{selected}">{label}</a></li>',
        "list": '<ul class="vertical menu">{inner}</ul>',
        "item": '<li class="{active}" {a}><a>{label}</a></li>',
        "dropdown": "<select {a}>{inner}</select>",
        "field": '<input type="text" {a}>',
        "spinbox": '<input type="number" {a}>',
        "slider": (
            '<div class="slider" aria-valuenow="{number}" {a}>'
            '<span class="slider-handle" style="left: calc((100% - 1.4rem) * {number} / 100)"></span>'
            '<span class="slider-fill" style="width: {number}%"></span></div>'
        ),
        "progress": '<div class="progress" {a}><div class="progress-meter" style="width: {number}%"></div></div>',
        "frame": '<fieldset class="fieldset"><legend>{label}</legend>{inner}</fieldset>',
    },
    "is-active",
)
