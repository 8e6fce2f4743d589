"""SAP's Fundamental Library Styles."""

from .markup import Framework

_THEMES = "@sap-theming/theming-base-content"
_PARTS = "icon checkbox radio switch button icon-tab-bar list select input slider panel"


def _fundamental(theme: str) -> Framework:
    return Framework(
        [
            (_THEMES, f"content/Base/baseLib/{theme}/css_variables.css"),
            ("fundamental-styles", f"dist/theming/{theme}.css"),
            *(("fundamental-styles", f"dist/{part}.css") for part in _PARTS.split()),
        ],
        (
            "body { font: 14px var(--sapFontFamily); color: var(--sapTextColor); "
            "background: var(--sapBackgroundColor) } .toggles { gap: 0 } .fd-slider { max-width: none } "
            ".fd-panel, .fd-select__control { position: relative }"
        ),
        _TEMPLATES,
        "is-selected",
        fonts=[("SAP-icons", _THEMES, "content/Base/baseLib/baseTheme/fonts/SAP-icons.woff2")],
    )


_TEMPLATES = {
    "checkbox": (
        '<div data-box><input class="fd-checkbox" type="checkbox" {a}><label class="fd-checkbox__label">'
        '<span class="fd-checkbox__checkmark"></span><div class="fd-checkbox__label-container">'
        '<span class="fd-checkbox__text">{label}</span></div></label></div>'
    ),
    "radio": (
        '<div data-box><input class="fd-radio" type="radio" {a}><label class="fd-radio__label">'
        '<span class="fd-radio__text">{label}</span></label></div>'
    ),
    "switch": (
        '<div style="display: flex; align-items: center; gap: 8px" data-box><label class="fd-switch is-{disabled}">'
        '<span class="fd-switch__control"><input class="fd-switch__input" type="checkbox" {a}>'
        '<div class="fd-switch__slider"><div class="fd-switch__track">'
        '<i class="fd-switch__icon fd-switch__icon--on sap-icon--accept"></i><span class="fd-switch__handle"></span>'
        '<i class="fd-switch__icon fd-switch__icon--off sap-icon--less"></i></div></div></span></label>{label}</div>'
    ),
    "button": '<button class="fd-button" {a}>{label}</button>',
    "button-on": '<button class="fd-button fd-button--emphasized" {a}>{label}</button>',
    "tabs": '<div class="fd-icon-tab-bar"><ul class="fd-icon-tab-bar__header">{inner}</ul></div>',
    "tab": (
        '<li class="fd-icon-tab-bar__item"><a class="fd-icon-tab-bar__tab {active}" aria-selected="{selected}" {a}>'
        '<span class="fd-icon-tab-bar__tag">{label}</span></a></li>'
    ),
    "list": '<ul class="fd-list">{inner}</ul>',
    "item": '<li class="fd-list__item {active}" {a}><span class="fd-list__title">{label}</span></li>',
    "dropdown": (
        '<div class="fd-select"><div class="fd-select__control" {a}><span class="fd-select__text-content">{text}</span>'
        '<span class="fd-button fd-button--transparent fd-select__button"><i class="sap-icon--slim-arrow-down"></i>'
        "</span></div></div>"
    ),
    "field": '<input class="fd-input" {a}>',
    "slider": (
        '<div class="fd-slider" aria-valuenow="{number}" {a}><div class="fd-slider__inner">'
        '<div class="fd-slider__track"><div class="fd-slider__track-range" style="width: {number}%"></div></div>'
        '<div class="fd-slider__handle" style="left: {number}%"></div></div></div>'
    ),
    "frame": (
        '<div class="fd-panel fd-panel--fixed"><div class="fd-panel__header"><h4 class="fd-panel__title">{label}</h4>'
        '</div><div class="fd-panel__content">{inner}</div></div>'
    ),
}
HORIZON = _fundamental("sap_horizon")
QUARTZ_DARK = _fundamental("sap_fiori_3_dark")
