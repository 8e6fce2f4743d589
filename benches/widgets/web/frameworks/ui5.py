"""UI5 Web Components 2. Each component's own markup, without the shadow root around it."""

from pathlib import PurePosixPath

from .markup import HAS_FOCUS, STAND_INS, UNFRAMED, Framework, slotted

_HOSTS = {
    "Icon": "ui5-icon",
    "Label": "ui5-label",
    "CheckBox": "ui5-checkbox",
    "RadioButton": "ui5-radio-button",
    "Switch": "ui5-switch",
    "Button": "ui5-button",
    "TabInStrip": "ui5-tabcontainer",
    "TabContainer": "ui5-tabcontainer",
    "ListItemBase": "ui5-li",
    "ListItem": "ui5-li",
    "Input": "ui5-input",
    "Select": "ui5-select",
    "SliderBase": "ui5-slider",
    "Slider": "ui5-slider",
    "SliderScale": "ui5-slider-scale",
    "SliderHandle": "ui5-slider-handle",
    "ProgressIndicator": "ui5-progress-indicator",
}
_CSS = """
:root { --_ui5-cozy-size: initial; --_ui5-compact-size: ; }
body { font: var(--sapFontSize) var(--sapFontFamily); color: var(--sapTextColor);
  background: var(--sapGroup_ContentBackground) }
.toggles { gap: 0 } .toggles > label { display: flex; align-items: center; gap: 8px }
#form :is(ui5-input, ui5-select) { width: 100% } #form ui5-slider { min-width: 0 } ui5-li { display: block }
"""
_LINE = 'fill="none" stroke="currentColor" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"'
_TICK, _DASH = f'{_LINE} d="M2.75 8.25l3 4 7.5-8.5"', f'{_LINE} d="M1.75 8h12.5"'
_DOWN, _SIDEWAYS = f'{_LINE} d="M3.75 6.75L8 10.25l4.25-3.5"', 'd="M5 3.5v9L0 8zm6 0v9L16 8z"'


def _restyle(path: str, css: str) -> str:
    name = PurePosixPath(path).stem
    if name not in _HOSTS:
        return css.replace(":host", ":root")
    # The focus is on a component's root, or marked on its host by a script.
    css = css.replace(":focus-visible", HAS_FOCUS).replace("[focused]", ":focus-within")
    sheet = slotted(_HOSTS[name], css.replace(":focus:", ":focus-within:"))
    # What a component says of its icon or label beats their own `:host` rules, whatever the specificity.
    return f"@layer inner {{ {sheet} }}" if name in ("Icon", "Label") else sheet


def _icon(attributes: str, path: str) -> str:
    svg = f'<svg class="ui5-icon-root" viewBox="0 0 16 16"><path {path}/></svg>'
    return f"<ui5-icon ui5-icon {attributes}>{svg}</ui5-icon>"


def _label(classes: str) -> str:
    return (
        f'<ui5-label ui5-label class="{classes}" wrapping-type="Normal"><label class="ui5-label-root">'
        '<span class="ui5-label-text-wrapper">{label}</span></label></ui5-label>'
    )


def _toggle(tag: str, name: str, kind: str, mark: str) -> str:
    return (
        f'<ui5-{tag} text value-state="None" wrapping-type="Normal" desktop {{checked}} {{disabled}} data-box>'
        f'<div class="ui5-{name}-root"><div class="ui5-{name}-inner">{mark}</div>'
        f'<input class="unseen" type="{kind}" {{a}}>{_label(f"ui5-{name}-label")}</div></ui5-{tag}>'
    )


def _switch_icon(state: str, path: str) -> str:
    icon = _icon(f'class="ui5-switch-no-label-icon-{state}"', path)
    return f'<span class="ui5-switch-text ui5-switch-text--{state} ui5-switch-no-label-icon">{icon}</span>'


def _button(design: str) -> str:
    return (
        f'<ui5-button ui5-button design="{design}" desktop {{disabled}} data-box><button class="ui5-button-root" {{a}}>'
        '<span class="ui5-button-text"><bdi>{label}</bdi></span></button></ui5-button>'
    )


def _item(selected: str) -> str:
    return (
        f'<ui5-li ui5-li actionable has-title has-border {selected} data-box><li class="ui5-li-root" style="margin: 0">'
        '<div class="ui5-li-content"><div class="ui5-li-text-wrapper">'
        '<span class="ui5-li-title {active}" {a}>{label}</span></div></div></li></ui5-li>'
    )


_CHECK, _ARROW = _icon('class="ui5-checkbox-icon"', _TICK), _icon('class="ui5-select-icon"', _DOWN)
_TEMPLATES = {
    "checkbox": _toggle("checkbox", "checkbox", "checkbox", ""),
    "checkbox-on": _toggle("checkbox", "checkbox", "checkbox", _CHECK),
    "radio": _toggle(
        "radio-button",
        "radio",
        "radio",
        '<svg class="ui5-radio-svg"><circle class="ui5-radio-svg-outer" cx="50%" cy="50%" r="50%"/>'
        '<circle class="ui5-radio-svg-inner" cx="50%" cy="50%"/></svg>',
    ),
    "switch": (
        '<label data-box><ui5-switch design="Textual" {checked} {disabled}><div class="ui5-switch-root '
        'ui5-switch--desktop ui5-switch--no-label ui5-switch--{checked} ui5-switch--{disabled}">'
        '<div class="ui5-switch-inner"><div class="ui5-switch-track"><div class="ui5-switch-slider">'
        f'{_switch_icon("on", _TICK)}{_switch_icon("off", _DASH)}<span class="ui5-switch-handle"></span></div></div>'
        f'</div><input class="unseen" type="checkbox" {{a}}></div></ui5-switch>{_label("")}</label>'
    ),
    "button": _button("Default"),
    "button-on": _button("Emphasized"),
    "tabs": (
        '<ui5-tabcontainer header-background-design="Solid" media-range="M">'
        '<div class="ui5-tc-root ui5-tc--textOnly ui5-tc--standardTabLayout"><div class="ui5-tc__header">'
        '<div class="ui5-tc__tabStrip">{inner}</div></div></div></ui5-tabcontainer>'
    ),
    "tab": (
        '<div class="ui5-tab-strip-item ui5-tab-strip-item--textOnly {active}" {a}>'
        '<div class="ui5-tab-strip-itemContent"><span class="ui5-tab-strip-itemText">{label}</span></div></div>'
    ),
    "list": "{inner}",
    "item": _item(""),
    "item-on": _item("selected"),
    "dropdown": (
        '<ui5-select ui5-select value-state="None" style="--_ui5-input-icons-count: 1" data-box>'
        '<div class="ui5-select-root ui5-input-focusable-element">'
        '<button class="host ui5-select-label-root" {a}>{text}</button>'
        f'<div class="ui5-select-icon-root inputIcon">{_ARROW}</div></div></ui5-select>'
    ),
    "field": (
        '<ui5-input ui5-input value-state="None" style="--_ui5-input-icons-count: 0" data-box>'
        '<div class="ui5-input-root ui5-input-focusable-element"><div class="ui5-input-content">'
        '<input class="ui5-input-inner" inner-input {a}></div></div></ui5-input>'
    ),
    "slider": (
        '<div data-box><ui5-slider ui5-slider><div class="ui5-slider-evo-root">'
        '<ui5-slider-scale ui5-slider-scale orientation="Horizontal"><div class="ui5-slider-scale-root">'
        '<div class="ui5-slider-scale-progress" style="left: 0; width: {number}%"></div>'
        '<ui5-slider-handle ui5-slider-handle orientation="Horizontal" style="inset-inline-start: {number}%">'
        f'<div class="ui5-slider-handle-container">{_icon("slider-icon", _SIDEWAYS)}'
        '<input class="unseen" type="range" {a}></div></ui5-slider-handle></div></ui5-slider-scale></div></ui5-slider>'
        "</div>"
    ),
    "progress": (
        '<ui5-progress-indicator hide-value value-state="None"><div class="ui5-progress-indicator-root" {a}>'
        '<div class="ui5-progress-indicator-bar" style="width: {number}%"></div>'
        '<div class="ui5-progress-indicator-remaining-bar"></div></div></ui5-progress-indicator>'
    ),
    "frame": UNFRAMED,
}


def _ui5(theme: str) -> Framework:
    parameters = f"dist/css/themes/{theme}/parameters-bundle.css"
    return Framework(
        [
            ("@ui5/webcomponents-theming", parameters),
            ("@ui5/webcomponents", parameters),
            *(("@ui5/webcomponents", f"dist/css/themes/{name}.css") for name in _HOSTS),
        ],
        STAND_INS + _CSS,
        _TEMPLATES,
        "ui5-tab-strip-item--selected",
        restyle=_restyle,
    )


UI5, UI5_DARK = _ui5("sap_horizon"), _ui5("sap_horizon_dark")
