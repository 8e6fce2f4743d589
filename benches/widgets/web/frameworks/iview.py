"""View Design, once called iView."""

from .markup import Framework


def _toggle(kind: str) -> str:
    name = f"ivu-{kind}"
    return (
        f'<label class="{name}-wrapper {name}-wrapper-{{checked}} {name}-wrapper-{{disabled}} {name}-default" data-box>'
        f'<span class="{name} {name}-{{checked}} {name}-{{disabled}}"><span class="{name}-inner"></span>'
        f'<input class="{name}-input" type="{kind}" {{a}}></span> {{label}}</label>'
    )


def _step(direction: str, icon: str) -> str:
    return (
        f'<div class="ivu-input-number-controls-outside-btn ivu-input-number-controls-outside-{direction}">'
        f'<i class="ivu-icon ivu-icon-ios-{icon}"></i></div>'
    )


IVIEW = Framework(
    [("view-design", "dist/styles/iview.css")],
    "",
    {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<label data-box><input type="checkbox" hidden {a}>'
            '<span class="ivu-switch ivu-switch-{checked} ivu-switch-{disabled} ivu-switch-default">'
            '<span class="ivu-switch-inner"></span></span>&ensp;{label}</label>'
        ),
        "button": '<button class="ivu-btn ivu-btn-default" {a}><span>{label}</span></button>',
        "button-on": '<button class="ivu-btn ivu-btn-primary" {a}><span>{label}</span></button>',
        "tabs": (
            '<div class="ivu-tabs ivu-tabs-card"><div class="ivu-tabs-bar"><div class="ivu-tabs-nav-container">'
            '<div class="ivu-tabs-nav-wrap"><div class="ivu-tabs-nav-scroll"><div class="ivu-tabs-nav">{inner}</div>'
            "</div></div></div></div></div>"
        ),
        "tab": '<div class="ivu-tabs-tab" {a}>{label}</div>',
        "tab-on": '<div class="ivu-tabs-tab ivu-tabs-tab-active {active}" {a}>{label}</div>',
        "list": '<ul class="ivu-menu ivu-menu-light ivu-menu-vertical">{inner}</ul>',
        "item": '<li class="ivu-menu-item" {a}>{label}</li>',
        "item-on": '<li class="ivu-menu-item ivu-menu-item-active ivu-menu-item-selected {active}" {a}>{label}</li>',
        "dropdown": (
            '<div class="ivu-select ivu-select-single ivu-select-default" {a}><div class="ivu-select-selection"><div>'
            '<span class="ivu-select-selected-value">{text}</span>'
            '<i class="ivu-icon ivu-icon-ios-arrow-down ivu-select-arrow"></i></div></div></div>'
        ),
        "field": '<input class="ivu-input ivu-input-default" {a}>',
        "spinbox": (
            '<div class="ivu-input-number ivu-input-number-default ivu-input-number-controls-outside" '
            f'style="width: 100%" data-box>{_step("down", "remove")}{_step("up", "add")}'
            '<div class="ivu-input-number-input-wrap"><input class="ivu-input-number-input" {a}></div></div>'
        ),
        "slider": (
            '<div class="ivu-slider" aria-valuenow="{number}" {a}><div class="ivu-slider-wrap">'
            '<div class="ivu-slider-bar" style="width: {number}%"></div>'
            '<div class="ivu-slider-button-wrap" style="left: {number}%"><div class="ivu-tooltip">'
            '<div class="ivu-tooltip-rel"><div class="ivu-slider-button"></div></div></div></div></div></div>'
        ),
        "progress": (
            '<div class="ivu-progress ivu-progress-normal"><div class="ivu-progress-outer">'
            '<div class="ivu-progress-inner" {a}><div class="ivu-progress-bg" style="width: {number}%; height: 10px">'
            "</div></div></div></div>"
        ),
        "frame": (
            '<div class="ivu-card ivu-card-bordered ivu-card-dis-hover"><div class="ivu-card-head"><p>{label}</p></div>'
            '<div class="ivu-card-body">{inner}</div></div>'
        ),
    },
    "chosen",  # For the truth alone: a tab and an item have different classes.
    fonts=[("Ionicons", "view-design", "dist/styles/fonts/ionicons.woff2")],
)
