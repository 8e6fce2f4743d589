"""Radix Themes. A toggle's label is the page's own text, so it stays as it is when the toggle is disabled."""

from dataclasses import replace

from .markup import Framework, icon

_TICK = icon(
    "rt-BaseCheckboxIndicator",
    "0 0 9 9",
    "M8.535.623a.75.75 0 0 1 .218 1.038L4.508 8.16a.75.75 0 0 1-1.131.146L.616 5.808a.75.75 0 0 1 1.006-1.113"
    "l2.111 1.91L7.497.841A.75.75 0 0 1 8.535.623z",
)
_CHECKBOX = "rt-BaseCheckboxRoot rt-CheckboxRoot"
_THEME = (
    'data-is-root-theme="true" data-has-background="true" data-panel-background="translucent" data-radius="medium" '
    'data-scaling="100%" data-accent-color="indigo" data-gray-color="slate"'
)


def _toggle(kind: str, root: str, state: str, inner: str = "") -> str:
    return (
        f'<label class="rt-Text rt-r-size-2 labelled" data-box><input type="{kind}" hidden {{a}}>'
        f'<button class="rt-reset {root} rt-r-size-2 rt-variant-surface" data-state="{state}" {{disabled}} '
        f"data-{{disabled}}>{inner}</button>{{label}}</label>"
    )


def _switch(state: str) -> str:
    thumb = f'<span class="rt-SwitchThumb" data-state="{state}" data-{{disabled}}></span>'
    return _toggle("checkbox", "rt-SwitchRoot", state, thumb)


def _button(variant: str) -> str:
    return (
        f'<button class="rt-reset rt-BaseButton rt-Button rt-r-size-2 rt-variant-{variant}" data-{{disabled}} {{a}}>'
        "{label}</button>"
    )


RADIX = Framework(
    [("@radix-ui/themes", "styles.css")],
    ".labelled { display: flex; gap: 8px } .rt-BaseTabList { flex: none }",
    {
        "checkbox": _toggle("checkbox", _CHECKBOX, "unchecked"),
        "checkbox-on": _toggle("checkbox", _CHECKBOX, "checked", _TICK),
        "radio": _toggle("radio", "rt-BaseRadioRoot", "unchecked"),
        "radio-on": _toggle("radio", "rt-BaseRadioRoot", "checked"),
        "switch": _switch("unchecked"),
        "switch-on": _switch("checked"),
        "button": _button("soft"),
        "button-on": _button("solid"),
        "tabs": '<div class="rt-BaseTabList rt-r-size-2">{inner}</div>',
        "tab": (
            '<button class="rt-reset rt-BaseTabListTrigger {active}" data-state="{active}" {a}>'
            '<span class="rt-BaseTabListTriggerInner">{label}</span>'
            '<span class="rt-BaseTabListTriggerInnerHidden">{label}</span></button>'
        ),
        "field": (
            '<div class="rt-TextFieldRoot rt-r-size-2 rt-variant-surface" data-box>'
            '<input class="rt-reset rt-TextFieldInput" {a}></div>'
        ),
        "dropdown": (
            '<button class="rt-reset rt-SelectTrigger rt-r-size-2 rt-variant-surface" {a}>'
            '<span class="rt-SelectTriggerInner">{text}</span><svg class="rt-SelectIcon" width="9" viewBox="0 0 9 9">'
            '<path d="M.5 3.5l4 3.75 4-3.75" fill="none" stroke="currentColor"/></svg></button>'
        ),
        "progress": (
            '<div class="rt-ProgressRoot rt-r-size-2 rt-variant-surface" style="--progress-value: {number}" {a}>'
            '<div class="rt-ProgressIndicator"></div></div>'
        ),
        "frame": (
            '<div class="rt-reset rt-BaseCard rt-Card rt-r-size-1 rt-variant-surface">'
            '<div class="heading">{label}</div>{inner}</div>'
        ),
    },
    "active",
    f'class="radix-themes light" {_THEME}',
)
RADIX_DARK = replace(RADIX, ground=f'class="radix-themes dark" {_THEME}')
