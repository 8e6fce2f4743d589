"""The design system of the Centers for Medicare & Medicaid Services."""

from .markup import UNFRAMED, Framework, icon

_PACKAGE = "@cmsgov/design-system"
_ICON = "ds-c-icon ds-u-font-size--sm"
_ARROW = icon(
    _ICON,
    "0 0 448 512",
    "M212.7 148.7c6.2-6.2 16.4-6.2 22.6 0l160 160c6.2 6.2 6.2 16.4 0 22.6s-16.4 6.2-22.6 0L224 182.6 75.3 331.3"
    "c-6.2 6.2-16.4 6.2-22.6 0s-6.2-16.4 0-22.6l160-160z",
)


def _choice(kind: str) -> str:
    return (
        f'<div class="ds-c-choice-wrapper" data-box><input class="ds-c-choice" type="{kind}" {{a}}>'
        '<label class="ds-c-label"><span>{label}</span></label></div>'
    )


CMS = Framework(
    [(_PACKAGE, "dist/css/index.css"), (_PACKAGE, "dist/css/core-theme.css")],
    ".rows > label { margin: 0 }",
    {
        "checkbox": _choice("checkbox"),
        "radio": _choice("radio"),
        "button": '<button class="ds-c-button" {a}>{label}</button>',
        "button-on": '<button class="ds-c-button ds-c-button--solid" {a}>{label}</button>',
        "tabs": '<div class="ds-c-tabs">{inner}</div>',
        "tab": '<a class="ds-c-tabs__item {active}" aria-selected="{selected}" href="#" {a}>{label}</a>',
        "list": '<ul class="ds-c-vertical-nav" role="list">{inner}</ul>',
        "item": (
            '<li class="ds-c-vertical-nav__item"><a class="ds-c-vertical-nav__label {active}" href="#" {a}>{label}</a>'
            "</li>"
        ),
        "dropdown": (
            '<div class="ds-c-dropdown"><button class="ds-c-dropdown__button ds-c-field" aria-expanded="false" {a}>'
            '<span class="ds-c-dropdown__label-text">{text}</span>'
            f'<span class="ds-c-dropdown__caret">{_ARROW}</span></button></div>'
        ),
        "field": '<input class="ds-c-field" type="text" {a}>',
        "frame": UNFRAMED,
    },
    "chosen",
    states={".ds-c-vertical-nav__label--current": ".chosen:where(.ds-c-vertical-nav__label)"},
    fonts=[("Open Sans", _PACKAGE, "dist/fonts/opensans-regular-webfont.woff2")],
)
