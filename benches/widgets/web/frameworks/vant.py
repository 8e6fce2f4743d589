"""Vant."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str, shape: str) -> str:
    icon = f"van-{kind}__icon"
    return (
        f'<div class="van-{kind} van-{kind}--{{disabled}}" data-box><input type="{kind}" hidden {{a}}>'
        f'<div class="{icon} {icon}--{shape} {icon}--{{disabled}} {icon}--{{checked}}">'
        '<i class="van-badge__wrapper van-icon van-icon-success"></i></div>'
        f'<span class="van-{kind}__label van-{kind}__label--{{disabled}}">{{label}}</span></div>'
    )


def _switch(state: str) -> str:
    return (
        '<label style="display: flex; align-items: center; gap: 8px" data-box><input type="checkbox" hidden {a}>'
        f'<div class="van-switch {state} van-switch--{{disabled}}"><div class="van-switch__node"></div></div>'
        "{label}</label>"
    )


def _button(style: str) -> str:
    return (
        f'<button class="van-button van-button--{style} van-button--normal van-button--{{disabled}}" {{a}}>'
        '<div class="van-button__content"><span class="van-button__text">{label}</span></div></button>'
    )


def _tabs(style: str, line: str) -> dict[str, str]:
    text = '<span class="van-tab__text van-tab__text--ellipsis">{label}</span>'
    return {
        "tabs": (
            f'<div class="van-tabs van-tabs--{style}"><div class="van-tabs__wrap">'
            f'<div class="van-tabs__nav van-tabs__nav--{style}">{{inner}}</div></div></div>'
        ),
        "tab": f'<div class="van-tab van-tab--{style}" {{a}}>{text}</div>',
        "tab-on": f'<div class="van-tab van-tab--{style} van-tab--active {{active}}" {{a}}>{text}{line}</div>',
    }


_ITEM = '<div class="van-badge__wrapper van-sidebar-item__text">{label}</div>'

VANT = Framework(
    [("vant", "lib/index.css")],
    "body { font-size: 14px; color: var(--van-text-color); background: var(--van-background) }"
    ".upright > div { gap: 14px } .rows { column-gap: 16px }",  # A knob reaches past the end of its track.
    {
        "checkbox": _toggle("checkbox", "square"),  # A round one would be the same as a radio button.
        "radio": _toggle("radio", "round"),
        "switch": _switch(""),
        "switch-on": _switch("van-switch--on"),
        "button": _button("default"),
        "button-on": _button("primary"),
        **_tabs("line", '<div class="van-tabs__line" style="bottom: 0; left: 50%; translate: -50%"></div>'),
        "list": '<div class="van-sidebar" style="width: auto">{inner}</div>',
        "item": f'<div class="van-sidebar-item" {{a}}>{_ITEM}</div>',
        "item-on": f'<div class="van-sidebar-item van-sidebar-item--select {{active}}" {{a}}>{_ITEM}</div>',
        "dropdown": (
            '<div class="van-dropdown-menu" {a}><div class="van-dropdown-menu__bar">'
            '<div class="van-dropdown-menu__item"><span class="van-dropdown-menu__title">'
            '<div class="van-ellipsis">{text}</div></span></div></div></div>'
        ),
        "spinbox": (
            '<div class="van-stepper" style="justify-self: start" data-box><button class="van-stepper__minus"></button>'
            '<input class="van-stepper__input" {a}><button class="van-stepper__plus"></button></div>'
        ),
        "field": (
            '<div class="van-cell van-field" data-box><div class="van-cell__value van-field__value">'
            '<div class="van-field__body"><input class="van-field__control" {a}></div></div></div>'
        ),
        "slider": (
            '<div style="padding-block: 11px" aria-valuenow="{number}" {a}><div class="van-slider">'
            '<div class="van-slider__bar" style="left: 0; width: {number}%">'
            '<div class="van-slider__button-wrapper van-slider__button-wrapper--right">'
            '<div class="van-slider__button"></div></div></div></div></div>'
        ),
        "progress": (
            '<div class="van-progress" {a}><span class="van-progress__portion" style="width: {number}%"></span></div>'
        ),
        # A cell group has the colour of a field, which would vanish on it.
        "frame": '<div><div class="van-cell-group__title" style="padding-inline: 0">{label}</div>{inner}</div>',
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
)
VANT_DARK = replace(
    VANT,
    templates={**VANT.templates, **_tabs("card", "")},
    root='<html class="van-theme-dark">',
)
