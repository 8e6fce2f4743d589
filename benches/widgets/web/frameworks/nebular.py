"""Nebular, which draws the Eva design system for Angular."""

import re

from .markup import Framework, icon, scoped

_TAGS = [f"nb-{name}" for name in ("checkbox", "radio", "toggle", "tabset", "menu", "select", "progress-bar", "card")]
_TICK = icon(
    "",
    "0 1 8 7",
    "M6.04 1.43a1.11 1.11 0 0 1 1.52-.23c.48.34.59 1 .23 1.47L4.43 7.1a1 1 0 0 1-1.49.12"
    "L.32 4.68a1.02 1.02 0 0 1 0-1.49 1.11 1.11 0 0 1 1.53 0L3.5 4.79z",
)
_CHEVRON = icon(
    "",
    "0 0 24 24",
    "M12 15.5a1 1 0 0 1-.71-.29l-4-4a1 1 0 1 1 1.42-1.42L12 13.1l3.3-3.18a1 1 0 1 1 1.38 1.44"
    "l-4 3.86a1 1 0 0 1-.68.28z",
)
_LOOK = "size-medium shape-rectangle status-basic"
# An animation of its script places the knob of a switch that is off.
_CSS = """
nb-icon { display: inline-block } nb-icon svg { width: 100%; height: 100% } .toggles { gap: 10px }
#form .toggle:not(.checked) .toggle-switcher { left: 0 } #form nb-card { margin: 0 }
#form .select-button { min-width: 0 }
"""


def _restyle(path: str, text: str) -> str:
    """The theme has the colours and the sizes. Each component's layout is in the script."""
    if path.endswith(".css"):
        return text
    sheets = []
    for tag in _TAGS:
        (css,) = re.findall(rf'selector: "{tag}",.*?styles: \["(.*?[^\\])"\]', text, re.DOTALL)[:1]
        sheets.append(scoped(tag, css.replace("\\n", "").replace('\\"', '"').replace("::ng-deep", "")))
    return "".join(sheets)


def _input(kind: str) -> str:
    return f'<input class="native-input visually-hidden" type="{kind}" {{a}}>'


def _checkbox(mark: str) -> str:
    return (
        f'<nb-checkbox class="status-basic" data-box><label class="label">{_input("checkbox")}'
        f'<span class="custom-checkbox {{checked}}">{mark}</span><span class="text">{{label}}</span></label>'
        "</nb-checkbox>"
    )


def _switch(mark: str) -> str:
    return (
        f'<nb-toggle class="status-basic toggle-label-end" data-box><label class="toggle-label">{_input("checkbox")}'
        f'<div class="toggle {{checked}}"><span class="toggle-switcher">{mark}</span></div>'
        '<span class="text">{label}</span></label></nb-toggle>'
    )


def _button(status: str) -> str:
    classes = f"appearance-filled size-medium shape-rectangle status-{status}"
    return f'<button nbButton class="{classes}" {{a}}>{{label}}</button>'


_TEMPLATES = {
    "checkbox": _checkbox(""),
    "checkbox-on": _checkbox(f'<nb-icon class="custom-checkbox-icon">{_TICK}</nb-icon>'),
    "radio": (
        f'<nb-radio class="status-basic" data-box><label>{_input("radio")}<span class="outer-circle"></span>'
        '<span class="inner-circle"></span><span class="text">{label}</span></label></nb-radio>'
    ),
    "switch": _switch(""),
    "switch-on": _switch(f"<nb-icon>{_TICK}</nb-icon>"),
    "button": _button("basic"),
    "button-on": _button("primary"),
    "tabs": '<nb-tabset><ul class="tabset">{inner}</ul></nb-tabset>',
    "tab": '<li class="tab {active}" {a}><a class="tab-link"><span class="tab-text">{label}</span></a></li>',
    "list": '<nb-menu><ul class="menu-items">{inner}</ul></nb-menu>',
    "item": '<li class="menu-item"><a class="{active}" {a}><span class="menu-title">{label}</span></a></li>',
    "dropdown": (
        f'<nb-select class="appearance-outline full-width {_LOOK}"><button class="select-button" {{a}}>'
        f"<span>{{text}}</span><nb-icon>{_CHEVRON}</nb-icon></button></nb-select>"
    ),
    "field": f'<input nbInput class="input-full-width {_LOOK}" {{a}}>',
    "progress": (
        '<nb-progress-bar class="size-medium status-primary"><div class="progress-container" {a}>'
        '<div class="progress-value" style="width: {number}%"></div></div></nb-progress-bar>'
    ),
    "frame": "<nb-card><nb-card-header>{label}</nb-card-header><nb-card-body>{inner}</nb-card-body></nb-card>",
}


def _nebular(theme: str, paper: str, ink: str) -> Framework:
    """The form lies on the colour of a card, as it does in an application."""
    return Framework(
        [("@nebular/theme", path) for path in (f"styles/prebuilt/{theme}.css", "fesm2022/nebular-theme.mjs")],
        f'{_CSS} #form {{ background: {paper}; color: {ink}; font: 15px/20px "Open Sans" }}',
        _TEMPLATES,
        "active",
        root=f'<html dir="ltr"><body class="nb-theme-{theme}">',
        restyle=_restyle,
    )


NEBULAR, NEBULAR_DARK = _nebular("default", "white", "#222b45"), _nebular("dark", "#222b45", "white")
