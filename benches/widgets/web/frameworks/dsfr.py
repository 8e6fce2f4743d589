"""The French state's design system."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="fr-{kind}-group" data-box><input type="{kind}" {{a}}>'
        '<label class="fr-label">{label}</label></div>'
    )


DSFR = Framework(
    [("@gouvfr/dsfr", "dist/dsfr.min.css")],
    ".toggles { gap: 12px } .fr-toggle label { width: auto } .fr-tabs::before { display: none }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="fr-toggle" data-box><input class="fr-toggle__input" type="checkbox" {a}>'
            '<label class="fr-toggle__label">{label}</label></div>'
        ),
        "button": '<button class="fr-btn fr-btn--{variant}" {a}>{label}</button>',
        "tabs": '<div class="fr-tabs"><ul class="fr-tabs__list">{inner}</ul></div>',
        "tab": '<li><button class="fr-tabs__tab {active}" aria-selected="{selected}" {a}>{label}</button></li>',
        "list": '<nav class="fr-sidemenu"><ul class="fr-sidemenu__list">{inner}</ul></nav>',
        "item": '<li class="fr-sidemenu__item"><a class="fr-sidemenu__link" href="#" {a}>{label}</a></li>',
        "item-on": (
            '<li class="fr-sidemenu__item"><a class="fr-sidemenu__link {active}" aria-current="page" {a}>{label}</a>'
            "</li>"
        ),
        "dropdown": '<select class="fr-select" {a}>{inner}</select>',
        "field": '<input class="fr-input" {a}>',
        "spinbox": '<input class="fr-input" type="number" {a}>',
        "frame": '<div><div class="fr-fieldset__legend">{label}</div>{inner}</div>',
    },
    "chosen",  # For the truth alone: its own mark is an ARIA attribute.
)
DSFR_DARK = replace(DSFR, root='<html data-fr-theme="dark">')
