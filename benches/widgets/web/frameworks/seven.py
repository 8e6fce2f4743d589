"""7.css, which draws the controls of Windows 7. It has no switch."""

from .markup import PLAIN, Framework


def _toggle(kind: str) -> str:
    return f'<div data-box><input type="{kind}" {{a}}><label>{{label}}</label></div>'


SEVEN = Framework(
    [("7.css", "dist/7.css")],
    "body { font: var(--w7-font); background: var(--w7-surface) } fieldset { min-width: 0 } .toggles { gap: 10px }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "button": PLAIN["button"],
        "button-on": '<button class="default" {a}>{label}</button>',
        "tabs": '<menu role="tablist">{inner}</menu>',
        "tab": '<button class="{active}" role="tab" aria-selected="{selected}" {a}>{label}</button>',
        "list": '<select multiple size="6" style="width: 100%">{inner}</select>',
        "item": PLAIN["item"],
        "dropdown": PLAIN["dropdown"],
        "field": '<input type="text" {a}>',
        "slider": PLAIN["slider"],
        "progress": '<div role="progressbar" {a}><div style="width: {number}%"></div></div>',
        "frame": PLAIN["frame"],
    },
    "chosen",  # For the truth alone.
)
