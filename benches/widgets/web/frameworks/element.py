"""Element Plus."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<label class="el-{kind} is-{{checked}} is-{{disabled}}" data-box>'
        f'<span class="el-{kind}__input is-{{checked}} is-{{disabled}}">'
        f'<input class="el-{kind}__original" type="{kind}" name="{kind}" {{a}}><span class="el-{kind}__inner"></span>'
        f'</span><span class="el-{kind}__label">{{label}}</span></label>'
    )


def _icon(path: str, classes: str = "") -> str:
    return (
        f'<i class="el-icon {classes}"><svg viewBox="0 0 16 16"><path d="{path}" fill="none" stroke="currentColor"/>'
        "</svg></i>"
    )


_INPUT = (
    '<div class="el-input"><div class="el-input__wrapper" data-box><input class="el-input__inner" type="text" {a}>'
    "</div></div>"
)
ELEMENT = Framework(
    [("element-plus", "dist/index.css"), ("element-plus", "theme-chalk/dark/css-vars.css")],
    (
        "body { font: 14px sans-serif; color: var(--el-text-color-primary); background: var(--el-bg-color) } "
        ".toggles { gap: 0 } .turned { margin-block: 10px } "
        ".el-menu { --el-menu-item-height: 40px; --el-menu-level: 0 } "
        ".el-tabs__item:not(.is-active) > div { display: none }"
    ),
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="el-switch is-{checked} is-{disabled}" data-box>'
            '<input class="el-switch__input" type="checkbox" {a}>'
            '<span class="el-switch__core"><div class="el-switch__action"></div></span>'
            '<span class="el-switch__label el-switch__label--right {active}"><span>{label}</span></span></div>'
        ),
        "button": '<button class="el-button el-button--{primary} is-{disabled}" {a}><span>{label}</span></button>',
        "tabs": (
            '<div class="el-tabs__nav-wrap" style="flex: none"><div class="el-tabs__nav" '
            'style="--el-tabs-header-height: 40px">{inner}</div></div>'
        ),
        "tab": (
            '<div class="el-tabs__item {active}" {a}>{label}'
            '<div class="el-tabs__active-bar" style="left: 20px; right: 20px"></div></div>'
        ),
        "list": '<ul class="el-menu el-menu--vertical">{inner}</ul>',
        "item": '<li class="el-menu-item {active}" {a}>{label}</li>',
        "dropdown": (
            '<div class="el-select"><div class="el-select__wrapper" {a}><div class="el-select__selection">'
            '<div class="el-select__selected-item el-select__placeholder"><span>{text}</span></div></div>'
            f'<div class="el-select__suffix">{_icon("M2.5 5.5L8 11l5.5-5.5", "el-select__caret")}</div></div></div>'
        ),
        "field": _INPUT,
        "spinbox": (
            f'<div class="el-input-number"><span class="el-input-number__decrease">{_icon("M2 8h12")}</span>'
            f'<span class="el-input-number__increase">{_icon("M2 8h12M8 2v12")}</span>{_INPUT}</div>'
        ),
        "slider": (
            '<div class="el-slider" aria-valuenow="{number}" {a}><div class="el-slider__runway">'
            '<div class="el-slider__bar" style="width: {number}%; left: 0"></div>'
            '<div class="el-slider__button-wrapper" style="left: {number}%"><div class="el-slider__button"></div></div>'
            "</div></div>"
        ),
        "progress": (
            '<div class="el-progress-bar"><div class="el-progress-bar__outer" style="height: 6px" {a}>'
            '<div class="el-progress-bar__inner" style="width: {number}%"></div></div></div>'
        ),
        "frame": (
            '<div class="el-card is-always-shadow"><div class="el-card__header">{label}</div>'
            '<div class="el-card__body">{inner}</div></div>'
        ),
    },
    "is-active",
)
ELEMENT_DARK = replace(ELEMENT, root='<html class="dark">')
