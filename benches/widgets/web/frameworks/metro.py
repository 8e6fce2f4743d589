"""Metro 4."""

from dataclasses import replace

from .markup import Framework


def _toggle(classes: str, attributes: str, words: str = "") -> str:
    return (
        f'<label class="{classes}" data-box><input {attributes} {{a}}><span class="check" {words}></span>'
        '<span class="caption">{label}</span></label>'
    )


METRO = Framework(
    [("metro4", "build/css/metro-all.min.css")],
    "",
    {
        "checkbox": _toggle("checkbox", 'type="checkbox"'),
        "radio": _toggle("radio", 'type="radio" name="radio"'),
        "switch": _toggle("switch", 'type="checkbox"'),
        "button": '<button class="button {primary}" {a}>{label}</button>',
        "tabs": '<div class="tabs tabs-expand"><ul class="tabs-list">{inner}</ul></div>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "list": '<div class="select h-auto"><ul class="option-list w-100">{inner}</ul></div>',
        "item": '<li class="{active}" {a}><a>{label}</a></li>',
        "dropdown": '<label class="select dropdown-toggle" {a}><div class="select-input">{text}</div></label>',
        "field": '<input class="metro-input" type="text" {a}>',
        "slider": (
            '<div class="slider" aria-valuenow="{number}" {a}><div class="backside"></div>'
            '<div class="complete" style="width: {number}%"></div>'
            '<button class="marker" style="left: calc((100% - 1rem) * {number} / 100)"></button></div>'
        ),
        "progress": '<div class="progress" {a}><div class="bar" style="width: {number}%"></div></div>',
        "frame": (
            '<div class="card m-0"><div class="card-header">{label}</div>'
            '<div class="card-content p-2">{inner}</div></div>'
        ),
    },
    "active",
    never_disabled=("button",),
)
METRO_WORDS = replace(
    METRO, templates={**METRO.templates, "switch": _toggle("switch", 'type="checkbox"', 'data-on="on" data-off="off"')}
)
