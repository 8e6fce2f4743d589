"""Varlet 3. Only its script holds the other themes."""

from .markup import Framework


def _toggle(kind: str, state: str, mark: str) -> str:
    return (
        f'<div class="var-{kind}" data-box><input type="{kind}" hidden {{a}}>'
        f'<div class="var-{kind}__action var-{kind}--{state} var-{kind}--{{disabled}}">'
        f'<span class="var-{kind}__icon"><i class="var-icon var-icon--set var-icon-{mark}"></i></span></div>'
        f'<div class="var-{kind}__text var-{kind}--{{disabled}}">{{label}}</div></div>'
    )


def _switch(track: str) -> str:
    return (
        '<div class="switched"><div class="var-switch" data-box><input type="checkbox" hidden {a}>'
        '<div class="var-switch__block var-switch--{disabled}">'
        f'<div class="var-switch__track var-switch__track--{{active}}" style="{track}"></div>'
        '<div class="var-switch__ripple var-switch__ripple--{active}">'
        '<div class="var-switch__handle var-elevation--2 var-switch__handle--{active}"></div></div></div></div>'
        "{label}</div>"
    )


def _button(kind: str) -> str:
    return (
        f'<button class="var-button var--box var--inline-flex var-button--normal var-button--{kind} var-elevation--2 '
        'var-button--{disabled}" {a}><div class="var-button__content">{label}</div></button>'
    )


VARLET = Framework(
    [("@varlet/ui", "es/varlet.css")],
    (
        "body { font: 15px sans-serif } .switched { display: flex; gap: 12px; align-items: center; padding: 4px } "
        ".var-tab { position: relative } .var-tabs { flex: none } .var-paper { padding: 12px }"
    ),
    {
        "checkbox": _toggle("checkbox", "unchecked", "checkbox-blank-outline"),
        "checkbox-on": _toggle("checkbox", "checked", "checkbox-marked"),
        "radio": _toggle("radio", "unchecked", "radio-blank"),
        "radio-on": _toggle("radio", "checked", "radio-marked"),
        "switch": _switch("filter: brightness(0.6)"),
        "switch-on": _switch(""),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": (
            '<div class="var-tabs var--box var-tabs--item-horizontal">'
            '<div class="var-tabs__tab-wrap var-tabs--layout-horizontal">{inner}</div></div>'
        ),
        "tab": '<div class="var-tab var--box var-tab--inactive var-tab--horizontal" {a}>{label}</div>',
        "tab-on": (
            '<div class="var-tab var--box var-tab--active var-tab--horizontal {active}" {a}>{label}'
            '<div class="var-tabs__indicator var-tabs--layout-horizontal-indicator" style="width: 100%">'
            '<div class="var-tabs__indicator-inner var-tabs--layout-horizontal-indicator-inner"></div></div></div>'
        ),
        "field": (
            '<div class="var-field-decorator var--box var-field-decorator--standard var-field-decorator--small" '
            'data-box><div class="var-field-decorator__controller"><div class="var-field-decorator__middle '
            'var-field-decorator--middle-non-hint"><input class="var-input__input" {a}></div></div>'
            '<div class="var-field-decorator__line"></div></div>'
        ),
        "progress": (
            '<div class="var-progress__linear"><div class="var-progress__linear-block var-progress__linear-background" '
            '{a}><div class="var-progress__linear-certain var-progress__linear--primary" style="width: {number}%">'
            "</div></div></div>"
        ),
        "slider": (
            '<div class="var-slider var-slider__horizontal var--box" aria-valuenow="{number}" {a}>'
            '<div class="var-slider__horizontal-block"><div class="var-slider__horizontal-track">'
            '<div class="var-slider__horizontal-track-background" style="width: 100%"></div>'
            '<div class="var-slider__horizontal-track-fill" style="width: {number}%; left: 0; top: 0"></div></div>'
            '<div class="var-slider__horizontal-thumb" style="left: {number}%">'
            '<div class="var-slider__horizontal-thumb-block"></div></div></div></div>'
        ),
        "frame": '<div class="var-paper var-elevation--2"><div class="heading">{label}</div>{inner}</div>',
    },
    "active",
)
