"""Material Design Lite. Its lists have no chosen item, and it has no drop-down or spin box."""

from .markup import Framework


def _toggle(kind: str, field: str, parts: str) -> str:
    return (
        f'<label class="mdl-{kind} is-upgraded is-{{checked}} is-{{disabled}}" data-box><input {field} {{a}}>'
        f'<span class="mdl-{kind}__label">{{label}}</span>{parts}</label>'
    )


MDL = Framework(
    [("material-design-lite", "dist/material.indigo-pink.min.css")],
    (
        ".mdl-card, .mdl-textfield, .mdl-progress { width: auto; min-height: 0 } .mdl-textfield { padding: 6px 0 } "
        ".mdl-card__supporting-text { box-sizing: border-box; width: 100% } .toggles { gap: 10px } "
        ".mdl-checkbox, .mdl-switch { width: auto } .mdl-switch { padding-right: 24px !important; white-space: nowrap }"
    ),
    {
        "checkbox": _toggle(
            "checkbox",
            'class="mdl-checkbox__input" type="checkbox"',
            '<span class="mdl-checkbox__box-outline"><span class="mdl-checkbox__tick-outline"></span></span>',
        ),
        "radio": _toggle(
            "radio",
            'class="mdl-radio__button" type="radio" name="radio"',
            '<span class="mdl-radio__outer-circle"></span><span class="mdl-radio__inner-circle"></span>',
        ),
        "switch": _toggle(
            "switch",
            'class="mdl-switch__input" type="checkbox"',
            '<div class="mdl-switch__track"></div><div class="mdl-switch__thumb"></div>',
        ),
        "button": '<button class="mdl-button mdl-button--raised" {a}>{label}</button>',
        "button-on": '<button class="mdl-button mdl-button--raised mdl-button--colored" {a}>{label}</button>',
        "tabs": '<div class="mdl-tabs is-upgraded"><div class="mdl-tabs__tab-bar">{inner}</div></div>',
        "tab": '<a class="mdl-tabs__tab {active}" {a}>{label}</a>',
        "field": '<div class="mdl-textfield is-dirty"><input class="mdl-textfield__input" type="text" {a}></div>',
        "slider": (
            '<div class="mdl-slider__container"><input class="mdl-slider is-upgraded" type="range" {a}>'
            '<div class="mdl-slider__background-flex">'
            '<div class="mdl-slider__background-lower" style="flex: {number}"></div>'
            '<div class="mdl-slider__background-upper" style="flex: calc(100 - {number})"></div></div></div>'
        ),
        "progress": (
            '<div class="mdl-progress" {a}><div class="progressbar bar bar1" style="width: {number}%"></div>'
            '<div class="bufferbar bar bar2" style="width: 100%"></div></div>'
        ),
        "frame": (
            '<div class="mdl-card mdl-shadow--2dp"><div class="mdl-card__title">'
            '<h2 class="mdl-card__title-text">{label}</h2></div>'
            '<div class="mdl-card__supporting-text">{inner}</div></div>'
        ),
    },
    "is-active",
)
