"""Helios, the design system of HashiCorp."""

from .markup import UNFRAMED, Framework, icon

_TICK = icon(
    "hds-icon hds-dropdown-list-item__checkmark-icon",
    "0 0 16 16",
    "M13.72 3.22a.75.75 0 0 1 1.06 1.06l-8.5 8.5a.753.753 0 0 1-1.06 0l-4-4a.75.75 0 0 1 1.06-1.06l3.47 3.47z",
).replace("<svg", '<svg width="16" height="16"')
_TEXT = "hds-typography-body-200"
_CSS = """
body { font: 14px var(--token-typography-font-stack-text); color: var(--token-color-foreground-strong) }
*, ::before, ::after { box-sizing: border-box } .toggles { gap: 12px }
#form .hds-dropdown__content { position: static; display: flex; width: auto; min-width: 0 }
"""


def _flag(control: str) -> str:
    return (
        '<div class="hds-form-field--layout-flag" data-box>'
        '<label class="hds-form-label hds-form-field__label">{label}</label>'
        f'<div class="hds-form-field__control">{control}</div></div>'
    )


def _tab(state: str, indicator: str) -> str:
    return (
        f'<li class="hds-tabs__tab {state} {{active}}" {{a}}>'
        f'<button class="hds-tabs__tab-button">{{label}}</button>{indicator}</li>'
    )


def _item(state: str, mark: str) -> str:
    return (
        '<li class="hds-dropdown-list-item hds-dropdown-list-item--color-action '
        f'hds-dropdown-list-item--variant-checkmark {state} {{active}}" {{a}}>'
        '<button class="hds-dropdown-list-item__interactive">'
        f'<span class="hds-dropdown-list-item__interactive-text {_TEXT} hds-font-weight-medium">{{label}}</span>'
        f'<span class="hds-dropdown-list-item__checkmark">{mark}</span></button></li>'
    )


HELIOS = Framework(
    [("@hashicorp/design-system-components", "dist/styles/@hashicorp/design-system-components.css")],
    _CSS,
    {
        "checkbox": _flag('<input class="hds-form-checkbox" type="checkbox" {a}>'),
        "radio": _flag('<input class="hds-form-radio" type="radio" {a}>'),
        "switch": _flag(
            '<div class="hds-form-toggle"><input class="hds-form-toggle__control" type="checkbox" {a}>'
            '<div class="hds-form-toggle__facade"></div></div>'
        ),
        "button": (
            '<button class="hds-button hds-button--color-{variant} hds-button--size-medium" {a}>'
            '<span class="hds-button__text">{label}</span></button>'
        ),
        "tabs": (
            '<div class="hds-tabs hds-tabs--size-medium"><div class="hds-tabs__tablist-wrapper">'
            '<ul class="hds-tabs__tablist">{inner}</ul></div></div>'
        ),
        "tab": _tab("", ""),
        # A script would measure the chosen tab, and put the indicator there.
        "tab-on": _tab(
            "hds-tabs__tab--is-selected", '<div class="hds-tabs__tab-indicator" style="--indicator-width: 100%"></div>'
        ),
        "list": '<div class="hds-dropdown__content"><ul class="hds-dropdown__list">{inner}</ul></div>',
        "item": _item("", ""),
        "item-on": _item("hds-dropdown-list-item--variant-checkmark-selected", _TICK),
        "dropdown": f'<select class="hds-form-select {_TEXT}" {{a}}>{{inner}}</select>',
        "field": f'<input class="hds-form-text-input {_TEXT}" type="text" {{a}}>',
        "frame": UNFRAMED,
    },
    "chosen",
)
