"""w2ui 2. It leaves its checkbox and its radio button to the browser."""

from .markup import Framework

# Its script sizes the form and the sidebar, and places their parts absolutely.
_CSS = """
#form { position: static; overflow: visible; border: 0 } #form .w2ui-sidebar-body { position: static }
.switch { display: flex; align-items: center; gap: 8px } #form .rows > .w2ui-input { width: 100% }
.w2ui-box-label > * { vertical-align: middle }
"""


def _toggle(kind: str) -> str:
    return (
        f'<label class="w2ui-box-label" data-box><input class="w2ui-input" type="{kind}" {{a}}> '
        "<span>{label}</span></label>"
    )


W2UI = Framework(
    [("w2ui", "w2ui-2.0.min.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<div class="switch" data-box><div><input class="w2ui-input w2ui-toggle" type="checkbox" {a}>'
            "<div><div></div></div></div><label>{label}</label></div>"
        ),
        "button": '<button class="w2ui-btn" {a}>{label}</button>',
        "button-on": '<button class="w2ui-btn w2ui-btn-blue" {a}>{label}</button>',
        "tabs": (
            '<div class="w2ui-tabs"><div class="w2ui-scroll-wrapper"><div class="w2ui-tabs-line"></div>'
            "{inner}</div></div>"
        ),
        "tab": '<div class="w2ui-tab" {a}>{label}</div>',
        "tab-on": '<div class="w2ui-tab active w2ui-selected" {a}>{label}</div>',
        "list": '<div class="w2ui-sidebar"><div class="w2ui-sidebar-body">{inner}</div></div>',
        "item": (
            '<div class="w2ui-node w2ui-level-0 {active}" {a}><div class="w2ui-node-data">'
            '<div class="w2ui-node-text w2ui-node-caption">{label}</div></div></div>'
        ),
        "dropdown": '<select class="w2ui-input" {a}>{inner}</select>',
        "field": '<input class="w2ui-input" type="text" {a}>',
        "frame": (
            '<div class="w2ui-group"><div class="w2ui-group-title">{label}</div>'
            '<div class="w2ui-group-fields">{inner}</div></div>'
        ),
    },
    "w2ui-selected",
    'class="w2ui-reset w2ui-form"',
)
