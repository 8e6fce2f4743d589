"""Fomantic UI."""

from .markup import Framework

FOMANTIC = Framework(
    [("fomantic-ui-css", "semantic.min.css")],
    "#form .ui.menu, #form .ui.segment, #form .ui.progress { margin: 0 } .ui.input > input { width: 100% }",
    {
        "checkbox": '<div class="ui checkbox" data-box><input type="checkbox" {a}><label>{label}</label></div>',
        "radio": (
            '<div class="ui radio checkbox" data-box><input type="radio" name="radio" {a}><label>{label}</label></div>'
        ),
        "switch": '<div class="ui toggle checkbox" data-box><input type="checkbox" {a}><label>{label}</label></div>',
        "button": '<button class="ui {primary} button" {a}>{label}</button>',
        "tabs": '<div class="ui tabular menu">{inner}</div>',
        "tab": '<a class="{active} item" {a}>{label}</a>',
        "list": '<div class="ui fluid vertical menu">{inner}</div>',
        "item": '<a class="{active} item" {a}>{label}</a>',
        "dropdown": (
            '<div class="ui fluid selection dropdown" {a}><i class="dropdown icon"></i><div class="text">{text}</div>'
            "</div>"
        ),
        "field": '<div class="ui input"><input type="text" {a}></div>',
        "spinbox": '<div class="ui input"><input type="number" {a}></div>',
        "slider": (
            '<div class="ui slider" aria-valuenow="{number}" {a}><div class="inner"><div class="track"></div>'
            '<div class="track-fill" style="width: {number}%"></div>'
            '<div class="thumb" style="left: calc({number}% - 0.75em)"></div></div></div>'
        ),
        "progress": (
            '<div class="ui small blue progress" {a}><div class="bar" style="width: {number}%; min-width: 0"></div>'
            "</div>"
        ),
        "frame": '<div class="ui segment"><h5 class="ui header">{label}</h5>{inner}</div>',
    },
    "active",
)
