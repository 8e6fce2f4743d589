"""98.css and XP.css, which grew out of it and takes nearly the same markup."""

from .markup import PLAIN, Framework


def _toggle(kind: str) -> str:
    return f'<div class="field-row" data-box><input type="{kind}" {{a}}><label>{{label}}</label></div>'


_CSS = "fieldset { min-width: 0 } .field-row + .field-row { margin: 0 }"
_COMMON = {
    **{kind: PLAIN[kind] for kind in ("button", "dropdown", "slider", "frame")},
    "checkbox": _toggle("checkbox"),
    "radio": _toggle("radio"),
    "field": '<input type="text" {a}>',
    "tabs": '<menu role="tablist">{inner}</menu>',
}
# The columns stand in for the tabs' panel, whose edge the chosen tab breaks.
_PANEL = "#columns { margin-top: -14px; padding: 14px; position: relative; z-index: 2 }"

NINETY_EIGHT = Framework(
    [("98.css", "dist/98.css")],
    f"{_CSS}{_PANEL} body {{ background: silver }} #columns {{ background: silver; box-shadow: "
    "inset -1px -1px #0a0a0a, inset 1px 1px #dfdfdf, inset -2px -2px grey, inset 2px 2px #fff }",
    {
        **_COMMON,
        "button-on": '<button class="default" {a}>{label}</button>',
        "tab": '<li class="{active}" role="tab" aria-selected="{selected}" {a}><a href="#tab">{label}</a></li>',
        "list": '<div class="sunken-panel"><table style="width: 100%"><tbody>{inner}</tbody></table></div>',
        "item": '<tr class="{active}" {a}><td>{label}</td></tr>',
    },
    "highlighted",
    fonts=[("Pixelated MS Sans Serif", "98.css", "dist/ms_sans_serif.woff2")],
)
XP = Framework(
    [("xp.css", "dist/XP.css")],
    f"{_CSS}{_PANEL} body {{ background: #ece9d8 }} "
    "#columns { background: linear-gradient(#fcfcfe, #f4f3ee); border: 1px solid #919b9c }",
    {
        **_COMMON,
        "tab": '<button class="{active}" role="tab" aria-selected="{selected}" {a}>{label}</button>',
    },
    "chosen",
    fonts=[("Pixelated MS Sans Serif", "xp.css", "dist/ms_sans_serif.woff2")],
)
