"""GOV.UK Frontend, with its small toggles."""

from .markup import PLAIN, Framework


def _toggle(kind: str, block: str) -> str:
    return (
        f'<div class="{block} {block}--small"><div class="{block}__item" data-box>'
        f'<input class="{block}__input" type="{kind}" {{a}}>'
        f'<label class="govuk-label {block}__label">{{label}}</label></div></div>'
    )


GOVUK = Framework(
    [("govuk-frontend", "dist/govuk/govuk-frontend.min.css")],
    "body { font: 19px arial, sans-serif; color: #0b0c0c } .toggles { gap: 0 } .govuk-select { min-width: 0 }"
    ".govuk-button { margin-bottom: 2px } .govuk-tabs { margin-bottom: 0 } .govuk-label { max-width: none }",
    {
        "checkbox": _toggle("checkbox", "govuk-checkboxes"),
        "radio": _toggle("radio", "govuk-radios"),
        "button": '<button class="govuk-button govuk-button--{variant}" {a}>{label}</button>',
        "tabs": '<div class="govuk-tabs"><ul class="govuk-tabs__list">{inner}</ul></div>',
        "tab": (
            '<li class="govuk-tabs__list-item {active}" {a}><a class="govuk-tabs__tab" href="#tab">{label}</a></li>'
        ),
        # It has no list of its own, and without one it has too few kinds to fill a form.
        "list": '<select class="govuk-select" size="5" style="width: 100%; height: auto">{inner}</select>',
        "item": PLAIN["item"],
        "dropdown": '<select class="govuk-select" {a}>{inner}</select>',
        "field": '<input class="govuk-input" {a}>',
        "frame": (
            '<fieldset class="govuk-fieldset"><legend class="govuk-fieldset__legend govuk-fieldset__legend--s">'
            "{label}</legend>{inner}</fieldset>"
        ),
    },
    "govuk-tabs__list-item--selected",
    root='<body class="govuk-frontend-supported">',
)
