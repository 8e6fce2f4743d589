"""Carbon Design System."""

from .markup import Framework

CARBON = Framework(
    [("carbon-components", "css/carbon-components.min.css")],
    (
        ".bx--slider { min-width: 0; margin: 0 } .bx--select-input { width: 100% } "
        ".bx--toggle-input__label .bx--toggle__switch { margin-top: 0 } "
        ".bx--toggle__text--on, .bx--toggle__text--off { white-space: nowrap }"
    ),
    {
        "checkbox": (
            '<div data-box><input class="bx--checkbox" type="checkbox" {a}>'
            '<label class="bx--checkbox-label">'
            '<span class="bx--checkbox-label-text">{label}</span></label></div>'
        ),
        "radio": (
            '<div data-box><input class="bx--radio-button" type="radio" name="radio" {a}>'
            '<label class="bx--radio-button__label"><span class="bx--radio-button__appearance"></span>{label}</label>'
            "</div>"
        ),
        "switch": (
            '<div data-box><input class="bx--toggle-input" type="checkbox" {a}><label class="bx--toggle-input__label">'
            '<span class="bx--toggle__switch"><span class="bx--toggle__text--off">{label}</span>'
            '<span class="bx--toggle__text--on">{label}</span></span></label></div>'
        ),
        "button": '<button class="bx--btn bx--btn--field bx--btn--{variant}" {a}>{label}</button>',
        "tabs": '<div class="bx--tabs"><ul class="bx--tabs__nav">{inner}</ul></div>',
        "tab": ('<li class="bx--tabs__nav-item {active}" {a}><a class="bx--tabs__nav-link">{label}</a></li>'),
        "list": "<ul>{inner}</ul>",
        "item": (
            '<li class="bx--side-nav__item"><a class="bx--side-nav__link {active}" {a}>'
            '<span class="bx--side-nav__link-text">{label}</span></a></li>'
        ),
        "dropdown": (
            '<div class="bx--select"><div class="bx--select-input__wrapper">'
            '<select class="bx--select-input" {a}>{inner}</select>'
            '<svg class="bx--select__arrow" width="16" viewBox="0 0 16 16">'
            '<path d="M8 11L3 6l.7-.7L8 9.6l4.3-4.3.7.7z"/></svg>'
            "</div></div>"
        ),
        "field": '<input class="bx--text-input" type="text" {a}>',
        "slider": (
            '<div class="bx--slider" aria-valuenow="{number}" {a}>'
            '<div class="bx--slider__thumb" style="left: {number}%"></div><div class="bx--slider__track"></div>'
            '<div class="bx--slider__filled-track" style="transform: translateY(-50%) scaleX(calc({number} / 100))">'
            "</div></div>"
        ),
        "progress": (
            '<div class="bx--progress-bar__track" {a}>'
            '<div class="bx--progress-bar__bar" style="transform: scaleX(calc({number} / 100))"></div></div>'
        ),
        "frame": '<fieldset><legend class="bx--label">{label}</legend>{inner}</fieldset>',
    },
    "bx--tabs__nav-item--selected bx--side-nav__link--current",
)
