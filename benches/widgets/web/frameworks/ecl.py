"""The Europa Component Library, in the style of the European Commission."""

from .markup import UNFRAMED, Framework, icon

_PACKAGE = "@ecl/preset-ec"
_TICK = icon(
    "ecl-icon ecl-icon--s ecl-checkbox__icon",
    "0 0 48 48",
    "M19.53 36.69 6 23.19l2.13-2.13 11.4 11.4L39.99 12l2.13 2.13z",
)
_ARROW = icon(
    "ecl-icon ecl-icon--xs ecl-icon--rotate-180 ecl-button__icon",
    "0 0 48 48",
    "m45 30.12-2.73 2.82-18.24-18.36L5.73 33 3 30.18 24.03 9z",
)
_CSS = """
body { font: var(--f-m); color: var(--c-d) } #form .toggles > *, #form .ecl-tabs { margin: 0 } .toggles { gap: 12px }
"""


def _toggle(kind: str, mark: str) -> str:
    name = f"ecl-{kind}"
    return (
        f'<div class="{name} {name}--{{disabled}}" data-box><input class="{name}__input" type="{kind}" {{a}}>'
        f'<label class="{name}__label"><span class="{name}__box {name}__box--{{disabled}}">{mark}</span>'
        f'<span class="{name}__text">{{label}}</span></label></div>'
    )


ECL = Framework(
    [(_PACKAGE, "dist/styles/optional/ecl-reset.css"), (_PACKAGE, "dist/styles/ecl-ec.css")],
    _CSS,
    {
        "checkbox": _toggle("checkbox", _TICK),
        "radio": _toggle("radio", '<span class="ecl-radio__box-inner"></span>'),
        "button": '<button class="ecl-button ecl-button--{variant}" {a}>{label}</button>',
        "tabs": (
            '<nav class="ecl-tabs"><div class="ecl-tabs__container"><div class="ecl-tabs__list">{inner}</div></div>'
            "</nav>"
        ),
        "tab": (
            '<div class="ecl-tabs__item"><a class="ecl-link ecl-tabs__link {active}" href="#" {a}>{label}</a></div>'
        ),
        "dropdown": (
            '<div class="ecl-select__container"><select class="ecl-select" {a}>{inner}</select>'
            '<div class="ecl-select__icon"><button class="ecl-button ecl-button--ghost ecl-button--icon-only">'
            f'<span class="ecl-button__container">{_ARROW}</span></button></div></div>'
        ),
        "field": '<input class="ecl-text-input" type="text" {a}>',
        "slider": '<input class="ecl-range" type="range" {a}>',
        "frame": UNFRAMED,
    },
    "ecl-tabs__link--active",
)
