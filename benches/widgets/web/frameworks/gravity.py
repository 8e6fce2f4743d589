"""Gravity UI 6."""

from dataclasses import replace

from .markup import Framework, icon

_PARTS = ("ControlLabel", "Checkbox", "Radio", "Switch", "Button", "Tabs", "Menu", "Progress", "Card")
_TICK = icon(
    "g-checkbox__icon-svg g-checkbox__icon-svg_type_tick",
    "0 0 12 10",
    "M.49 5.385l1.644-1.644 4.385 4.385L4.874 9.77.49 5.385zm4.384 1.096L10.356 1 12 2.644 6.519 8.126z",
)


def _toggle(name: str, kind: str, before: str = "", after: str = "") -> str:
    return (
        '<label class="g-control-label g-control-label_size_m g-control-label_{disabled} '
        f'g-{name} g-{name}_size_m g-{name}_{{checked}} g-{name}_{{disabled}}" data-box>'
        f'<span class="g-{name}__indicator g-control-label__indicator">{before}'
        f'<input class="g-{name}__control" type="{kind}" {{a}}><span class="g-{name}__outline"></span>{after}</span>'
        f'<span class="g-control-label__text g-{name}__text">{{label}}</span></label>'
    )


def _button(view: str) -> str:
    return (
        f'<button class="g-button g-button_view_{view} g-button_size_m g-button_pin_round-round g-button_{{disabled}}" '
        '{a}><span class="g-button__text">{label}</span></button>'
    )


GRAVITY = Framework(
    [
        ("@gravity-ui/uikit", "styles/styles.css"),
        ("@gravity-ui/uikit", "build/esm/components/controls/TextInput/TextInput.css"),
        *(("@gravity-ui/uikit", f"build/esm/components/{part}/{part}.css") for part in _PARTS),
    ],
    ".toggles { gap: 10px } .g-card { padding: 12px } .g-progress { width: 100% }",
    {
        "checkbox": _toggle("checkbox", "checkbox", f'<span class="g-checkbox__icon">{_TICK}</span>'),
        "radio": _toggle("radio", "radio", '<span class="g-radio__disc"></span>'),
        "switch": _toggle("switch", "checkbox", after='<span class="g-switch__slider"></span>'),
        "button": _button("normal"),
        "button-on": _button("action"),
        "tabs": '<div class="g-tabs g-tabs_size_m g-tabs_direction_horizontal">{inner}</div>',
        "tab": (
            '<div class="g-tabs__item g-tabs__item_{active} {active}" {a}><div class="g-tabs__item-content">'
            '<div class="g-tabs__item-title">{label}</div></div></div>'
        ),
        "list": '<ul class="g-menu g-menu_size_m">{inner}</ul>',
        "item": '<li class="g-menu__item" {a}><div class="g-menu__item-content">{label}</div></li>',
        "item-on": (
            '<li class="g-menu__item g-menu__item_selected {active}" {a}>'
            '<div class="g-menu__item-content">{label}</div></li>'
        ),
        "field": (
            '<span class="g-text-input g-text-input_view_normal g-text-input_size_m g-text-input_pin_round-round" '
            'data-box><span class="g-text-input__content"><input class="g-text-input__control" {a}></span></span>'
        ),
        "progress": (
            '<div class="g-progress g-progress_size_s" {a}>'
            '<div class="g-progress__item g-progress__item_theme_info" style="width: {number}%"></div></div>'
        ),
        "frame": (
            '<div class="g-card g-card_theme_normal g-card_view_outlined g-card_type_container g-card_size_m">'
            '<div class="heading">{label}</div>{inner}</div>'
        ),
    },
    "active",
    root='<body class="g-root g-root_theme_light">',
)
GRAVITY_DARK = replace(GRAVITY, root='<body class="g-root g-root_theme_dark">')
