"""Oruga, in its default theme."""

from .markup import UNFRAMED, Framework


def _toggle(name: str, kind: str, more: str = "") -> str:
    return (
        f'<div class="o-{name} o-{name}--{{checked}} o-{name}--{{disabled}} {more}" data-box>'
        f'<input class="o-{name}__input" type="{kind}" {{a}}><label class="o-{name}__label">{{label}}</label></div>'
    )


ORUGA = Framework(
    [("@oruga-ui/theme-oruga", "dist/theme.css")],
    ".toggles { gap: 10px }",
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle("switch", "checkbox", "o-switch--rounded"),
        "button": (
            '<button class="o-button o-button--{primary} o-button--{disabled}" {a}><span class="o-button__wrapper">'
            '<span class="o-button__label">{label}</span></span></button>'
        ),
        "tabs": '<div class="o-tabs o-tabs--default"><div class="o-tabs__list">{inner}</div></div>',
        "tab": '<button class="o-tabs__tab {active}" {a}><span class="o-tabs__tab-label">{label}</span></button>',
        "list": '<div class="o-listbox o-listbox--selectable"><ul class="o-listbox__list">{inner}</ul></div>',
        "item": '<li class="o-listbox__item o-listbox__item--selectable {active}" {a}><span>{label}</span></li>',
        "dropdown": (
            '<div class="o-select o-select--expanded">'
            '<select class="o-select__input o-select__input--arrowed" {a}>{inner}</select></div>'
        ),
        "field": '<div class="o-input o-input--expanded"><input class="o-input__input" type="text" {a}></div>',
        "spinbox": '<div class="o-input o-input--expanded"><input class="o-input__input" type="number" {a}></div>',
        "slider": (
            '<div class="o-slider" aria-valuenow="{number}" {a}><div class="o-slider__track">'
            '<div class="o-slider__fill" style="left: 0; width: {number}%"></div>'
            '<div class="o-slider__thumb-wrapper" style="left: {number}%"><div class="o-slider__thumb"></div></div>'
            "</div></div>"
        ),
        "frame": UNFRAMED,
    },
    "chosen",
    never_disabled=["switch"],
    states={".o-tabs__tab--active": ".o-tabs__tab.chosen", ".o-listbox__item--selected": ".o-listbox__item.chosen"},
)
