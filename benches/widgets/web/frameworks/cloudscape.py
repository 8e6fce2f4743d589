"""Cloudscape, the design system of the AWS console."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from .markup import Framework

_INTERNAL = (
    "base-theme",
    *(f"components/{part}" for part in ("abstract-switch", "checkbox-icon", "radio-button", "button-trigger")),
)
_PARTS = (
    *(f"internal/{part}" for part in _INTERNAL),
    "checkbox",
    "toggle",
    "button",
    "tabs",
    "input",
    "progress-bar",
    "container",
)
_CARET = (
    '<svg viewBox="0 0 16 16" width="16" height="20"><path d="m8 11 4-6H4l4 6z" fill="currentColor" '
    'stroke="currentColor" stroke-width="2" stroke-linejoin="round"/></svg>'
)
_CSS = """
body { font: 14px/20px "Open Sans"; color: #0f141a } button { font-family: inherit }
.awsui-dark-mode { background: #161d26; color: #c6c6cd }
"""
_BODY = '<body class="{}" data-awsui-focus-visible="true">'


def _restyle(path: str, css: str) -> str:
    """Names each class by its component, in place of the hashes that keep them apart."""
    return re.sub(r"\.awsui_([a-z0-9-]+)_\w+", rf".{PurePosixPath(path).parent.name}_\1", css)


def _stateful(name: str) -> str:
    return f"{name} {name}-{{checked}} {name}-{{disabled}}"


def _toggle(part: str, kind: str, control: str, drawing: str) -> str:
    return (
        f'<span class="abstract-switch_wrapper {part}_root" data-box><span class="abstract-switch_label-wrapper">'
        f'<span class="abstract-switch_control {control}">{drawing}'
        f'<input class="abstract-switch_native-input" type="{kind}" {{a}}>'
        f'<span class="abstract-switch_outline {part}_outline"></span></span><span class="abstract-switch_content">'
        f'<span class="{_stateful("abstract-switch_label")} {_stateful(f"{part}_label")}">{{label}}</span>'
        "</span></span></span>"
    )


def _checkbox(mark: str) -> str:
    box = f'<rect class="{_stateful("checkbox-icon_styled-box")}" x=".5" y=".5" rx="3" width="15" height="15"/>'
    drawing = f'<svg class="checkbox-icon_root" viewBox="0 0 16 16">{box}{mark}</svg>'
    return _toggle("checkbox", "checkbox", "checkbox_checkbox-control", drawing)


def _circle(part: str, radius: int, stroke: float) -> str:
    name = "radio-button_styled-circle"
    return (
        f'<circle class="{name}-{part} {name}-{{checked}} {name}-{{disabled}}" cx="50" cy="50" r="{radius}" '
        f'stroke-width="{stroke}"/>'
    )


def _button(variant: str) -> str:
    return (
        f'<button class="button_button button_variant-{variant} button_{{disabled}}" {{a}}>'
        '<span class="button_content">{label}</span></button>'
    )


CLOUDSCAPE = Framework(
    [("@cloudscape-design/components", f"{part}/styles.scoped.css") for part in _PARTS],
    _CSS,
    {
        "checkbox": _checkbox(""),
        "checkbox-on": _checkbox(
            f'<polyline class="{_stateful("checkbox-icon_styled-line")}" points="3.5,8 7,11 12,4"/>'
        ),
        "radio": _toggle(
            "radio-button",
            "radio",
            "radio-button_radio-control",
            f'<svg viewBox="0 0 100 100">{_circle("border", 46, 6.25)}{_circle("fill", 35, 30)}</svg>',
        ),
        "switch": _toggle(
            "toggle",
            "checkbox",
            _stateful("toggle_toggle-control"),
            f'<span class="{_stateful("toggle_toggle-handle")}"></span>',
        ),
        "button": _button("normal"),
        "button-on": _button("primary"),
        "tabs": (
            '<div class="tabs_tabs-header tabs_tabs-header-with-divider">'
            '<ul class="tabs_tabs-header-list">{inner}</ul></div>'
        ),
        "tab": (
            '<li class="tabs_tabs-tab"><div class="tabs_tabs-tab-header-container tabs_refresh {active}" {a}>'
            '<button class="tabs_tabs-tab-link tabs_refresh {active}"><span class="tabs_tabs-tab-label">{label}</span>'
            "</button></div></li>"
        ),
        "dropdown": (
            '<button class="button-trigger_button-trigger button-trigger_has-caret" {a}>{text}'
            f'<span class="button-trigger_arrow">{_CARET}</span></button>'
        ),
        "field": '<input class="input_input" type="text" {a}>',
        "progress": '<progress class="progress-bar_progress" max="100" {a}></progress>',
        "frame": (
            '<div class="container_root container_variant-default container_refresh">'
            '<div class="container_content-inner container_with-paddings">'
            '<div class="heading">{label}</div>{inner}</div></div>'
        ),
    },
    "tabs_tabs-tab-active",
    root=_BODY.format(""),
    restyle=_restyle,
)
CLOUDSCAPE_DARK = replace(CLOUDSCAPE, root=_BODY.format("awsui-dark-mode"))
