"""Vibe, the design system of monday.com."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from .markup import UNFRAMED, Framework, icon

_PACKAGE = "@vibe/core"
_SHARED = ("icon/dist/Icon/Icon", "typography/dist/Typography/Typography", "typography/dist/Text/Text")
_OWN = (
    "BaseItem/BaseItem",
    "Checkbox/Checkbox",
    "Dropdown/components/DropdownBase/DropdownBase",
    "Dropdown/components/Trigger/Trigger",
    "List/List",
    "ListItem/ListItem",
    "NumberField/components/NumberFieldSpinButton/NumberFieldSpinButton",
    "ProgressBars/ProgressBar/Bar/Bar",
    "ProgressBars/ProgressBar/ProgressBar",
    "RadioButton/RadioButton",
    "Slider/Slider",
    *(f"Slider/SliderBase/Slider{part}" for part in ("Base", "Rail", "Track", "FilledTrack", "Thumb")),
    "Switch/Switch",
    "Tabs/Tab/Tab",
    "Tabs/TabList/TabList",
    "TextField/TextField",
    "Toggle/MockToggle",
    "Toggle/Toggle",
    "Toggle/ToggleText",
)
_MODULES = (
    *(f"components/{one}" for one in (*_SHARED, "button/dist/Button/Button")),
    "base/dist/BaseInput/BaseInput",
    *(f"src/components/{one}" for one in _OWN),
)
_TICK = "M7.47 14.25a.75.75 0 0 0 1.06 0l7.72-7.72a.75.75 0 0 0-1.06-1.06L8 12.66 4.53 9.19a.75.75 0 0 0-1.06 1.06z"
_UP = (
    "M10.558 7.24a.77.77 0 0 0-1.116 0l-4.21 4.363a.84.84 0 0 0 0 1.157.77.77 0 0 0 1.116 0L10 8.975l3.652 3.785"
    "a.77.77 0 0 0 1.117 0 .84.84 0 0 0 0-1.157l-4.21-4.363Z"
)
_DOWN = (
    "M9.442 12.76a.77.77 0 0 0 1.116 0l4.21-4.363a.84.84 0 0 0 0-1.157.77.77 0 0 0-1.116 0L10 11.025 6.348 7.24"
    "a.77.77 0 0 0-1.117 0 .84.84 0 0 0 0 1.157l4.21 4.363Z"
)
_TEXT = "Typography-typography Typography-primary Typography-start Text-text Text-text2Normal"
_CSS = """
body { font: var(--font-text2-normal); color: var(--primary-text-color); background: var(--primary-background-color) }
#form * { box-sizing: border-box } .toggles { gap: 12px } #form .Slider-slider { min-width: 0 }
"""


def _restyle(path: str, text: str) -> str:
    """Each module's script holds its CSS. Its classes get the module's name in place of their hash."""
    if path.endswith(".css"):
        return text
    module = PurePosixPath(path).name.partition(".")[0]
    css = "".join(css for _, css in re.findall(r"""\}\((["'])(.*)\1\)""", text))
    css = re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], css)
    return re.sub(r"\.([a-zA-Z][\w-]*)_[0-9a-f]{10}\b", rf".{module}-\1", css)


def _icon(classes: str, size: int, path: str) -> str:
    return icon(f"Icon-icon {classes}", "0 0 20 20", path).replace("<svg", f'<svg width="{size}" height="{size}"')


def _icon_button(classes: str, style: str, mark: str) -> str:
    return (
        '<button class="Button-button Button-sizeMedium Button-kindTertiary Button-colorPrimary Button-noSidePadding '
        f'{classes}" style="justify-content: center; align-items: center; padding: 0; {style}">{mark}</button>'
    )


def _step(path: str) -> str:
    classes = "NumberFieldSpinButton-spinButton NumberFieldSpinButton-small"
    return _icon_button(classes, "", _icon("NumberFieldSpinButton-icon", 24, path))


def _switch(state: str) -> str:
    return (
        '<div style="display: flex; align-items: center; gap: 8px" data-box><label class="Toggle-wrapper">'
        '<input class="Switch-hidden-switch Toggle-toggleInput" type="checkbox" {a}><div class="MockToggle-toggle '
        f'MockToggle-medium MockToggle-noSpacing MockToggle-{state} MockToggle-{{disabled}}"></div></label>'
        f'<span class="{_TEXT}">{{label}}</span></div>'
    )


def _button(kind: str) -> str:
    return (
        f'<button class="Button-button Button-sizeMedium Button-kind{kind} Button-colorPrimary Button-{{disabled}}" '
        'aria-disabled="{inert}" {a}>{label}</button>'
    )


def _tab(state: str) -> str:
    return (
        f'<li class="Tab-tabWrapper TabList-tabListTabWrapper {state} {{active}}" {{a}}>'
        '<div class="Tab-tabInner TabList-tabListTabInner">{label}</div></li>'
    )


def _item(state: str) -> str:
    return f'<li class="{_TEXT} ListItem-listItem ListItem-small {state} {{active}}" {{a}}>{{label}}</li>'


VIBE = Framework(
    [(_PACKAGE, "dist/tokens/tokens.css"), *((_PACKAGE, f"dist/{one}.module.scss.js") for one in _MODULES)],
    _CSS,
    {
        "checkbox": (
            '<label class="Checkbox-wrapper" data-box><input class="Checkbox-input" type="checkbox" {a}>'
            f'<div class="Checkbox-checkbox">{_icon("Checkbox-icon", 16, _TICK)}</div>'
            f'<span class="{_TEXT} Checkbox-label">{{label}}</span></label>'
        ),
        "radio": (
            '<label class="RadioButton-radioButton RadioButton-{disabled}" data-box>'
            '<span class="RadioButton-inputContainer"><input class="RadioButton-input" type="radio" {a}>'
            '<span class="RadioButton-control RadioButton-labelAnimation"></span></span>'
            f'<span class="{_TEXT}">{{label}}</span></label>'
        ),
        "switch": _switch("notSelected"),
        "switch-on": _switch("selected"),
        "button": _button("Secondary"),
        "button-on": _button("Primary"),
        "tabs": '<div class="TabList-tabsWrapper"><ul class="TabList-tabsList">{inner}</ul></div>',
        "tab": _tab(""),
        "tab-on": _tab("Tab-active"),
        "list": '<ul class="List-list">{inner}</ul>',
        "item": _item(""),
        "item-on": _item("ListItem-selected"),
        "dropdown": (
            '<div class="DropdownBase-outerWrapper"><div class="DropdownBase-wrapper" {a}>'
            '<div style="display: flex; justify-content: space-between; align-items: center">'
            '<div class="Trigger-triggerWrapper Trigger-small"><div class="Trigger-selectedItem Trigger-small">'
            '<div class="BaseItem-wrapper BaseItem-readOnly BaseItem-small">'
            f'<div class="{_TEXT} Typography-singleLineEllipsis">{{text}}</div></div></div></div>'
            '<div class="Trigger-actionsWrapper" style="display: flex">'
            f"{_icon_button('', 'width: 24px; height: 24px', _icon('', 16, _DOWN))}</div></div></div></div>"
        ),
        "field": (
            '<div class="TextField-textField"><div class="TextField-labelWrapper">'
            '<div class="TextField-inputWrapper TextField-wrapperSizeSmall">'
            '<input class="TextField-input" type="text" {a}></div></div></div>'
        ),
        "spinbox": (
            '<div class="BaseInput-wrapper BaseInput-small" data-box><input class="BaseInput-input" type="text" {a}>'
            f'<div style="display: flex; flex-direction: column">{_step(_UP)}{_step(_DOWN)}</div></div>'
        ),
        "slider": (
            '<div class="Slider-slider"><div class="SliderBase-base SliderBase-small" aria-valuenow="{number}" {a}>'
            '<div class="SliderRail-rail SliderRail-small"><div class="SliderTrack-track"></div>'
            '<div class="SliderFilledTrack-filledTrack" style="left: 0; width: {number}%"></div>'
            '<div class="SliderThumb-thumb SliderThumb-small SliderThumb-notDisabledThumb" style="left: {number}%">'
            "</div></div></div></div>"
        ),
        "progress": (
            '<div class="ProgressBar-wrapper ProgressBar-small"><div class="ProgressBar-container" {a}>'
            '<div class="Bar-bar Bar-typePrimaryPrimary ProgressBar-progressBar" style="width: {number}%"></div>'
            "</div></div>"
        ),
        "frame": UNFRAMED,
    },
    "chosen",
    root='<body class="light-app-theme">',
    restyle=_restyle,
)
VIBE_DARK = replace(VIBE, root='<body class="dark-app-theme">')
