"""UIkit."""

from .markup import Framework

UIKIT = Framework(
    [("uikit", "dist/css/uikit.min.css")],
    ".uk-tab, .uk-progress { margin: 0 !important } .turned .uk-range { max-width: none }",
    {
        "checkbox": '<label><input class="uk-checkbox" type="checkbox" {a}> {label}</label>',
        "radio": '<label><input class="uk-radio" type="radio" name="radio" {a}> {label}</label>',
        "button": '<button class="uk-button uk-button-{variant}" {a}>{label}</button>',
        "tabs": '<ul class="uk-tab">{inner}</ul>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "list": '<ul class="uk-nav uk-nav-secondary">{inner}</ul>',
        "item": '<li class="{active}" {a}><a>{label}</a></li>',
        "dropdown": '<select class="uk-select" {a}>{inner}</select>',
        "field": '<input class="uk-input" type="text" {a}>',
        "spinbox": '<input class="uk-input" type="number" {a}>',
        "slider": '<input class="uk-range" type="range" {a}>',
        "progress": '<progress class="uk-progress" max="100" {a}></progress>',
        "frame": '<div class="uk-card uk-card-default uk-card-small uk-card-body"><h5>{label}</h5>{inner}</div>',
    },
    "uk-active",
)
