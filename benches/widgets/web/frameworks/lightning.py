"""Salesforce Lightning Design System."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        '<div class="slds-form-element"><div class="slds-form-element__control">'
        f'<div class="slds-{kind}" data-box><input type="{kind}" name="{kind}" {{a}}>'
        f'<label class="slds-{kind}__label"><span class="slds-{kind}_faux"></span>'
        '<span class="slds-form-element__label">{label}</span></label></div></div></div>'
    )


LIGHTNING = Framework(
    [("@salesforce-ux/design-system", "assets/styles/salesforce-lightning-design-system.min.css")],
    "html { background: #fff }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<label class="slds-checkbox_toggle slds-grid" data-box>'
            '<span class="slds-form-element__label slds-m-bottom_none">{label}</span><input type="checkbox" {a}>'
            '<span class="slds-checkbox_faux_container"><span class="slds-checkbox_faux"></span></span></label>'
        ),
        "button": '<button class="slds-button slds-button_neutral" {a}>{label}</button>',
        "button-on": '<button class="slds-button slds-button_brand" {a}>{label}</button>',
        "tabs": '<div class="slds-tabs_default"><ul class="slds-tabs_default__nav">{inner}</ul></div>',
        "tab": '<li class="slds-tabs_default__item {active}" {a}><a class="slds-tabs_default__link">{label}</a></li>',
        "list": '<nav class="slds-nav-vertical"><ul>{inner}</ul></nav>',
        "item": (
            '<li class="slds-nav-vertical__item {active}" {a}><a class="slds-nav-vertical__action">{label}</a></li>'
        ),
        "dropdown": '<div class="slds-select_container"><select class="slds-select" {a}>{inner}</select></div>',
        "field": '<input class="slds-input" type="text" {a}>',
        "spinbox": '<input class="slds-input" type="number" {a}>',
        "slider": '<div class="slds-slider"><input class="slds-slider__range" type="range" {a}></div>',
        "progress": (
            '<div class="slds-progress-bar" {a}><span class="slds-progress-bar__value" style="width: {number}%"></span>'
            "</div>"
        ),
        "frame": (
            '<div class="slds-box slds-box_small"><h2 class="slds-text-heading_small slds-m-bottom_x-small">{label}'
            "</h2>{inner}</div>"
        ),
    },
    "slds-is-active",
)
