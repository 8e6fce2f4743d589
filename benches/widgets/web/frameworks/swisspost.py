"""The design system of Swiss Post."""

from .markup import Framework, form_check

SWISSPOST = Framework(
    [("@swisspost/design-system-styles", "index.css")],
    "#form .form-check { margin: 0; flex-wrap: nowrap } .toggles { gap: 12px } .tabs { display: flex }",
    {
        "checkbox": form_check("checkbox"),
        "radio": form_check("radio"),
        "switch": form_check("checkbox", "form-switch"),
        "button": '<button class="btn btn-{variant} btn-rg" {a}>{label}</button>',
        "tabs": '<div class="tabs-wrapper"><div class="tabs">{inner}</div></div>',
        "tab": '<a class="tab-title {active}" role="tab" {a}>{label}</a>',
        "dropdown": '<select class="form-select form-select-rg" {a}>{inner}</select>',
        "field": '<input class="form-control form-control-rg" type="text" {a}>',
        "slider": (
            '<input class="form-range" type="range" style="--post-min: 0; --post-max: 100; --post-val: {number}" {a}>'
        ),
        "frame": "<fieldset><legend>{label}</legend>{inner}</fieldset>",
    },
    "active",
)
