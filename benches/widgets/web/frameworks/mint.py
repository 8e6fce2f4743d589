"""Mint UI, for phones. It draws no focus."""

from .markup import UNFRAMED, Framework

_CSS = """
body { font-family: "Helvetica Neue", Helvetica, Arial, sans-serif; background: #fafafa }
.toggles { gap: 0; justify-items: stretch } .toggles > .mint-switch { margin-bottom: 8px; justify-self: start }
.mint-field-core { min-width: 0 }
"""


def _cell(name: str) -> str:
    return (
        '<a class="mint-cell"><div class="mint-cell-wrapper">'
        f'<label data-box><span class="mint-{name}"><input class="mint-{name}-input" type="{name}" {{a}}>'
        f'<span class="mint-{name}-core"></span></span> <span class="mint-{name}-label">{{label}}</span></label>'
        "</div></a>"
    )


def _button(variant: str) -> str:
    return (
        f'<button class="mint-button mint-button--{variant} mint-button--normal is-{{disabled}}" {{a}}>'
        '<label class="mint-button-text">{label}</label></button>'
    )


MINT = Framework(
    [("mint-ui", "lib/style.min.css")],
    _CSS,
    {
        "checkbox": _cell("checkbox"),
        "radio": _cell("radio"),
        "switch": (
            '<label class="mint-switch" data-box><input class="mint-switch-input" type="checkbox" {a}>'
            '<span class="mint-switch-core"></span><div class="mint-switch-label">{label}</div></label>'
        ),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": '<div class="mint-navbar">{inner}</div>',
        "tab": '<a class="mint-tab-item {active}" {a}><div class="mint-tab-item-label">{label}</div></a>',
        "field": (
            '<a class="mint-cell mint-field is-nolabel" data-box><div class="mint-cell-wrapper">'
            '<div class="mint-cell-value"><input class="mint-field-core" {a}></div></div></a>'
        ),
        "slider": (
            '<div class="mt-range" aria-valuenow="{number}" {a}><div class="mt-range-content">'
            '<div class="mt-range-runway" style="border-top-width: 1px"></div>'
            '<div class="mt-range-progress" style="width: {number}%; height: 1px"></div>'
            '<div class="mt-range-thumb" style="left: {number}%"></div></div></div>'
        ),
        "progress": (
            '<div class="mt-progress"><div class="mt-progress-content" data-box>'
            '<div class="mt-progress-runway" style="height: 3px"></div><div style="width: 100%" {a}>'
            '<div class="mt-progress-progress" style="width: {number}%; height: 3px"></div></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "is-selected",
    never_disabled=["switch"],
)
