"""Layui."""

from .markup import Framework


def _radio(classes: str, icon: str) -> str:
    return (
        f'<div class="layui-form-radio {classes}" data-box>'
        f'<input type="radio" name="radio" hidden {{a}}><i class="layui-icon layui-icon-{icon}"></i>'
        "<div>{label}</div></div>"
    )


def _switch(classes: str) -> str:
    return (
        f'<div class="switched"><div class="layui-form-switch {classes}" data-box>'
        '<input type="checkbox" hidden {a}><div></div><i></i></div>{label}</div>'
    )


LAYUI = Framework(
    [("layui", "dist/css/layui.css")],
    (
        ".switched { display: flex; gap: 10px; align-items: center } .toggles { gap: 10px } "
        ".layui-tab, .layui-form-switch { margin: 0 } input[hidden] { display: none }"
    ),
    {
        "checkbox": (
            '<div class="layui-form-checkbox layui-form-{checked} layui-checkbox-{disabled}" lay-skin="primary" '
            'data-box><input type="checkbox" hidden {a}><div>{label}</div><i class="layui-icon layui-icon-ok"></i>'
            "</div>"
        ),
        "radio": _radio("", "circle"),
        "radio-on": _radio("layui-form-radioed", "radio"),
        "switch": _switch(""),
        "switch-on": _switch("layui-form-onswitch"),
        "button": '<button class="layui-btn layui-btn-primary layui-btn-{disabled}" {a}>{label}</button>',
        "button-on": '<button class="layui-btn layui-btn-{disabled}" {a}>{label}</button>',
        "tabs": '<div class="layui-tab layui-tab-brief"><ul class="layui-tab-title">{inner}</ul></div>',
        "tab": '<li class="{active}" {a}>{label}</li>',
        "list": '<div class="layui-panel"><ul class="layui-menu">{inner}</ul></div>',
        "item": '<li class="{active}" {a}><div class="layui-menu-body-title">{label}</div></li>',
        "dropdown": (
            '<div class="layui-form-select"><div class="layui-select-title">'
            '<input class="layui-input" type="text" readonly value="{text}" {a}><i class="layui-edge"></i></div></div>'
        ),
        "field": '<input class="layui-input" type="text" {a}>',
        "spinbox": '<input class="layui-input" type="number" {a}>',
        "slider": (
            '<div style="padding: 8px 0" data-box><div class="layui-slider" aria-valuenow="{number}" {a}>'
            '<div class="layui-slider-bar" style="background: #16baaa; width: {number}%; left: 0"></div>'
            '<div class="layui-slider-wrap" style="left: {number}%">'
            '<div class="layui-slider-wrap-btn" style="border: 2px solid #16baaa"></div></div></div></div>'
        ),
        "progress": (
            '<div class="layui-progress" {a}><div class="layui-progress-bar" style="width: {number}%"></div></div>'
        ),
        "frame": (
            '<fieldset class="layui-elem-field"><legend>{label}</legend><div class="layui-field-box">{inner}</div>'
            "</fieldset>"
        ),
    },
    "layui-this layui-menu-item-checked",
    fonts=[("layui-icon", "layui", "dist/font/iconfont.woff2")],
    never_disabled=["radio", "switch"],
)
