"""TinyVue, from OpenTiny."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_SQUARE = "M4 0h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4z"
_HOLE = "M4 1h8a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H4a3 3 0 0 1-3-3V4a3 3 0 0 1 3-3z"
_TICK = "M3.7 8.2l.9-.9 2.3 2.3 4.6-4.6.9.9-5.5 5.5z"
# The stylesheet turns it over.
_ARROW = icon("tiny-svg tiny-select__caret", "0 0 16 16", "M2.7 10.3l.7.7L8 6.4l4.6 4.6.7-.7L8 5z")
_CSS = """
body { font: 14px sans-serif; color: var(--tv-color-text); background: #fff } .dark body { background: #191919 }
.toggles { gap: 10px } #form .toggles > label, #form .tiny-button { margin: 0 }
.labelled { display: flex; align-items: center; gap: 8px } .unseen { position: absolute; opacity: 0 }
:focus + .tiny-switch { outline: 2px solid var(--tv-Switch-on-bg-color); outline-offset: 1px }
.tiny-tabs__item { position: relative } .tiny-tabs__item:not(.is-active) .tiny-tabs__active-bar { display: none }
#form .tiny-tabs__active-bar { width: 100% }
"""


def _toggle(kind: str, mark: str) -> str:
    state = "is-{checked} is-{disabled}"
    return (
        f'<label class="tiny-{kind} {state}" data-box><span class="tiny-{kind}__input {state}">'
        f'<span class="tiny-{kind}__inner">{mark}</span><input class="tiny-{kind}__original" type="{kind}" {{a}}>'
        f'</span><span class="tiny-{kind}__label">{{label}}</span></label>'
    )


def _checkbox(name: str, upper: str) -> str:
    paths = f'<path d="{_SQUARE}"/><path fill-rule="evenodd" d="{upper}"/>'
    return _toggle("checkbox", f'<svg class="tiny-svg {name}" viewBox="0 0 16 16">{paths}</svg>')


OPENTINY = Framework(
    [("@opentiny/vue-theme", "index.css"), ("@opentiny/vue-theme", "dark-theme-index.css")],
    _CSS,
    {
        "checkbox": _checkbox("icon-check", _SQUARE + _HOLE),
        "checkbox-on": _checkbox("icon-checked-sur", _TICK),
        "radio": _toggle("radio", ""),
        "switch": (
            '<label class="labelled" data-box><input class="unseen" type="checkbox" {a}>'
            '<span class="tiny-switch tiny-switch-{checked} {disabled}"><span class="tiny-switch__button"></span>'
            "</span>{label}</label>"
        ),
        "button": '<button class="tiny-button tiny-button--default is-{disabled}" {a}>{label}</button>',
        "button-on": '<button class="tiny-button tiny-button--primary is-{disabled}" {a}>{label}</button>',
        "tabs": (
            '<div class="tiny-tabs tiny-tabs--top"><div class="tiny-tabs__header is-top">'
            '<div class="tiny-tabs__nav-wrap is-top"><div class="tiny-tabs__nav-scroll">'
            '<div class="tiny-tabs__nav is-top is-show-active-bar">{inner}</div></div></div></div></div>'
        ),
        "tab": '<div class="tiny-tabs__item is-top {active}" {a}>{label}<i class="tiny-tabs__active-bar"></i></div>',
        "dropdown": (
            '<div class="tiny-select"><div class="tiny-input tiny-input-suffix">'
            '<input class="tiny-input__inner" value="{text}" readonly {a}>'
            f'<span class="tiny-input__suffix"><span class="tiny-input__suffix-inner">{_ARROW}</span></span>'
            "</div></div>"
        ),
        "field": '<div class="tiny-input"><input class="tiny-input__inner" {a}></div>',
        "frame": UNFRAMED,
    },
    "is-active",
)
OPENTINY_DARK = replace(OPENTINY, root='<html class="dark">')
