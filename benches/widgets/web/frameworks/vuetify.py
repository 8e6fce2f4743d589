"""Vuetify."""

from dataclasses import replace

from .markup import Framework

# The library's script writes its themes into the page. These are the parts of the two default ones that a form uses.
_THEMES = """
.v-theme--light {
  --v-theme-background: 255,255,255; --v-theme-on-background: 0,0,0;
  --v-theme-surface: 255,255,255; --v-theme-on-surface: 0,0,0;
  --v-theme-surface-bright: 255,255,255; --v-theme-on-surface-bright: 0,0,0;
  --v-theme-surface-variant: 66,66,66; --v-theme-on-surface-variant: 238,238,238;
  --v-theme-primary: 24,103,192; --v-border-color: 0,0,0;
  --v-high-emphasis-opacity: .87; --v-medium-emphasis-opacity: .6; --v-disabled-opacity: .38
}
.v-theme--dark {
  color-scheme: dark;
  --v-theme-background: 18,18,18; --v-theme-on-background: 255,255,255;
  --v-theme-surface: 33,33,33; --v-theme-on-surface: 255,255,255;
  --v-theme-surface-bright: 204,191,214; --v-theme-on-surface-bright: 0,0,0;
  --v-theme-surface-variant: 200,200,200; --v-theme-on-surface-variant: 0,0,0;
  --v-theme-primary: 33,150,243; --v-border-color: 255,255,255;
  --v-high-emphasis-opacity: 1; --v-medium-emphasis-opacity: .7; --v-disabled-opacity: .5
}
:root { --v-theme-on-primary: 255,255,255; --v-border-opacity: .12; --v-activated-opacity: .12 }
.bg-primary {
  background-color: rgb(var(--v-theme-primary)) !important; color: rgb(var(--v-theme-on-primary)) !important
}
"""
_BOX = "M19,3H5C3.89,3 3,3.89 3,5V19C3,20.1 3.9,21 5,21H19C20.1,21 21,20.1 21,19V5C21,3.89 20.1,3 19,3"
_RING = (
    "M12,20C7.58,20 4,16.42 4,12C4,7.58 7.58,4 12,4C16.42,4 20,7.58 20,12C20,16.42 16.42,20 12,20"
    "M12,2C6.48,2 2,6.48 2,12C2,17.52 6.48,22 12,22C17.52,22 22,17.52 22,12C22,6.48 17.52,2 12,2"
)
_DOT = "M12,7C9.24,7 7,9.24 7,12C7,14.76 9.24,17 12,17C14.76,17 17,14.76 17,12C17,9.24 14.76,7 12,7Z"
_INPUT = "v-input v-input--horizontal v-input--center-affix v-input--density-compact v-locale--is-ltr"


def _icon(path: str, more: str = "") -> str:
    return (
        f'<i class="v-icon v-icon--size-default {more}">'
        f'<svg class="v-icon__svg" viewBox="0 0 24 24"><path d="{path}"/></svg></i>'
    )


def _selection(kind: str, on: bool, mark: str, track: str = "", classes: str = "") -> str:
    return (
        f'<div class="{_INPUT} v-input--{{disabled}} {classes}">'
        '<div class="v-input__control"><div class="v-selection-control v-selection-control--density-compact '
        "v-selection-control--{disabled} "
        f'{"v-selection-control--dirty" * on}" data-box><div class="v-selection-control__wrapper">{track}'
        f'<div class="v-selection-control__input">{mark}<input type="{kind}" {{a}}></div></div>'
        '<label class="v-label v-label--clickable">{label}</label></div></div></div>'
    )


def _switch(style: str, on: bool) -> str:
    thumb, track = '<div class="v-switch__thumb"></div>', '<div class="v-switch__track"></div>'
    return _selection("checkbox", on, thumb, track, f"v-switch {style}")


def _button(classes: str, more: str = "") -> str:
    return (
        f'<button class="v-btn v-btn--density-default v-btn--size-default v-btn--{{disabled}} {classes}" {{a}}>'
        '<span class="v-btn__overlay"></span><span class="v-btn__underlay"></span>'
        f'<span class="v-btn__content">{{label}}{more}</span></button>'
    )


def _item(classes: str) -> str:
    return (
        '<div class="v-list-item v-list-item--link v-list-item--density-compact v-list-item--one-line '
        f'v-list-item--variant-text {classes}" {{a}}><span class="v-list-item__overlay"></span>'
        '<span class="v-list-item__underlay"></span><div class="v-list-item__content">'
        '<div class="v-list-item-title">{label}</div></div></div>'
    )


def _field(classes: str, content: str, after: str = "") -> str:
    return (
        f'<div class="{_INPUT} v-text-field {classes}" data-box><div class="v-input__control">'
        '<div class="v-field v-field--active v-field--center-affix v-field--dirty v-field--no-label '
        f'v-field--variant-filled {"v-field--appended" * bool(after)}"><div class="v-field__overlay"></div>'
        f'<div class="v-field__field">{content}</div>{after}<div class="v-field__outline"></div></div></div></div>'
    )


def _vuetify(theme: str, switch: str) -> Framework:
    line = '<div class="v-tab__slider"></div>'
    return Framework(
        [("vuetify", "dist/vuetify.min.css")],
        _THEMES + ".upright > div { gap: 14px }",
        {
            "checkbox": _selection("checkbox", False, _icon(f"{_BOX}M19,5V19H5V5H19Z")),
            "checkbox-on": _selection(
                "checkbox", True, _icon(f"M10,17L5,12L6.41,10.58L10,14.17L17.59,6.58L19,8{_BOX}Z")
            ),
            "radio": _selection("radio", False, _icon(f"{_RING}Z")),
            "radio-on": _selection("radio", True, _icon(_RING + _DOT)),
            "switch": _switch(switch, False),
            "switch-on": _switch(switch, True),
            "button": _button("v-btn--variant-elevated"),
            "button-on": _button("v-btn--variant-elevated bg-primary"),
            "tabs": (
                '<div class="v-slide-group v-tabs v-tabs--horizontal v-tabs--density-default">'
                '<div class="v-slide-group__container"><div class="v-slide-group__content">{inner}</div></div></div>'
            ),
            "tab": _button("v-btn--variant-text v-tab", line),
            "tab-on": _button("v-btn--variant-text v-tab v-tab--selected {active}", line),
            "list": '<div class="v-list v-list--density-compact v-list--one-line">{inner}</div>',
            "item": _item(""),
            "item-on": _item("v-list-item--active {active}"),
            "dropdown": _field(
                "v-select v-select--single v-select--selected",
                '<div class="v-field__input"><div class="v-select__selection">'
                '<span class="v-select__selection-text" {a}>{text}</span></div></div>',
                f'<div class="v-field__append-inner">{_icon("M7,10L12,15L17,10H7Z", "v-select__menu-icon")}</div>',
            ),
            "field": _field("", '<input class="v-field__input" size="1" type="text" {a}>'),
            "spinbox": _field("", '<input class="v-field__input" size="1" type="number" {a}>'),
            "slider": (
                f'<div class="{_INPUT} v-slider" aria-valuenow="{{number}}" {{a}}><div class="v-input__control">'
                '<div class="v-slider__container"><div class="v-slider-track" style="--v-slider-track-size: 4px">'
                '<div class="v-slider-track__background v-slider-track__background--opacity" style="width: 100%">'
                '</div><div class="v-slider-track__fill" style="width: {number}%"></div></div>'
                '<div class="v-slider-thumb" style="--v-slider-thumb-position: {number}%; --v-slider-thumb-size: 20px">'
                '<div class="v-slider-thumb__surface elevation-2"></div></div></div></div></div>'
            ),
            "progress": (
                '<div class="v-progress-linear v-progress-linear--active" style="height: 4px" {a}>'
                '<div class="v-progress-linear__determinate" style="width: {number}%"></div>'
                '<div class="v-progress-linear__background"></div></div>'
            ),
            "frame": (
                '<div class="v-card v-card--density-default v-card--variant-elevated"><div class="v-card-item">'
                '<div class="v-card-item__content"><div class="v-card-title">{label}</div></div></div>'
                '<div class="v-card-text">{inner}</div></div>'
            ),
        },
        "chosen",  # For the truth alone: a tab and an item have different classes.
        ground=f'class="v-application v-theme--{theme} v-locale--is-ltr"',
    )


VUETIFY = _vuetify("light", "")
VUETIFY_DARK = replace(_vuetify("dark", "v-switch--inset"), never_disabled=["button"])
