"""Zendesk Garden 7."""

from .markup import UNFRAMED, Framework


def _toggle(kind: str, shape: str = "") -> str:
    return (
        f'<div class="c-chk" data-box><input class="c-chk__input" type="{kind}" {{a}}>'
        f'<label class="c-chk__label {shape}">{{label}}</label></div>'
    )


GARDEN = Framework(
    [(f"@zendeskgarden/css-{part}", "dist/index.css") for part in ("bedrock", "buttons", "forms", "tabs")],
    ".toggles { gap: 10px }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio", "c-chk__label--radio"),
        "switch": _toggle("checkbox", "c-chk__label--toggle"),
        "button": '<button class="c-btn c-btn--{primary}" {a}>{label}</button>',
        "tabs": '<nav class="c-tab"><ul class="c-tab__list">{inner}</ul></nav>',
        "tab": '<li class="c-tab__list__item {active}" {a}>{label}</li>',
        "dropdown": '<select class="c-txt__input c-txt__input--select" {a}>{inner}</select>',
        "field": '<input class="c-txt__input" {a}>',
        "slider": '<input class="c-range__input" type="range" style="background-size: {number}%" {a}>',
        "frame": UNFRAMED,
    },
    "is-selected",
)
