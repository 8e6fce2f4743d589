"""What describes a CSS framework, and the plain HTML that most of them build on.

A template takes `{a}` (the control's attributes), `{label}` and `{inner}`. A kind without one is left out of the form.
One named like `button-on` takes the place of `button` for a control that is on, or primary.
One named like `button-disabled` takes the place of both for a control that is disabled.
Where the element with `{a}` is hidden or only a part, `data-box` marks the one around it that is seen.
Where a framework's script would build a control, the template has the markup that the script leaves.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Framework:
    stylesheets: Sequence[tuple[str, str]]  # Package and path. A script gives the CSS that it holds.
    css: str
    templates: Mapping[str, str]
    active: str = ""  # The classes of the chosen tab or item.
    ground: str = ""  # Attributes of the whole form, where they choose its colours.
    root: str = ""  # An <html> or <body> tag, where its attributes choose the theme.
    fonts: Sequence[tuple[str, str, str]] = ()  # Family, package and path of each WOFF2 font that draws a part.
    never_disabled: Sequence[str] = ()  # Kinds that, disabled, would look the same or hide their state.
    is_shadowed: bool = False  # Its stylesheets are written for shadow roots. The form stands in for their `:host`.
    components: Sequence[tuple[str, str, str]] = ()  # Host, package and path of each sheet that holds in one host only.
    states: Mapping[str, str] = field(default_factory=dict)  # Selectors that need a script, and equals that need none.
    images: Sequence[tuple[str, str]] = ()  # Package and path of each SVG file that a stylesheet names.
    restyle: Callable[[str, str], str] | None = None  # From a stylesheet's path and text to CSS for a plain page.


def scoped(tag: str, css: str) -> str:
    """A component's own stylesheet, kept to the elements named `tag` as its shadow root would keep it."""
    for private, plain in ((":host(", ":scope:is("), (":host", ":scope"), ("::slotted(", ":is(")):
        css = css.replace(private, plain)
    css = css.replace('@charset "UTF-8";', "")
    return f"@scope ({tag}) {{ {css} }}"


def slotted(tag: str, css: str) -> str:
    """As `scoped`, for templates that keep each <slot> with its content in it."""
    css = re.sub(r"(?<=[\w\]])::slotted\(", " > :is(", css)
    return scoped(tag, css.replace("::slotted(", "slot > :is("))


def form_check(kind: str, more: str = "") -> str:
    """A toggle of the frameworks that are built on Bootstrap."""
    return (
        f'<div class="form-check {more}" data-box><input class="form-check-input" type="{kind}" {{a}}>'
        '<label class="form-check-label">{label}</label></div>'
    )


def icon(classes: str, view: str, path: str) -> str:
    """A filled shape in the colour of the text."""
    return f'<svg class="{classes}" viewBox="{view}" fill="currentColor" fill-rule="evenodd"><path d="{path}"/></svg>'


def background(size: int, colour: str, path: str) -> str:
    """A declaration for an icon that a stylesheet names as a file, which a page here cannot load."""
    shape = f"<path fill='{colour}' d='{path}'/>"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {size} {size}'>{shape}</svg>"
    return f'background-image: url("data:image/svg+xml,{svg}")'


# Some components are their own control. Then a <button> is the host, or an unseen <input> holds the state and focus.
STAND_INS = """
:where(button.host) { all: unset }
#form input.unseen { position: absolute; visibility: visible; opacity: 0; width: 0 }
"""
HAS_FOCUS = ":is(:focus-visible, :has(:focus-visible))"
UNFRAMED = '<div><div class="heading">{label}</div>{inner}</div>'  # For a framework that has no frame.
PLAIN = {
    "checkbox": '<label><input type="checkbox" {a}> {label}</label>',
    "radio": '<label><input type="radio" name="radio" {a}> {label}</label>',
    "button": "<button {a}>{label}</button>",
    "list": '<select size="6" style="width: 100%">{inner}</select>',
    "item": "<option {a}>{label}</option>",
    "dropdown": "<select {a}>{inner}</select>",
    "field": "<input {a}>",
    "spinbox": '<input type="number" {a}>',
    "slider": '<input type="range" {a}>',
    "progress": '<progress max="100" {a}></progress>',
    "frame": "<fieldset><legend>{label}</legend>{inner}</fieldset>",
}
NATIVE = Framework([], ":root { color-scheme: light dark; font: 14px sans-serif } fieldset { min-width: 0 }", PLAIN)
