"""Salt, from J.P. Morgan."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_TICK = icon("saltIcon saltCheckboxIcon-icon", "0 0 12 12", "M0 0h12v12H0zm10 3.7L5 9.3 2 6.5l1-1.1 1.9 1.8 4-4.5z")
_DOT = icon("", "0 0 12 12", "M0 6a6 6 0 1 1 12 0A6 6 0 0 1 0 6zm6 3a3 3 0 1 1 0-6 3 3 0 0 1 0 6z")
_ARROW = icon("saltIcon saltDropdown-toggle", "0 0 12 12", "M6 9.2 1 4.2l1-1 4 4 4-4 1 1z")
_CSS = """
#form { background: var(--salt-container-primary-background) } .toggles { gap: 10px }
.saltIcon { width: var(--saltIcon-size, 12px); height: var(--saltIcon-size, 12px); flex: none }
.saltSwitch-thumb .saltIcon { width: 100%; height: 100% }
.saltInput:has(:focus) {
  outline: var(--salt-focused-outlineWidth) var(--salt-focused-outlineStyle) var(--input-outlineColor)
}
.saltInput:has(:focus) .saltInput-activationIndicator {
  border-bottom: var(--salt-size-fixed-200) solid var(--input-borderColor-active)
}
"""
_THEME = '<html class="salt-theme salt-density-medium" data-mode="{}">'


def _toggle(name: str, kind: str, mark: str) -> str:
    return (
        f'<label class="{name} {name}-{{disabled}}" data-box><input class="{name}-input" type="{kind}" {{a}}>'
        f'<div class="{name}Icon {name}Icon-{{checked}} {name}Icon-{{disabled}}">{mark}</div>{{label}}</label>'
    )


def _switch(mark: str) -> str:
    return (
        '<label class="saltSwitch saltSwitch-{checked} saltSwitch-{disabled}" data-box>'
        '<input class="saltSwitch-input" type="checkbox" {a}>'
        f'<span class="saltSwitch-track"><span class="saltSwitch-thumb">{mark}</span></span>'
        '<span class="saltSwitch-label">{label}</span></label>'
    )


SALT = Framework(
    [("@salt-ds/theme", "index.css"), ("@salt-ds/core", "css/salt-core.css")],
    _CSS,
    {
        "checkbox": _toggle("saltCheckbox", "checkbox", ""),
        "checkbox-on": _toggle("saltCheckbox", "checkbox", _TICK),
        "radio": _toggle("saltRadioButton", "radio", ""),
        "radio-on": _toggle("saltRadioButton", "radio", _DOT),
        "switch": _switch(""),
        "switch-on": _switch(_TICK),
        "button": '<button class="saltButton saltButton-neutral saltButton-solid" {a}>{label}</button>',
        "button-on": '<button class="saltButton saltButton-accented saltButton-solid" {a}>{label}</button>',
        "tabs": (
            '<div class="saltTabBar saltTabBar-divider saltTabBar-inset"><div class="saltTabBar-strip">'
            '<div class="saltTabList saltTabList-bordered saltTabList-activeColorPrimary">{inner}</div></div></div>'
        ),
        "tab": '<div class="saltTab {active}" {a}><button class="saltTabTrigger">{label}</button></div>',
        "list": '<div class="saltListBox saltListBox-bordered">{inner}</div>',
        "item": '<div class="saltOption {active}" aria-selected="{selected}" {a}>{label}</div>',
        "dropdown": (
            '<button class="saltDropdown saltDropdown-primary" {a}><span class="saltDropdown-content">{text}</span>'
            f'{_ARROW}<div class="saltDropdown-activationIndicator"></div></button>'
        ),
        "field": (
            '<div class="saltInput saltInput-primary" data-box><input class="saltInput-input" {a}>'
            '<div class="saltInput-activationIndicator"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "saltTab-selected",
    root=_THEME.format("light"),
)
SALT_DARK = replace(SALT, root=_THEME.format("dark"))
