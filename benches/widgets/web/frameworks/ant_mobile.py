"""Ant Design Mobile 5. Its radio button is left out, since it is drawn just like its round check box."""

from dataclasses import replace

from .markup import Framework, icon

_TICK = icon(
    "",
    "0 0 40 40",
    "M31.55 15h-3.46l-.32.12-9.5 9.04-5.05-4.8-.31-.12H9.44a.43.43 0 0 0-.31.72l7.96 7.57a1.71 1.71 0 0 0 2.36 0"
    "l12.42-11.81a.42.42 0 0 0-.32-.72z",
)


def _checkbox(mark: str) -> str:
    return (
        '<label class="adm-checkbox adm-checkbox-{checked} adm-checkbox-{disabled}" data-box>'
        f'<input type="checkbox" {{a}}><div class="adm-checkbox-icon">{mark}</div>'
        '<div class="adm-checkbox-content">{label}</div></label>'
    )


def _button(colour: str) -> str:
    return (
        f'<button class="adm-button adm-button-{colour} adm-button-shape-default adm-button-{{disabled}}" {{a}}>'
        "<span>{label}</span></button>"
    )


ANT_MOBILE = Framework(
    [("antd-mobile", "bundle/style.css")],
    ".switched { display: flex; gap: 10px; align-items: center } .adm-side-bar { --width: 100%; --height: auto }",
    {
        "checkbox": _checkbox(""),
        "checkbox-on": _checkbox(_TICK),
        "switch": (
            '<div class="switched"><div class="adm-switch adm-switch-{checked} adm-switch-{disabled}" data-box>'
            '<input type="checkbox" {a}><div class="adm-switch-checkbox"><div class="adm-switch-handle"></div>'
            '<div class="adm-switch-inner"></div></div></div>{label}</div>'
        ),
        "button": _button("default"),
        "button-on": _button("primary"),
        "tabs": '<div class="adm-capsule-tabs-header"><div class="adm-capsule-tabs-tab-list">{inner}</div></div>',
        "tab": (
            '<div class="adm-capsule-tabs-tab-wrapper">'
            '<div class="adm-capsule-tabs-tab adm-capsule-tabs-tab-{active} {active}" {a}>{label}</div></div>'
        ),
        "list": '<div class="adm-side-bar"><div class="adm-side-bar-items">{inner}</div></div>',
        "item": '<div class="adm-side-bar-item" {a}><div class="adm-side-bar-item-title">{label}</div></div>',
        "item-on": (
            '<div class="adm-side-bar-item adm-side-bar-item-active {active}" {a}><div class="adm-side-bar-item-title">'
            '<div class="adm-side-bar-item-highlight"></div>{label}</div></div>'
        ),
        "field": (
            '<div class="adm-search-bar"><div class="adm-search-bar-input-box" data-box>'
            '<div class="adm-input adm-search-bar-input adm-search-bar-input-without-icon">'
            '<input class="adm-input-element" {a}></div></div></div>'
        ),
        "progress": (
            '<div class="adm-progress-bar adm-progress-bar-rounded"><div class="adm-progress-bar-trail" {a}>'
            '<div class="adm-progress-bar-fill" style="width: {number}%"></div></div></div>'
        ),
        "frame": (
            '<div class="adm-card"><div class="adm-card-header"><div class="adm-card-header-title">{label}</div></div>'
            '<div class="adm-card-body">{inner}</div></div>'
        ),
    },
    "active",
    'style="background: var(--adm-color-background)"',
)
ANT_MOBILE_DARK = replace(ANT_MOBILE, root='<html data-prefers-color-scheme="dark">')
