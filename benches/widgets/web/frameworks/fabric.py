"""Office UI Fabric JS, the forerunner of Fluent UI."""

import re

from .markup import UNFRAMED, Framework, background, icon

# Its icon font is not in the package.
_TICK = background(20, "white", "M15.7 5.4l1 1-8.9 8.9-4.5-4.5 1-1 3.5 3.5z")
_CHEVRON = icon("ms-Dropdown-caretDown", "0 0 12 12", "M11.4 2.8l.6.6-6 6-6-6 .6-.6L6 8.2z")
_CSS = f"""
body {{ font: 14px "Segoe UI", Roboto, sans-serif; color: #333 }} .toggles {{ gap: 2px }}
.ms-CheckBox-field::after {{ content: ""; height: 20px; {_TICK} }} .ms-Dropdown-caretDown {{ width: 12px }}
#form :is(.ms-TextField, .ms-Dropdown) {{ margin: 0 }} .ms-TextField-field {{ min-width: 0 }}
button.ms-Dropdown {{ border: 0; text-align: left; line-height: 20px }}
#form .ms-Toggle {{ min-width: 76px; margin-bottom: 10px }}
.ms-Toggle-input {{ display: block; position: absolute; opacity: 0 }}
.ms-ProgressIndicator-itemProgress {{ width: auto }}
"""


def _restyle(_: str, css: str) -> str:
    """Its script gives the focus to the label, and here the input before it has it."""
    return re.sub(r"\.in-focus|(\.ms-Toggle-field(?:\.is-selected)?):focus", r"\1:is(:focus + *)", css)


def _toggle(name: str, kind: str) -> str:
    return (
        f'<div class="ms-{name}" data-box><input class="ms-{name}-input" type="{kind}" {{a}}>'
        f'<label class="ms-{name}-field is-{{checked}} is-{{disabled}}"><span class="ms-Label">{{label}}</span>'
        "</label></div>"
    )


FABRIC = Framework(
    [("office-ui-fabric-js", "dist/css/fabric.components.min.css")],
    _CSS,
    {
        "checkbox": _toggle("CheckBox", "checkbox"),
        "radio": _toggle("RadioButton", "radio"),
        "switch": (
            '<div class="ms-Toggle is-{disabled}" data-box><span class="ms-Toggle-description">{label}</span>'
            '<input class="ms-Toggle-input" type="checkbox" {a}><label class="ms-Toggle-field {active}">'
            '<span class="ms-Label ms-Label--off">Off</span><span class="ms-Label ms-Label--on">On</span></label></div>'
        ),
        "button": (
            '<button class="ms-Button ms-Button--{primary}" {a}><span class="ms-Button-label">{label}</span></button>'
        ),
        "tabs": '<div class="ms-Pivot"><ul class="ms-Pivot-links">{inner}</ul></div>',
        "tab": '<li class="ms-Pivot-link {active}" {a}>{label}</li>',
        "dropdown": (
            f'<button class="ms-Dropdown" {{a}}>{_CHEVRON}<span class="ms-Dropdown-title">{{text}}</span></button>'
        ),
        "field": '<div class="ms-TextField"><input class="ms-TextField-field" type="text" {a}></div>',
        "progress": (
            '<div class="ms-ProgressIndicator-itemProgress" data-box>'
            '<div class="ms-ProgressIndicator-progressTrack" {a}>'
            '<div class="ms-ProgressIndicator-progressBar" style="width: {number}%"></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "is-selected",
    restyle=_restyle,
)
