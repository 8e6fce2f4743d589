"""MUI CSS. It leaves its checkbox and its radio button to the browser."""

from .markup import Framework


def _toggle(kind: str) -> str:
    return f'<div class="mui-{kind}" data-box><label><input type="{kind}" {{a}}>{{label}}</label></div>'


MUICSS = Framework(
    [("muicss", "dist/css/mui.min.css")],
    "#form :is(.mui-checkbox, .mui-radio, .mui-btn, .mui-panel) { margin: 0 }"
    "#form :is(.mui-select, .mui-textfield) { margin: 0; padding: 0 }",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "button": '<button class="mui-btn mui-btn--raised mui-btn--{primary}" {a}>{label}</button>',
        "tabs": '<ul class="mui-tabs__bar">{inner}</ul>',
        "tab": '<li class="{active}" {a}><a>{label}</a></li>',
        "dropdown": '<div class="mui-select"><select {a}>{inner}</select></div>',
        "field": '<div class="mui-textfield"><input type="text" {a}></div>',
        "frame": '<div class="mui-panel"><div class="heading">{label}</div>{inner}</div>',
    },
    "mui--is-active",
)
