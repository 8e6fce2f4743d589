"""Keen UI."""

from .markup import UNFRAMED, Framework, icon

_CSS = """
* { box-sizing: border-box } body { font-family: Roboto, sans-serif }
#form .toggles > *, #form .rows > *, #form .ui-tabs { margin: 0 } .toggles { gap: 10px }
"""


def _toggle(name: str, side: str, control: str) -> str:
    return (
        f'<label class="ui-{name} ui-{name}--color-primary ui-{name}--{side}-position-left is-{{checked}} '
        f'is-{{disabled}}" data-box>{control}<div class="ui-{name}__label-text">{{label}}</div></label>'
    )


def _button(colour: str) -> str:
    return (
        f'<button class="ui-button ui-button--type-primary ui-button--color-{colour} ui-button--size-normal '
        'is-{disabled}" {a}><div class="ui-button__content">{label}</div>'
        '<div class="ui-button__focus-ring"></div></button>'
    )


KEEN = Framework(
    [("keen-ui", "dist/keen-ui.min.css")],
    _CSS,
    {
        "checkbox": _toggle(
            "checkbox",
            "box",
            '<input class="ui-checkbox__input" type="checkbox" {a}><div class="ui-checkbox__checkmark">'
            '<div class="ui-checkbox__checkmark-background"></div><div class="ui-checkbox__focus-ring"></div></div>',
        ),
        "radio": _toggle(
            "radio",
            "button",
            '<div class="ui-radio__input-wrapper"><input class="ui-radio__input" type="radio" {a}>'
            '<div class="ui-radio__focus-ring"></div><span class="ui-radio__outer-circle"></span>'
            '<span class="ui-radio__inner-circle"></span></div>',
        ),
        "switch": _toggle(
            "switch",
            "switch",
            '<div class="ui-switch__input-wrapper"><input class="ui-switch__input" type="checkbox" {a}>'
            '<div class="ui-switch__track"></div><div class="ui-switch__thumb"><div class="ui-switch__focus-ring">'
            "</div></div></div>",
        ),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": (
            '<div class="ui-tabs ui-tabs--text-color-black ui-tabs--text-color-active-primary '
            'ui-tabs--background-color-default ui-tabs--indicator-color-primary"><div class="ui-tabs__header">'
            '<ul class="ui-tabs__header-items">{inner}</ul></div></div>'
        ),
        "tab": (
            '<li class="ui-tab-header-item ui-tab-header-item--type-text {active}" {a}>'
            '<div class="ui-tab-header-item__text">{label}</div></li>'
        ),
        "dropdown": (
            '<div class="ui-select ui-select--type-basic"><div class="ui-select__content">'
            '<div class="ui-select__label"><div class="ui-select__display" data-box>'
            '<div class="ui-select__display-value" {a}>{text}</div><span class="ui-icon ui-select__dropdown-button">'
            f"{icon('', '0 0 24 24', 'M6.984 9.984h10.03L12 15z')}</span></div></div></div></div>"
        ),
        "field": (
            '<div class="ui-textbox"><div class="ui-textbox__content"><label class="ui-textbox__label">'
            '<input class="ui-textbox__input" {a}></label></div></div>'
        ),
        "slider": (
            '<div class="ui-slider" aria-valuenow="{number}" {a}><div class="ui-slider__track">'
            '<div class="ui-slider__track-background"></div>'
            '<div class="ui-slider__track-fill" style="transform: scaleX({number}%)"></div>'
            '<div class="ui-slider__thumb" style="left: {number}%"></div></div></div>'
        ),
        "progress": (
            '<div class="ui-progress-linear ui-progress-linear--color-primary" {a}>'
            '<div class="ui-progress-linear__progress-bar is-determinate" style="transform: scaleX({number}%)"></div>'
            "</div>"
        ),
        "frame": UNFRAMED,
    },
    "is-active",
    root='<body modality="keyboard">',
    states={".ui-textbox.is-active": ".ui-textbox:focus-within"},
)
