"""Blueprint."""

from dataclasses import replace

from .markup import Framework


def _toggle(kind: str, field: str) -> str:
    return (
        f'<label class="bp5-control bp5-{kind} bp5-{{disabled}}" data-box><input {field} {{a}}>'
        '<span class="bp5-control-indicator"></span>{label}</label>'
    )


def _icon(path: str) -> str:
    return (
        f'<span class="bp5-icon"><svg width="16" height="16" viewBox="0 0 16 16"><path d="{path}" '
        'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round"/></svg></span>'
    )


BLUEPRINT = Framework(
    [("normalize.css", "normalize.css"), ("@blueprintjs/core", "lib/css/blueprint.css")],
    ".bp5-control { margin-bottom: 2px } .bp5-slider { min-width: 0 } body.bp5-dark { background: #252a31 }",
    {
        "checkbox": _toggle("checkbox", 'type="checkbox"'),
        "radio": _toggle("radio", 'type="radio" name="radio"'),
        "switch": _toggle("switch", 'type="checkbox"'),
        "button": '<button class="bp5-button bp5-intent-{primary} bp5-{disabled}" {a}>{label}</button>',
        "tabs": '<div class="bp5-tabs"><ul class="bp5-tab-list">{inner}</ul></div>',
        "tab": '<li class="bp5-tab {active}" aria-selected="{selected}" {a}>{label}</li>',
        "list": '<ul class="bp5-menu">{inner}</ul>',
        "item": '<li><a class="bp5-menu-item {active}" {a}>{label}</a></li>',
        "dropdown": (
            '<div class="bp5-html-select bp5-fill"><select {a}>{inner}</select>'
            f"{_icon('M5 6l3-3 3 3M5 10l3 3 3-3')}</div>"
        ),
        "field": '<input class="bp5-input" type="text" {a}>',
        "spinbox": (
            '<div class="bp5-control-group bp5-fill bp5-numeric-input" data-box>'
            '<div class="bp5-input-group"><input class="bp5-input" type="text" {a}></div>'
            '<div class="bp5-button-group bp5-vertical bp5-fixed">'
            f'<button class="bp5-button">{_icon("M4 10l4-4 4 4")}</button>'
            f'<button class="bp5-button">{_icon("M4 6l4 4 4-4")}</button></div></div>'
        ),
        "slider": (
            '<div class="bp5-slider bp5-slider-unlabeled" aria-valuenow="{number}" {a}><div class="bp5-slider-track">'
            '<div class="bp5-slider-progress bp5-intent-primary" style="left: 0; width: {number}%; top: 0"></div>'
            '<div class="bp5-slider-progress" style="left: {number}%; right: 0; top: 0"></div></div>'
            '<span class="bp5-slider-handle" style="left: calc({number}% - 8px)"></span></div>'
        ),
        "progress": (
            '<div class="bp5-progress-bar bp5-intent-primary bp5-no-animation" {a}>'
            '<div class="bp5-progress-meter" style="width: {number}%"></div></div>'
        ),
        "frame": '<div class="bp5-card bp5-compact"><h5 class="bp5-heading">{label}</h5>{inner}</div>',
    },
    "bp5-active",
)
BLUEPRINT_DARK = replace(BLUEPRINT, root='<body class="bp5-dark">')
