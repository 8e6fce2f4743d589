"""Picnic CSS. Its tabs are labels drawn as buttons, so there are none here."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return f'<label data-box><input type="{kind}" {{a}}><span class="checkable">{{label}}</span></label>'


PICNIC = Framework(
    [("picnic", "picnic.min.css")],
    "",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "button": "<button {a}>{label}</button>",
        "dropdown": "<select {a}>{inner}</select>",
        "field": "<input {a}>",
        "spinbox": '<input type="number" {a}>',
        "frame": '<article class="card"><header>{label}</header><footer>{inner}</footer></article>',
    },
    never_disabled=("checkbox", "radio"),
)
