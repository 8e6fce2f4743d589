"""The Helsinki Design System. Its switch, tabs and drop-down exist only in React."""

from .markup import Framework


def _toggle(name: str, kind: str) -> str:
    return (
        f'<div class="hds-{name}" data-box><input class="hds-{name}__input" type="{kind}" {{a}}>'
        f'<label class="hds-{name}__label">{{label}}</label></div>'
    )


HDS = Framework(
    [("hds-core", "lib/base.min.css"), ("hds-core", "lib/components/all.min.css")],
    "body { font-family: var(--font-default) } #form .toggles > div { margin: 0 } .toggles { gap: 14px }",
    {
        "checkbox": _toggle("checkbox", "checkbox"),
        "radio": _toggle("radio-button", "radio"),
        "button": (
            '<button class="hds-button hds-button--{variant} hds-button--small" {a}><span>{label}</span></button>'
        ),
        "field": (
            '<div class="hds-text-input"><div class="hds-text-input__input-wrapper">'
            '<input class="hds-text-input__input" type="text" {a}></div></div>'
        ),
        "frame": (
            '<fieldset class="hds-fieldset hds-fieldset--border"><legend class="hds-fieldset-legend">{label}</legend>'
            "{inner}</fieldset>"
        ),
    },
)
