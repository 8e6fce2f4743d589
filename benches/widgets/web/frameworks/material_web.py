"""Material Web 2. Each component's own markup, without the shadow root around it."""

from dataclasses import replace

from .markup import STAND_INS, UNFRAMED, Framework, slotted

_TOKENS = "labs/gb/styles/color/md-color-tokens.css"
_SHEETS = (
    ("md-focus-ring", "focus", "focus-ring"),
    ("md-elevation", "elevation", "elevation"),
    ("md-divider", "divider", "divider"),
    ("md-checkbox", "checkbox", "checkbox"),
    ("md-radio", "radio", "radio"),
    ("md-switch", "switch", "switch"),
    ("md-filled-button, md-outlined-button", "button", "shared"),
    ("md-filled-button", "button", "shared-elevation"),
    ("md-filled-button", "button", "filled"),
    ("md-outlined-button", "button", "outlined"),
    ("md-tabs", "tabs", "tabs"),
    ("md-primary-tab", "tabs", "tab"),
    ("md-primary-tab", "tabs", "primary-tab"),
    ("md-outlined-field", "field", "shared"),
    ("md-outlined-field", "field", "outlined"),
    ("md-outlined-text-field", "textfield", "shared"),
    ("md-outlined-text-field", "textfield", "outlined"),
    ("md-outlined-select", "select", "shared"),
    ("md-outlined-select", "select", "outlined-select"),
    ("md-slider", "slider", "slider"),
    ("md-linear-progress", "progress", "linear-progress"),
)
_HOSTS = {f"{folder}/internal/{name}-styles.css": host for host, folder, name in _SHEETS}
_CSS = """
body { font: 16px Roboto, sans-serif; color: var(--md-sys-color-on-surface); background: var(--md-sys-color-surface) }
.toggles { gap: 18px } .toggles > label { display: flex; align-items: center; gap: 14px }
#form :is(md-slider, md-outlined-select, md-outlined-text-field) { min-width: 0; width: 100% }
"""
_RING = "<md-focus-ring></md-focus-ring>"
_SHADOW = '<md-elevation><span class="shadow"></span></md-elevation>'
_RINGED = ":is(md-checkbox, md-radio, md-switch, md-filled-button, md-outlined-button, md-slider)"
_ARROW = (
    '<span class="icon trailing" style="display: flex; align-items: center">'
    '<svg height="5" viewBox="0 0 10 5"><path d="M0 0l5 5 5-5z"/></svg></span>'
)
_DOTS = (
    '<svg class="icon" viewBox="0 0 20 20"><path class="outer circle" fill-rule="evenodd" '
    'd="M0 10a10 10 0 0 0 20 0 10 10 0 0 0-20 0m2 0a8 8 0 0 0 16 0 8 8 0 0 0-16 0"/>'
    '<circle class="inner circle" cx="10" cy="10" r="5"/></svg>'
)


def _restyle(path: str, css: str) -> str:
    if path == _TOKENS:
        return css
    sheet = slotted(_HOSTS[path], css)
    # What a component says of its ring beats the ring's own `:host` rules, whatever the specificity.
    return f"@layer ring {{ {sheet} }}" if _HOSTS[path] == "md-focus-ring" else sheet


def _labelled(name: str, inside: str) -> str:
    return f"<label data-box><md-{name} {{checked}} {{disabled}}>{inside}</md-{name}>{{label}}</label>"


def _checkbox(state: str) -> str:
    return _labelled(
        "checkbox",
        f'<div class="container {state} {{checked}} {{disabled}}"><input type="checkbox" {{a}}>'
        f'<div class="outline"></div><div class="background"></div>{_RING}'
        '<svg class="icon" viewBox="0 0 18 18"><rect class="mark short"/><rect class="mark long"/></svg></div>',
    )


def _switch(state: str) -> str:
    return _labelled(
        "switch",
        f'<div class="switch {state} {{disabled}}"><input class="touch" type="checkbox" {{a}}>{_RING}'
        '<span class="track"><span class="handle-container"><span class="handle"></span></span></span></div>',
    )


def _button(style: str, edge: str) -> str:
    return (
        f'<md-{style}-button {{disabled}} data-box>{edge}<div class="background"></div>{_RING}'
        f'<button class="button" {{a}}><span class="label">{{label}}</span></button></md-{style}-button>'
    )


def _field(name: str, content: str, end: str = "") -> str:
    return (
        f'<md-outlined-{name} data-box><span class="{name}"><md-outlined-field class="field">'
        f'<div class="field populated no-label {"with-end" * bool(end)}"><div class="container-overflow">'
        '<div class="outline"><div class="outline-start"></div><div class="outline-notch">'
        '<div class="outline-panel-inactive"></div><div class="outline-panel-active"></div></div>'
        '<div class="outline-end"></div></div><div class="container"><div class="start"></div><div class="middle">'
        f'<div class="content"><slot>{content}</slot></div></div><div class="end">{end}</div></div></div></div>'
        f"</md-outlined-field></span></md-outlined-{name}>"
    )


MATERIAL_WEB = Framework(
    [("@material/web", path) for path in (_TOKENS, *_HOSTS)],
    STAND_INS + _CSS,
    {
        "checkbox": _checkbox("unselected"),
        "checkbox-on": _checkbox("selected"),
        "radio": _labelled(
            "radio", f'<div class="container {{checked}}"><input class="unseen" type="radio" {{a}}>{_RING}{_DOTS}</div>'
        ),
        "switch": _switch("unselected"),
        "switch-on": _switch("selected"),
        "button": _button("outlined", '<div class="outline"></div>'),
        "button-on": _button("filled", _SHADOW),
        "tabs": '<md-tabs><div class="tabs"><slot>{inner}</slot></div><md-divider></md-divider></md-tabs>',
        "tab": (
            '<md-primary-tab class="{active}" {active} {a}><div class="button"><div class="content has-label stacked">'
            '{label}<div class="indicator"></div></div></div></md-primary-tab>'
        ),
        "dropdown": _field(
            "select",
            '<div><button class="host" {a}>{text}</button></div>',
            _ARROW,
        ),
        "field": _field("text-field", '<div class="input-wrapper"><input class="input" type="text" {a}></div>'),
        "slider": (
            '<div data-box><md-slider><div class="container" '
            'style="--_start-fraction: 0; --_end-fraction: calc({number} / 100); --_tick-count: 100">'
            '<input class="end" type="range" {a}><div class="track"></div><div class="handleContainerPadded">'
            f'<div class="handleContainerBlock"><div class="handleContainer"><div class="handle end onTop">{_RING}'
            f'<div class="handleNub">{_SHADOW}</div></div></div></div></div></div></md-slider></div>'
        ),
        "progress": (
            '<md-linear-progress><div class="progress" {a}>'
            '<div class="bar primary-bar" style="transform: scaleX({number}%); z-index: 1">'
            '<div class="bar-inner"></div></div><div class="inactive-track"></div></div></md-linear-progress>'
        ),
        "frame": UNFRAMED,
    },
    "active",
    root='<html style="color-scheme: light">',
    states={"[visible]": f"{_RINGED}:has(:focus-visible) *", ".focused": ".field:focus-within"},
    restyle=_restyle,
)
MATERIAL_WEB_DARK = replace(MATERIAL_WEB, root='<html style="color-scheme: dark">')
