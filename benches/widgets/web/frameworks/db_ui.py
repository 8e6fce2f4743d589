"""DB UI, from Deutsche Bahn."""

from .markup import UNFRAMED, Framework, background

_ARROW = background(20, "black", "M4.3 7.3l1-1L10 11l4.7-4.7 1 1L10 13z")
_CSS = f"""
.toggles {{ gap: 10px }} .rows input, .rows select {{ width: 100%; margin: 0 }} #form .rows .elm-label {{ margin: 0 }}
#form .elm-select {{ {_ARROW}; background-size: 20px }}
"""
# Without it, a field leaves room for a label inside.
_NO_LABEL = '<label class="elm-label" data-label-hidden="true"></label>'


def _toggle(name: str, kind: str) -> str:
    return (
        f'<div data-box><input class="elm-{name}" type="{kind}" {{a}}> <label class="elm-label">{{label}}</label></div>'
    )


DB_UI = Framework(
    [("@db-ui/core", "dist/css/enterprise/db-ui-core.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio", "radio"),
        "switch": _toggle("toggle", "checkbox"),
        "button": '<button class="elm-button" data-variant="secondary-outline" {a}>{label}</button>',
        "button-on": '<button class="elm-button" data-variant="brand-primary" {a}>{label}</button>',
        "tabs": '<div class="cmp-tab-bar">{inner}</div>',
        "tab": '<div data-box><input type="radio" {checked} {a}><label role="tab">{label}</label></div>',
        "dropdown": (
            f'<div><select class="elm-select" data-variant="semitransparent" {{a}}>{{inner}}</select>{_NO_LABEL}</div>'
        ),
        "field": f'<div><input class="elm-input" type="text" data-variant="semitransparent" {{a}}>{_NO_LABEL}</div>',
        "frame": UNFRAMED,
    },
)
