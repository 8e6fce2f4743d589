"""VKUI 5, as it looks on Android."""

from dataclasses import replace

from .markup import UNFRAMED, Framework, icon

_BOX = "M7 2h10q5 0 5 5v10q0 5-5 5H7q-5 0-5-5V7q0-5 5-5z"
_ON = _BOX + "M18.2 9.2a1 1 0 0 0-1.4-1.4L10 14.6l-2.8-2.8a1 1 0 0 0-1.4 1.4l3.5 3.5a1 1 0 0 0 1.4 0z"
_OFF = _BOX + "M6.6 4Q4 4 4 6.6v10.8Q4 20 6.6 20h10.8q2.6 0 2.6-2.6V6.6Q20 4 17.4 4z"


def _mark(state: str, path: str) -> str:
    return f'<div class="vkuiCheckbox__icon vkuiCheckbox__icon--{state}">{icon("mark", "0 0 24 24", path)}</div>'


def _title(name: str) -> str:
    return (
        f'<div class="vkui{name}__content"><div class="vkui{name}__title"><span class="vkuiText">{{label}}</span>'
        "</div></div>"
    )


VKUI = Framework(
    [("@vkontakte/vkui", "dist/vkui.css")],
    (
        "#form { color: var(--vkui--color_text_primary); background: var(--vkui--color_background_content); "
        "font-family: var(--vkui--font_family_base) } .mark { display: block; width: 24px } .toggles { gap: 0 } "
        ".switched { display: flex; gap: 12px; align-items: center; padding: 8px 16px }"
    ),
    {
        "checkbox": (
            '<label class="vkuiCheckbox" data-box>'
            '<input class="vkuiCheckbox__input vkuiVisuallyHidden" type="checkbox" {a}>'
            f"{_mark('on', _ON)}{_mark('off', _OFF)}{_title('Checkbox')}</label>"
        ),
        "radio": (
            '<label class="vkuiRadio" data-box><input class="vkuiRadio__input vkuiVisuallyHidden" type="radio" {a}>'
            '<div class="vkuiRadio__container"><svg class="vkuiRadio__icon" viewBox="0 0 24 24">'
            '<circle cx="12" cy="12" r="11" stroke="currentColor" stroke-width="2" fill="none"/>'
            '<circle class="vkuiRadio__pin" cx="12" cy="12" r="7.5" fill="currentColor"/></svg>'
            f"{_title('Radio')}</div></label>"
        ),
        "switch": (
            '<div class="switched"><label class="vkuiSwitch vkuiSwitch--{disabled}" data-box>'
            '<input class="vkuiSwitch__self vkuiVisuallyHidden" type="checkbox" {a}>'
            '<span class="vkuiSwitch__pseudo"></span></label>{label}</div>'
        ),
        "button": (
            '<button class="vkuiButton vkuiButton--size-m vkuiButton--mode-{variant} vkuiButton--appearance-accent '
            'vkuiButton--sizeY-regular vkuiTappable" {a}><span class="vkuiButton__in">'
            '<span class="vkuiButton__content">{label}</span></span></button>'
        ),
        "tabs": '<div class="vkuiTabs vkuiTabs--mode-default"><div class="vkuiTabs__in">{inner}</div></div>',
        "tab": (
            '<div class="vkuiTabsItem vkuiTabsItem--mode-default vkuiTabsItem--stretched vkuiTabsItem--{active} '
            'vkuiTappable {active}" {a}><span class="vkuiTabsItem__label">{label}</span>'
            '<div class="vkuiTabsItem__underline" data-selected="{selected}"></div></div>'
        ),
        "field": (
            '<span class="vkuiInput vkuiFormField vkuiFormField--mode-default" data-box>'
            '<input class="vkuiInput__el vkuiText" {a}><span class="vkuiFormField__border"></span></span>'
        ),
        "progress": (
            '<div class="vkuiProgress vkuiProgress--appearance-accent" {a}>'
            '<div class="vkuiProgress__in" style="width: {number}%"></div></div>'
        ),
        "frame": UNFRAMED,
    },
    "selected",
    root='<html class="vkui vkui--vkBase--light">',
)
VKUI_DARK = replace(VKUI, root='<html class="vkui vkui--vkBase--dark">')
