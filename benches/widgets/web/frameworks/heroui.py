"""HeroUI, once NextUI."""

from dataclasses import replace

from .markup import STAND_INS, UNFRAMED, Framework, icon

_ARROW = (
    "M2.97 5.47a.75.75 0 0 1 1.06 0L8 9.44l3.97-3.97a.75.75 0 1 1 1.06 1.06l-4.5 4.5a.75.75 0 0 1-1.06 0l-4.5-4.5"
    "a.75.75 0 0 1 0-1.06"
)
_MINUS = "M1.75 8a.75.75 0 0 1 .75-.75h11a.75.75 0 0 1 0 1.5h-11A.75.75 0 0 1 1.75 8"
_PLUS = (
    "M8 1.75a.75.75 0 0 1 .75.75v4.75h4.75a.75.75 0 0 1 0 1.5H8.75v4.75a.75.75 0 0 1-1.5 0V8.75H2.5"
    "a.75.75 0 0 1 0-1.5h4.75V2.5A.75.75 0 0 1 8 1.75"
)
_CSS = """
body { color: var(--foreground); background: var(--background) }
.toggles { gap: 12px } .rows > label, .upright label { font-size: 14px }
"""


def _icon(slot: str, path: str, classes: str = "") -> str:
    return icon(classes, "0 0 16 16", path).replace("<svg", f'<svg data-slot="{slot}" width="16" height="16"')


def _tick(slot: str, is_on: bool) -> str:
    return (
        f'<svg data-slot="{slot}--checkmark" viewBox="0 0 17 18" fill="none" stroke="currentColor" stroke-width="2" '
        f'stroke-dasharray="22" stroke-dashoffset="{44 if is_on else 66}" stroke-linecap="round" '
        'stroke-linejoin="round"><polyline points="1 9 7 14 15 4"/></svg>'
    )


def _toggle(name: str, kind: str, inner: str) -> dict[str, str]:
    def template(is_on: bool) -> str:
        selected = 'data-selected="true"' * is_on
        part = inner.replace("<tick>", _tick("checkbox-default-indicator", is_on))
        return (
            f'<div class="{name}" {selected} data-disabled="{{inert}}" data-box>'
            f'<label class="{name}__content" data-slot="{name}-content"><input class="unseen" type="{kind}" {{a}}>'
            f'<span class="{name}__control">{part}</span>{{label}}</label></div>'
        )

    return {name: template(False), f"{name}-on": template(True)}


def _tab(indicator: str) -> str:
    return f'<div class="tabs__tab {{active}}" data-selected="{{selected}}" {{a}}>{{label}}{indicator}</div>'


def _item(is_on: bool) -> str:
    return (
        '<div class="list-box-item {active}" data-selected="{selected}" {a}>'
        '<span class="label" data-slot="label">{label}</span>'
        f'<span class="list-box-item__indicator">{_tick("list-box-item-indicator", is_on)}</span></div>'
    )


def _step(way: str, path: str) -> str:
    mark = _icon(f"number-field-{way}-button-icon", path)
    return f'<button class="number-field__{way}-button" slot="{way}">{mark}</button>'


HEROUI = Framework(
    [("@heroui/styles", "dist/heroui.min.css")],
    STAND_INS + _CSS,
    {
        **_toggle("checkbox", "checkbox", '<span class="checkbox__indicator"><tick></span>'),
        **_toggle("radio", "radio", '<span class="radio__indicator"></span>'),
        **_toggle("switch", "checkbox", '<span class="switch__thumb"></span>'),
        "button": '<button class="button button--md button--{variant}" {a}>{label}</button>',
        "tabs": (
            '<div class="tabs" data-orientation="horizontal"><div class="tabs__list-container">'
            '<div class="tabs__list" data-orientation="horizontal">{inner}</div></div></div>'
        ),
        "tab": _tab(""),
        "tab-on": _tab('<div class="tabs__indicator"></div>'),
        "list": '<div class="list-box">{inner}</div>',
        "item": _item(False),
        "item-on": _item(True),
        "dropdown": (
            '<div class="select"><button class="select__trigger" {a}><span class="select__value">{text}</span>'
            f"{_icon('select-default-indicator', _ARROW, 'select__indicator')}</button></div>"
        ),
        "field": '<input class="input" {a}>',
        "spinbox": (
            f'<div class="number-field"><div class="number-field__group" data-box>{_step("decrement", _MINUS)}'
            f'<input class="number-field__input" {{a}}>{_step("increment", _PLUS)}</div></div>'
        ),
        "slider": (
            '<div class="slider" data-orientation="horizontal"><div class="slider__track" aria-valuenow="{number}" '
            'data-fill="{number}" {a}><div class="slider__fill" style="left: 0; width: {number}%"></div>'
            '<div class="slider__thumb" style="position: absolute; left: {number}%; transform: translate(-50%, -50%)">'
            "</div></div></div>"
        ),
        "progress": (
            '<div class="progress-bar progress-bar--accent" aria-valuenow="{number}">'
            '<div class="progress-bar__track" {a}><div class="progress-bar__fill" style="width: {number}%"></div>'
            "</div></div>"
        ),
        "frame": UNFRAMED,
    },
    "chosen",
    root='<html class="light" data-theme="light">',
    states={
        "[data-focus-visible=true]": ":focus-within",
        "[data-focus-within=true]": ":focus-within",
        "[data-fill-start=true]": ':not([data-fill="0"])',
        "[data-fill-end=true]": '[data-fill="100"]',
    },
)
HEROUI_DARK = replace(HEROUI, root='<html class="dark" data-theme="dark">')
