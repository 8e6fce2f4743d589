"""Protocol, the design system of Mozilla's sites."""

from .markup import Framework

_PACKAGE = "@mozilla-protocol/core"
_CSS = """
:root { --body-font-family: Arial, sans-serif }
legend + * { clear: both } .toggles { gap: 10px } #form .mzp-c-choice { padding-bottom: 0 }
#form fieldset { min-width: 0 } #form .rows > * { min-width: 0; margin-bottom: 0 }
"""


def _restyle(_: str, css: str) -> str:
    """The built sheets declare no theme's variables, but have the default theme's values as their fallback."""
    return css.replace("@supports(--css:variables)", "@media not all")


def _choice(kind: str) -> str:
    return (
        f'<div class="mzp-c-choice" data-box><input class="mzp-c-choice-control" type="{kind}" {{a}}>'
        '<label class="mzp-c-choice-label mzp-t-sm">{label}</label></div>'
    )


PROTOCOL = Framework(
    [(_PACKAGE, "protocol/css/protocol.css"), (_PACKAGE, "protocol/css/protocol-components.css")],
    _CSS,
    {
        "checkbox": _choice("checkbox"),
        "radio": _choice("radio"),
        "button": '<button class="mzp-c-button mzp-t-secondary" {a}>{label}</button>',
        "button-on": '<button class="mzp-c-button" {a}>{label}</button>',
        "dropdown": '<select class="mzp-c-field-control" {a}>{inner}</select>',
        "field": '<input class="mzp-c-field-control" type="text" {a}>',
        "spinbox": '<input class="mzp-c-field-control" type="number" {a}>',
        "frame": (
            '<fieldset class="mzp-c-field-set"><legend class="mzp-c-form-subtitle">{label}</legend>{inner}</fieldset>'
        ),
    },
    restyle=_restyle,
)
