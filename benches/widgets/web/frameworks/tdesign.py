"""TDesign."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<label class="t-{kind} t-is-{{checked}} t-is-{{disabled}}" data-box>'
        f'<input class="t-{kind}__former" type="{kind}" {{a}}><span class="t-{kind}__input"></span>'
        f'<span class="t-{kind}__label">{{label}}</span></label>'
    )


def _button(theme: str) -> str:
    return (
        f'<button class="t-button t-button--variant-base t-button--theme-{theme} t-is-{{disabled}}" {{a}}>'
        '<span class="t-button__text">{label}</span></button>'
    )


def _step(name: str, path: str) -> str:
    return (
        '<button class="t-button t-button--variant-outline t-button--theme-default t-button--shape-square '
        f't-input-number__{name}"><svg class="t-icon t-size-m" viewBox="0 0 24 24" width="1em" height="1em">'
        f'<path d="{path}" stroke="currentColor" stroke-linecap="square" stroke-width="2"/></svg></button>'
    )


def _tabs(style: str) -> str:
    return (
        '<div class="t-tabs"><div class="t-tabs__header t-is-top"><div class="t-tabs__nav">'
        f'<div class="t-tabs__nav-container {style} t-is-top"><div class="t-tabs__nav-scroll">'
        '<div class="t-tabs__nav-wrap">{inner}</div></div></div></div></div></div>'
    )


def _tab(bar: str) -> str:
    return (
        '<div class="t-tabs__nav-item t-size-m {active}" {a}><div class="t-tabs__nav-item-wrapper {active}">'
        f'<span class="t-tabs__nav-item-text-wrapper">{{label}}</span></div>{bar}</div>'
    )


def _menu(theme: str) -> str:
    return (
        f'<div class="t-default-menu t-menu--{theme}" style="width: 100%"><div class="t-default-menu__inner">'
        '<ul class="t-menu">{inner}</ul></div></div>'
    )


_CARD_TAB = (
    '<div class="t-tabs__nav-item t-tabs__nav--card t-size-m {active}" {a}>'
    '<span class="t-tabs__nav-item-text-wrapper">{label}</span></div>'
)

TDESIGN = Framework(
    [("tdesign-vue", "dist/tdesign.min.css")],
    # Its own fonts come with macOS and Windows, and it names no fallback.
    ":root:root { --td-font-family: sans-serif; --td-font-family-medium: sans-serif }"
    "body { font: var(--td-font-body-medium); color: var(--td-text-color-primary);"
    " background: var(--td-bg-color-container) }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<label data-box><input type="checkbox" hidden {a}>'
            '<div class="t-switch t-size-m t-is-{checked} t-is-{disabled}">'
            '<span class="t-switch__handle t-is-{disabled}"></span>'
            '<div class="t-switch__content t-size-m t-is-{disabled}"></div></div>&ensp;{label}</label>'
        ),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": _tabs(""),
        "tab": _tab(""),
        "tab-on": _tab('<div class="t-tabs__bar t-is-top" style="left: 0; width: 100%"></div>'),
        "list": _menu("light"),
        "item": (
            '<li class="t-menu__item t-menu__item--plain {active}" {a}>'
            '<span class="t-menu__content">{label}</span></li>'
        ),
        "dropdown": (
            '<div class="t-select__wrap" data-box><div class="t-select-input t-select"><div class="t-input__wrap">'
            '<div class="t-input t-is-readonly t-input--suffix">'
            '<input class="t-input__inner" readonly value="{text}" {a}>'
            '<span class="t-input__suffix t-input__suffix-icon">'
            '<svg class="t-fake-arrow t-select__right-icon" width="16" height="16" fill="none">'
            '<path d="M3.75 5.8 8 10.04l4.24-4.24" stroke="black" stroke-opacity=".9" stroke-width="1.3"/></svg>'
            "</span></div></div></div></div>"
        ),
        "field": (
            '<div class="t-input__wrap" data-box><div class="t-input"><input class="t-input__inner" {a}></div></div>'
        ),
        "spinbox": (
            f'<div class="t-input-number t-size-m t-input-number--row" data-box>{_step("decrease", "M5 12h14")}'
            '<div class="t-input__wrap"><div class="t-input t-align-center"><input class="t-input__inner" {a}></div>'
            f"</div>{_step('increase', 'M12 5v14M5 12h14')}</div>"
        ),
        "slider": (
            '<div class="t-slider__container" aria-valuenow="{number}" {a}><div class="t-slider">'
            '<div class="t-slider__rail"><div class="t-slider__track" style="left: 0; width: {number}%"></div>'
            '<div class="t-slider__button-wrapper" style="left: {number}%"><div class="t-slider__button"></div></div>'
            "</div></div></div>"
        ),
        "progress": (
            '<div class="t-progress"><div class="t-progress--thin"><div class="t-progress__bar" {a}>'
            '<div class="t-progress__inner" style="width: {number}%"></div></div></div></div>'
        ),
        "frame": (
            '<div class="t-card t-size-s t-card--bordered"><div class="t-card__header">'
            '<div class="t-card__header-wrapper"><div class="t-card__title">{label}</div></div></div>'
            '<div class="t-card__body">{inner}</div></div>'
        ),
    },
    "t-is-active",
)
TDESIGN_DARK = replace(
    TDESIGN,
    templates={
        **TDESIGN.templates,
        "tabs": _tabs("t-tabs__nav--card"),
        "tab": _CARD_TAB,
        "tab-on": _CARD_TAB,
        "list": _menu("dark"),
    },
    root='<html theme-mode="dark">',
)
