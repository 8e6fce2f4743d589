"""Siemens Industrial Experience. Each component's own markup, without the shadow root around it."""

from dataclasses import replace
from pathlib import PurePosixPath

from .markup import UNFRAMED, Framework, icon, scoped

_PARTS = ("checkbox", "radio", "toggle", "button", "tabs", "tab-item", "select")
_TICK = (
    '<svg width="18" height="18" fill="none"><path d="M3.66 8.16l4.78 4.78 6.19-9" '
    'stroke="var(--ix-checkbox-check-color)" stroke-width="2"/></svg>'
)
_CHEVRON = icon("chevron", "0 0 24 24", "M16.3 8.8l1.4 1.4-5.7 5.7-5.7-5.7 1.4-1.4 4.3 4.3z")
_CSS = """
#form { background: var(--theme-color-1); color: var(--theme-color-std-text) } .toggles { gap: 10px }
#form .toggles input { display: block; position: absolute; opacity: 0; width: 0; min-width: 0; padding: 0 }
#form .toggles label { color: inherit; padding: 0 }
.toggles input:disabled + ix-typography { color: var(--theme-color-weak-text) }
.chevron { width: 24px; margin: 3px; flex: none } #form ix-select input { min-width: 0; box-shadow: none }
#form ix-select input:focus { outline: none !important }
"""


def _restyle(path: str, css: str) -> str:
    """A toggle's button takes the focus, and here the input after it has it."""
    if "collection" not in path:
        return css
    css = css.replace(":focus-visible", ":is(:focus-visible, :has(+ :focus-visible))")
    return scoped(f"ix-{PurePosixPath(path).stem}", css)


def _toggle(kind: str, mark: str) -> str:
    return (
        f'<ix-{kind} class="{{checked}} {{disabled}}" data-box><label><button class="{{checked}}" {{disabled}}>{mark}'
        f'</button><input type="{kind}" {{a}}><ix-typography class="typography-label">{{label}}</ix-typography>'
        f"</label></ix-{kind}>"
    )


def _button(variant: str) -> str:
    return (
        f'<ix-button class="{{disabled}}"><button class="btn btn-{variant} {{disabled}}" {{a}}>'
        '<div class="content">{label}</div></button></ix-button>'
    )


IX_DARK = Framework(
    [
        ("@siemens/ix", "dist/siemens-ix/siemens-ix.css"),
        *(("@siemens/ix", f"dist/collection/components/{part}/{part}.css") for part in _PARTS),
    ],
    _CSS,
    {
        "checkbox": _toggle("checkbox", ""),
        "checkbox-on": _toggle("checkbox", _TICK),
        "radio": _toggle("radio", ""),
        "radio-on": _toggle("radio", '<div class="checkmark"></div>'),
        "switch": (
            '<ix-toggle class="{disabled}" data-box><label class="wrapper"><button class="switch {checked}">'
            '<div class="slider"></div></button><input type="checkbox" {a}>'
            '<ix-typography class="label typography-body">{label}</ix-typography></label></ix-toggle>'
        ),
        "button": _button("outline-primary"),
        "button-on": _button("primary"),
        "tabs": '<ix-tabs><div class="tab-items"><div class="items-content">{inner}</div></div></ix-tabs>',
        "tab": '<ix-tab-item class="bottom {active}" {a}><div class="text {active}">{label}</div></ix-tab-item>',
        "dropdown": (
            '<ix-select><div class="select" data-box><div class="input-container"><div class="chips">'
            f'<div class="trigger"><input type="text" value="{{text}}" {{a}}>{_CHEVRON}</div></div></div></div>'
            "</ix-select>"
        ),
        "field": '<input type="text" {a}>',
        "frame": UNFRAMED,
    },
    "selected",
    root='<body class="theme-classic-dark">',
    restyle=_restyle,
)
IX = replace(IX_DARK, root='<body class="theme-classic-light">')
