"""Fusion Next, from Alibaba. Its script marks a focused field, but no focused checkbox or radio button."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

# Its icon font is not in the package.
_TICK = icon("tick", "0 0 16 16", "M3.5 8.3l.9-.9 2.4 2.4 4.8-4.9.9.9-5.7 5.8z")
_ARROW = icon("arrow", "0 0 12 12", "M1.5 4.2l.7-.7L6 7.3l3.8-3.8.7.7L6 8.7z")
_CSS = """
body { font: 12px/1.3 Roboto, Helvetica, Arial, sans-serif; color: #333 }
.toggles { gap: 10px } .next-input, .next-select { width: 100%; min-width: 0 }
.tick { position: absolute; inset: 0; color: #fff } .disabled .tick { color: #ccc }
.arrow { width: 10px; color: #999; vertical-align: middle }
.labelled { display: flex; align-items: center; gap: 8px } .labelled > input { position: absolute; opacity: 0 }
.next-input:has(:focus) { border-color: #5584ff; box-shadow: 0 0 0 2px #5584ff33 }
input:focus + .next-switch-on { background-color: #3e71f7 }
input:focus + .next-switch-off { background-color: #ebecf0; border-color: #ebecf0 }
"""


def _toggle(kind: str, mark: str = "") -> str:
    return (
        f'<label class="next-{kind}-wrapper {{checked}} {{disabled}}" data-box><span class="next-{kind}">'
        f'<span class="next-{kind}-inner">{mark}</span><input class="next-{kind}-input" type="{kind}" {{a}}></span>'
        f'<span class="next-{kind}-label">{{label}}</span></label>'
    )


def _switch(state: str) -> str:
    return (
        '<label class="labelled" data-box><input type="checkbox" {a}>'
        f'<div class="next-switch next-switch-{state} next-switch-small" {{disabled}}>'
        '<div class="next-switch-btn"></div></div>{label}</label>'
    )


def _tabs(shape: str) -> str:
    return (
        f'<div class="next-tabs next-tabs-{shape} next-tabs-top next-medium"><div class="next-tabs-bar">'
        '<div class="next-tabs-nav-container"><div class="next-tabs-nav-wrap"><div class="next-tabs-nav-scroll">'
        '<ul class="next-tabs-nav">{inner}</ul></div></div></div></div></div>'
    )


NEXT_WRAPPED = Framework(
    [("@alifd/next", "dist/next-noreset.min.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "checkbox-on": _toggle("checkbox", _TICK),
        "radio": _toggle("radio"),
        "switch": _switch("off"),
        "switch-on": _switch("on"),
        "button": '<button class="next-btn next-medium next-btn-normal" {a}>{label}</button>',
        "button-on": '<button class="next-btn next-medium next-btn-primary" {a}>{label}</button>',
        "tabs": _tabs("wrapped"),
        "tab": '<li class="next-tabs-tab {active}" {a}><div class="next-tabs-tab-inner">{label}</div></li>',
        "dropdown": (
            '<span class="next-input next-medium" data-box><input readonly value="{text}" {a}>'
            f'<span class="next-input-control">{_ARROW}</span></span>'
        ),
        "field": '<span class="next-input next-medium" data-box><input {a}></span>',
        "frame": UNFRAMED,
    },
    "active",
    never_disabled=["switch"],
)
NEXT_CAPSULE = replace(NEXT_WRAPPED, templates={**NEXT_WRAPPED.templates, "tabs": _tabs("capsule")})
