"""Mantine 7. Its classes are hashes of the parts' names."""

from dataclasses import replace

from .markup import Framework, icon

_TICK = "M4 4.586L1.707 2.293A1 1 0 1 0 .293 3.707l3 3a.997.997 0 0 0 1.414 0l5-5A1 1 0 1 0 8.293.293L4 4.586z"
_DOT = '<svg class="m_f3ed6b2b" viewBox="0 0 5 5"><circle cx="2.5" cy="2.5" r="2.5" fill="currentColor"/></svg>'


def _toggle(root: str, control: str) -> str:
    return (
        f'<div class="{root} m_5f75b09e" data-label-position="right" data-box><div class="m_5f6e695e">{control}'
        '<div class="m_d3ea56bb" data-{disabled}><label class="m_8ee546b8" data-{disabled}>{label}</label></div>'
        "</div></div>"
    )


def _button(background: str, text: str, border: str) -> str:
    return (
        f'<button class="m_77c9d27d m_87cf2631" style="--button-bg: var(--mantine-color-{background}); '
        f'--button-color: var(--mantine-color-{text}); --button-bd: 1px solid {border}" {{a}}>'
        '<span class="m_80f1301b"><span class="m_811560b9">{label}</span></span></button>'
    )


MANTINE = Framework(
    [("@mantine/core", "styles.css")],
    ".toggles { gap: 10px }",
    {
        "checkbox": _toggle(
            "m_bf2d988c",
            '<div class="m_26062bec"><input class="m_26063560" type="checkbox" {a}>'
            f"{icon('m_bf295423', '0 0 10 7', _TICK)}</div>",
        ),
        "radio": _toggle(
            "m_f3f1af94", f'<div class="m_89c4f5e4"><input class="m_8a3dbb89" type="radio" {{a}}>{_DOT}</div>'
        ),
        "switch": _toggle(
            "m_5f93f3bb",
            '<input class="m_926b4011" type="checkbox" {a}><span class="m_9307d992" data-without-labels>'
            '<span class="m_93039a1d"></span><span class="m_8277e082"></span></span>',
        ),
        "button": _button("default", "default-color", "var(--mantine-color-default-border)"),
        "button-on": _button("blue-filled", "white", "transparent"),
        "tabs": (
            '<div class="m_89d60db1" data-variant="default" data-orientation="horizontal" '
            'style="--tabs-color: var(--mantine-color-blue-filled)">'
            '<div class="m_576c9d4 m_89d33d6d">{inner}</div></div>'
        ),
        "tab": '<button class="m_539e827b m_4ec4dce6 m_87cf2631 {active}" data-{active} {a}>{label}</button>',
        "list": "<nav>{inner}</nav>",
        "item": (
            '<a class="m_f0824112 m_87cf2631 {active}" data-{active} {a}><span class="m_1f6ac4c4">{label}</span></a>'
        ),
        "field": '<div class="m_6c018570" data-variant="default"><input class="m_8fb7ebe7" {a}></div>',
        "progress": (
            '<div class="m_db6d6462" {a}><div class="m_2242eb65" style="--progress-section-width: {number}%; '
            '--progress-section-color: var(--mantine-color-blue-filled)"></div></div>'
        ),
        "frame": (
            '<fieldset class="m_84c9523a m_e9408a47"><legend class="m_90794832">{label}</legend>{inner}</fieldset>'
        ),
    },
    "active",
    root='<html data-mantine-color-scheme="light">',
)
MANTINE_DARK = replace(MANTINE, root='<html data-mantine-color-scheme="dark">')
