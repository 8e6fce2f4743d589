"""daisyUI."""

from dataclasses import replace

from .markup import Framework

DAISY = Framework(
    [("daisyui", "daisyui.css")],
    (
        # Stands in for Tailwind's reset, which it builds on.
        "@layer base { * { box-sizing: border-box; border: 0 solid; margin: 0; padding: 0; font: inherit } "
        "ul { list-style: none } html { font: 16px/1.5 sans-serif } }"
    ),
    {
        "checkbox": '<label class="label"><input class="checkbox" type="checkbox" {a}>{label}</label>',
        "radio": '<label class="label"><input class="radio" type="radio" name="radio" {a}>{label}</label>',
        "switch": '<label class="label"><input class="toggle" type="checkbox" {a}>{label}</label>',
        "button": '<button class="btn btn-{primary}" {a}>{label}</button>',
        "tabs": '<div class="tabs tabs-box">{inner}</div>',
        "tab": '<a class="tab {active}" {a}>{label}</a>',
        "list": '<ul class="menu bg-base-200 rounded-box" style="width: 100%">{inner}</ul>',
        "item": '<li><a class="{active}" {a}>{label}</a></li>',
        "dropdown": '<select class="select" {a}>{inner}</select>',
        "field": '<input class="input" type="text" {a}>',
        "spinbox": '<input class="input" type="number" {a}>',
        "slider": '<input class="range" type="range" {a}>',
        "progress": '<progress class="progress progress-primary" max="100" {a}></progress>',
        "frame": (
            '<div class="card card-border card-sm"><div class="card-body">'
            '<h2 class="card-title">{label}</h2>{inner}</div></div>'
        ),
    },
    "tab-active menu-active",
)
DAISY_DARK = replace(DAISY, ground='data-theme="dark"')
