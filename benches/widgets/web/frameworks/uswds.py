"""The U.S. Web Design System. It has no tabs, so a segmented button group switches views."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return (
        f'<div class="usa-{kind}" data-box><input class="usa-{kind}__input" type="{kind}" {{a}}>'
        f'<label class="usa-{kind}__label">{{label}}</label></div>'
    )


def _image(shape: str) -> str:
    """Stands in for a file that the stylesheet links to, which a page without an address cannot load."""
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 12 12'><path fill='none' {shape}/></svg>"
    return f'background-image: url("data:image/svg+xml,{svg}")'


_TICK = _image("stroke='white' stroke-width='2.4' d='M1 6l3.5 3.5L11 2.5'")
_ARROWS = _image("stroke='black' d='M4 4.3l2-2 2 2M4 7.7l2 2 2-2'")

USWDS = Framework(
    [("@uswds/uswds", "dist/css/uswds.min.css")],
    f"#form .usa-checkbox__input:checked + label::before {{ {_TICK} }} .usa-select {{ {_ARROWS} }}"
    'body { font-family: "Source Sans Pro Web", Helvetica, Arial, sans-serif } .toggles { gap: 0 }'
    ".usa-input, .usa-select { margin: 0 }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "button": '<button class="usa-button usa-button--outline" {a}>{label}</button>',
        "button-on": '<button class="usa-button" {a}>{label}</button>',
        "tabs": '<ul class="usa-button-group usa-button-group--segmented">{inner}</ul>',
        "tab": (
            '<li class="usa-button-group__item"><button class="usa-button usa-button--outline" {a}>{label}</button>'
            "</li>"
        ),
        "tab-on": '<li class="usa-button-group__item"><button class="usa-button {active}" {a}>{label}</button></li>',
        "list": '<ul class="usa-sidenav">{inner}</ul>',
        "item": '<li class="usa-sidenav__item"><a class="{active}" href="#item" {a}>{label}</a></li>',
        "dropdown": '<select class="usa-select" {a}>{inner}</select>',
        "field": '<input class="usa-input" {a}>',
        "slider": '<input class="usa-range" type="range" {a}>',
        "frame": (
            '<fieldset class="usa-fieldset"><legend class="usa-legend heading">{label}</legend>{inner}</fieldset>'
        ),
    },
    "usa-current",
)
