"""The components of WordPress. Its drop-down and slider are left out, since only a script makes their CSS."""

import json
import re

from .markup import UNFRAMED, Framework, icon

_PACKAGE = "@wordpress/components"
_TICK = "M16.5 7.5 10 13.9l-2.5-2.4-1 1 3.5 3.6 7.5-7.6z"
_CSS = """
body { font: 13px/1.4 system-ui, sans-serif; color: #1e1e1e; background: #fff }
#form * { box-sizing: border-box } .toggles { gap: 12px } .beside { display: flex; align-items: center }
.rows > .progress-track { width: 100% }
"""


def _restyle(path: str, text: str) -> str:
    """The progress bar's script holds its CSS, with a hash before each class."""
    if path.endswith(".css"):
        return text
    css = "".join(json.loads(one) for one in re.findall(r'registerStyle\("\w+", (".*")\)', text))
    return re.sub(r"\.\w{16,17}__", ".progress-", css)


def _tick(classes: str) -> str:
    return icon(classes, "0 0 24 24", _TICK).replace("<svg", '<svg width="24" height="24"')


def _checkbox(mark: str) -> str:
    return (
        '<div class="components-checkbox-control beside" data-box>'
        '<span class="components-checkbox-control__input-container">'
        f'<input class="components-checkbox-control__input" type="checkbox" {{a}}>{mark}</span>'
        '<label class="components-checkbox-control__label">{label}</label></div>'
    )


def _item(mark: str) -> str:
    return (
        '<button class="components-button components-menu-item__button components-menu-items-choice is-compact '
        '{active}" role="menuitemradio" {a}>'
        f'<span class="components-menu-item__item">{{label}}</span>{mark}</button>'
    )


WORDPRESS = Framework(
    [(_PACKAGE, "build-style/style.css"), (_PACKAGE, "build-module/progress-bar/index.mjs")],
    _CSS,
    {
        "checkbox": _checkbox(""),
        "checkbox-on": _checkbox(_tick("components-checkbox-control__checked")),
        "radio": (
            '<div class="components-radio-control__option" data-box>'
            '<input class="components-radio-control__input" type="radio" {a}>'
            '<label class="components-radio-control__label">{label}</label></div>'
        ),
        "switch": (
            '<div class="components-toggle-control beside" style="gap: 8px" data-box>'
            '<span class="components-form-toggle is-{checked} is-{disabled}">'
            '<input class="components-form-toggle__input" type="checkbox" {a}>'
            '<span class="components-form-toggle__track"></span><span class="components-form-toggle__thumb"></span>'
            '</span><label class="components-toggle-control__label is-{disabled}">{label}</label></div>'
        ),
        "button": '<button class="components-button is-next-40px-default-size is-{variant}" {a}>{label}</button>',
        "tabs": '<div class="components-tab-panel__tabs">{inner}</div>',
        "tab": (
            '<button class="components-button components-tab-panel__tabs-item is-next-40px-default-size {active}" {a}>'
            "{label}</button>"
        ),
        "list": '<div class="components-menu-group">{inner}</div>',
        "item": _item(""),
        "item-on": _item(_tick("components-menu-items__item-icon has-icon-right")),
        "field": '<input class="components-text-control__input" type="text" {a}>',
        "spinbox": '<input class="components-text-control__input" type="number" {a}>',
        "progress": (
            '<div class="progress-track" {a}><div class="progress-indicator" style="--indicator-width: {number}%">'
            "</div></div>"
        ),
        "frame": UNFRAMED,
    },
    "is-active",
    restyle=_restyle,
)
