"""Semi Design."""

from dataclasses import replace

from .markup import Framework


def _icon(shape: str, size: str = "default") -> str:
    return (
        f'<span class="semi-icon semi-icon-{size}"><svg viewBox="0 0 24 24" width="1em" height="1em" fill="none">'
        f"{shape}</svg></span>"
    )


def _stroke(path: str) -> str:
    return f'<path d="{path}" stroke="currentColor" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"/>'


def _toggle(kind: str, mark: str) -> str:
    name = f"semi-{kind}"
    return (
        f'<label class="{name} {name}-{{checked}} {name}-{{disabled}}" data-box>'
        f'<span class="{name}-inner {name}-inner-{{checked}}"><input class="{name}-input" type="{kind}" {{a}}>'
        f'<span class="{name}-inner-display">{mark}</span></span>'
        f'<div class="{name}-content"><span class="{name}-addon">{{label}}</span></div></label>'
    )


def _button(theme: str) -> str:
    # A disabled button has `semi-button-primary-disabled` in place of `semi-button-primary`.
    return (
        f'<button class="semi-button semi-button-{theme} semi-button-primary{{disabled}} semi-button-{{disabled}} '
        'semi-button-primary-{disabled}" {a}><span class="semi-button-content">{label}</span></button>'
    )


def _tabs(style: str) -> dict[str, str]:
    tab = f"semi-tabs-tab semi-tabs-tab-{style} semi-tabs-tab-top semi-tabs-tab-single"
    return {
        "tabs": (
            '<div class="semi-tabs semi-tabs-top">'
            f'<div class="semi-tabs-bar semi-tabs-bar-{style} semi-tabs-bar-top">{{inner}}</div></div>'
        ),
        "tab": f'<div class="{tab}" {{a}}>{{label}}</div>',
        "tab-on": f'<div class="{tab} semi-tabs-tab-active {{active}}" {{a}}>{{label}}</div>',
    }


def _item(state: str) -> str:
    return (
        f'<li class="semi-navigation-item semi-navigation-item-normal {state} {{active}}" {{a}}>'
        '<span class="semi-navigation-item-text">{label}</span></li>'
    )


_UP, _DOWN = _stroke("M5.2 15.4l6.7-6.7 6.7 6.7"), _stroke("M5.2 8.7l6.7 6.7 6.7-6.7")
_INPUT = '<input class="semi-input semi-input-default" {a}>'

SEMI = Framework(
    [("@douyinfe/semi-ui", "dist/css/semi.min.css")],
    "body { font-size: 14px; color: var(--semi-color-text-0); background: var(--semi-color-bg-0) }",
    {
        "checkbox": _toggle("checkbox", ""),
        "checkbox-on": _toggle("checkbox", _icon(_stroke("M6.5 12.5 10 17l6.5-8.5"))),
        "radio": _toggle("radio", ""),
        "radio-on": _toggle("radio", _icon('<circle cx="12" cy="12" r="5" fill="currentColor"/>')),
        "switch": (
            '<label style="display: flex; align-items: center; gap: 8px" data-box>'
            '<div class="semi-switch semi-switch-{checked} semi-switch-{disabled}"><div class="semi-switch-knob"></div>'
            '<input class="semi-switch-native-control" type="checkbox" {a}></div>{label}</label>'
        ),
        "button": _button("light"),
        "button-on": _button("solid"),
        **_tabs("line"),
        "list": (
            '<div class="semi-navigation semi-navigation-vertical" style="width: 100%">'
            '<div class="semi-navigation-inner"><div class="semi-navigation-header-list-outer">'
            '<div class="semi-navigation-list-wrapper"><ul class="semi-navigation-list">{inner}</ul>'
            "</div></div></div></div>"
        ),
        "item": _item(""),
        "item-on": _item("semi-navigation-item-selected"),
        "dropdown": (
            '<div class="semi-select semi-select-single" {a}><div class="semi-select-selection">'
            '<div class="semi-select-content-wrapper"><span class="semi-select-selection-text">{text}</span></div>'
            f'</div><div class="semi-select-arrow">{_icon(_DOWN)}</div></div>'
        ),
        "field": f'<div class="semi-input-wrapper semi-input-wrapper-default" data-box>{_INPUT}</div>',
        "spinbox": (
            '<div class="semi-input-number semi-input-number-size-default" data-box>'
            f'<div class="semi-input-wrapper semi-input-wrapper-default">{_INPUT}</div>'
            '<div class="semi-input-number-suffix-btns">'
            f'<span class="semi-input-number-button semi-input-number-button-up">{_icon(_UP, "extra-small")}</span>'
            f'<span class="semi-input-number-button semi-input-number-button-down">{_icon(_DOWN, "extra-small")}</span>'
            "</div></div>"
        ),
        "slider": (
            '<div class="semi-slider"><div class="semi-slider-wrapper" aria-valuenow="{number}" {a}>'
            '<div class="semi-slider-rail"></div>'
            '<div class="semi-slider-track" style="left: 0; width: {number}%"></div>'
            '<div><span class="semi-slider-handle" style="left: {number}%"></span></div></div></div>'
        ),
        "progress": (
            '<div class="semi-progress semi-progress-horizontal"><div class="semi-progress-track" {a}>'
            '<div class="semi-progress-track-inner" style="width: {number}%"></div></div></div>'
        ),
        "frame": (
            '<div class="semi-card semi-card-bordered"><div class="semi-card-header semi-card-header-bordered">'
            '<h6 class="semi-typography semi-typography-primary semi-typography-h6">{label}</h6></div>'
            '<div class="semi-card-body">{inner}</div></div>'
        ),
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
    never_disabled=["switch"],  # One that is off looks nearly the same.
)
SEMI_DARK = replace(SEMI, templates={**SEMI.templates, **_tabs("button")}, root='<body theme-mode="dark">')
