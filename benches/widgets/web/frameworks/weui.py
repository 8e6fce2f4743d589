"""WeUI, from WeChat. It has no radio buttons here: one that is off is only a line of text."""

from dataclasses import replace

from .markup import UNFRAMED, Framework

WEUI = Framework(
    [("weui", "dist/style/weui.min.css")],
    """
body { background: var(--weui-BG-0); color: var(--weui-FG-0) }
#form .weui-cells { margin: 0 } .toggles { gap: 0; justify-items: stretch }
#form .weui-btn { margin: 0; width: auto; min-width: 0 }
""",
    {
        "checkbox": (
            '<div class="weui-cells weui-cells_checkbox" data-box>'
            '<label class="weui-cell weui-check__label weui-cell_{disabled}"><div class="weui-cell__hd">'
            '<input class="weui-check" type="checkbox" {a}><i class="weui-icon-checked"></i></div>'
            '<div class="weui-cell__bd">{label}</div></label></div>'
        ),
        "switch": (
            '<div class="weui-cells" data-box><label class="weui-cell weui-cell_switch">'
            '<div class="weui-cell__bd">{label}</div>'
            '<div class="weui-cell__ft"><input class="weui-switch" type="checkbox" {a}></div></label></div>'
        ),
        "button": '<button class="weui-btn weui-btn_medium weui-btn_default weui-btn_{disabled}" {a}>{label}</button>',
        "button-on": (
            '<button class="weui-btn weui-btn_medium weui-btn_primary weui-btn_{disabled}" {a}>{label}</button>'
        ),
        "tabs": '<div class="weui-navbar">{inner}</div>',
        "tab": '<div class="weui-navbar__item {active}" {a}>{label}</div>',
        "dropdown": (
            '<div class="weui-cells" data-box><div class="weui-cell weui-cell_select"><div class="weui-cell__bd">'
            '<select class="weui-select" {a}>{inner}</select></div></div></div>'
        ),
        "field": (
            '<div class="weui-cells" data-box><div class="weui-cell"><div class="weui-cell__bd">'
            '<input class="weui-input" {a}></div></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "weui-bar__item_on",
    root='<body data-weui-theme="light">',
    never_disabled=("switch",),
)
WEUI_DARK = replace(WEUI, root='<body data-weui-theme="dark">')
