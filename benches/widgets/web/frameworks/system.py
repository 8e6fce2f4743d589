"""system.css, after Apple's System 6."""

from .markup import Framework

_PACKAGE = "@sakun/system.css"


def _toggle(kind: str) -> str:
    return f'<div class="field-row" data-box><input type="{kind}" {{a}}><label>{{label}}</label></div>'


SYSTEM = Framework(
    [(_PACKAGE, "dist/system.css")],
    "#form { background: white; font-family: Chicago_12 } .toggles { gap: 12px } .heading { font-weight: normal }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "button": '<button class="btn" {a}>{label}</button>',
        "button-on": '<button class="btn btn-default" {a}>{label}</button>',
        "dropdown": "<select {a}>{inner}</select>",
        "field": '<input type="text" {a}>',
        "frame": '<div class="standard-dialog"><div class="heading">{label}</div>{inner}</div>',
    },
    fonts=[("Chicago", _PACKAGE, "dist/ChicagoFLF.woff2"), ("Chicago_12", _PACKAGE, "dist/ChiKareGo2.woff2")],
    never_disabled=["checkbox", "radio"],
    images=[(_PACKAGE, "dist/button.svg"), (_PACKAGE, "dist/button-default.svg")],
)
