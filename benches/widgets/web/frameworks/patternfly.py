"""PatternFly."""

from .markup import Framework

PATTERNFLY = Framework(
    [("@patternfly/patternfly", "patternfly.min.css")],
    "",
    {
        "checkbox": (
            '<div class="pf-v5-c-check"><input class="pf-v5-c-check__input" type="checkbox" {a}>'
            '<label class="pf-v5-c-check__label pf-m-{disabled}">{label}</label></div>'
        ),
        "radio": (
            '<div class="pf-v5-c-radio"><input class="pf-v5-c-radio__input" type="radio" name="radio" {a}>'
            '<label class="pf-v5-c-radio__label pf-m-{disabled}">{label}</label></div>'
        ),
        "switch": (
            '<label class="pf-v5-c-switch" data-box><input class="pf-v5-c-switch__input" type="checkbox" {a}>'
            '<span class="pf-v5-c-switch__toggle"></span><span class="pf-v5-c-switch__label">{label}</span></label>'
        ),
        "button": '<button class="pf-v5-c-button pf-m-{variant}" {a}>{label}</button>',
        "tabs": '<div class="pf-v5-c-tabs"><ul class="pf-v5-c-tabs__list">{inner}</ul></div>',
        "tab": '<li class="pf-v5-c-tabs__item {active}" {a}><button class="pf-v5-c-tabs__link">{label}</button></li>',
        "list": '<div class="pf-v5-c-simple-list"><ul>{inner}</ul></div>',
        "item": '<li><button class="pf-v5-c-simple-list__item-link {active}" {a}>{label}</button></li>',
        "dropdown": (
            '<div class="pf-v5-c-select"><button class="pf-v5-c-select__toggle" {a}>'
            '<span class="pf-v5-c-select__toggle-wrapper">{text}</span>'
            '<svg class="pf-v5-c-select__toggle-arrow" width="10" height="16" viewBox="0 0 10 16">'
            '<path d="M0 6h10l-5 5z"/></svg></button></div>'
        ),
        "field": '<span class="pf-v5-c-form-control"><input type="text" {a}></span>',
        "spinbox": '<span class="pf-v5-c-form-control"><input type="number" {a}></span>',
        "slider": (
            '<div class="pf-v5-c-slider" style="--pf-v5-c-slider--value: {number}%" aria-valuenow="{number}" {a}>'
            '<div class="pf-v5-c-slider__main"><div class="pf-v5-c-slider__rail">'
            '<div class="pf-v5-c-slider__rail-track"></div></div><div class="pf-v5-c-slider__thumb"></div></div></div>'
        ),
        "progress": (
            '<div class="pf-v5-c-progress pf-m-singleline" style="gap: 0"><div class="pf-v5-c-progress__bar" {a}>'
            '<div class="pf-v5-c-progress__indicator" style="width: {number}%"></div></div></div>'
        ),
        "frame": (
            '<div class="pf-v5-c-card pf-m-flat pf-m-compact"><div class="pf-v5-c-card__title">'
            '<h2 class="pf-v5-c-card__title-text">{label}</h2></div><div class="pf-v5-c-card__body">{inner}</div></div>'
        ),
    },
    "pf-m-current",
)
