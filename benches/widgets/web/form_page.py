"""Forms in HTML."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..form import Control, Form, Group, random_form
from ..panels import Panel
from .frameworks import FRAMEWORKS
from .frameworks.assorted import assorted
from .frameworks.homemade import homemade
from .frameworks.markup import Framework
from .frameworks.varied import varied
from .npm import package_bytes
from .page import Page
from .sheets import style_elements

MADE_UP = {"varied": varied, "assorted": assorted, "homemade": homemade}
OPTIONAL = ("switch", "tab", "item", "radio", "checkbox", "spinbox", "dropdown", "slider", "progress")
LAYOUT = """
body { margin: 0 }
#form { box-sizing: border-box; min-height: 100vh; padding: 14px; display: flex; flex-direction: column; gap: 14px }
#columns { flex: 1; display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 22px }
#columns > div { display: flex; flex-direction: column; gap: 18px }
#buttons { display: flex; justify-content: end; gap: 10px }
.heading { font-weight: bold; margin-bottom: 8px }
.toggles { display: grid; gap: 6px; justify-items: start }
.rows { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 10px; align-items: center }
.rows.above { grid-template-columns: minmax(0, 1fr); gap: 5px }
.rows > input, .rows > select, .rows > progress { box-sizing: border-box; width: 100% }
.upright { display: flex; gap: 32px }
.upright > div { display: flex; flex-direction: column; align-items: center; gap: 4px }
.upright.above > div { flex-direction: column-reverse }
/* Frameworks style only the horizontal slider, so pages turn it. */
.turned { position: relative; width: 32px; height: 130px }
.turned > input, #form .turned > div {
  position: absolute; left: 50%; top: 50%; width: 130px; margin: 0; translate: -50% -50%; rotate: -90deg
}
/* Chromium hides the arrows until the pointer comes, and a spin box would be a field. */
input::-webkit-inner-spin-button { opacity: 1 }
"""


def _control(control: Control, framework: Framework) -> str:
    if control.kind in framework.never_disabled:
        control = replace(control, enabled=True)
    disabled = "" if control.enabled else "disabled"
    attributes = f'data-kind="{control.kind}" data-label="{control.label}" {disabled}'
    if control.kind in ("field", "spinbox", "slider", "progress"):
        attributes += f' value="{control.text or control.number}"'
    elif control.active and control.kind != "button":
        attributes += " selected" if control.kind in ("tab", "item") else " checked"
    names = [f"{control.kind}-disabled"] * (not control.enabled) + [f"{control.kind}-on"] * control.active
    name = next((one for one in names if one in framework.templates), control.kind)
    return framework.templates[name].format(
        a=attributes,
        label=control.label,
        inner="".join(f"<option {'selected' * (text == control.text)}>{text}</option>" for text in control.choices),
        active=framework.active * control.active,
        variant="primary" if control.active else "secondary",
        primary="primary" * control.active,
        selected=str(control.active).lower(),
        checked="checked" * control.active,
        text=control.text,
        number=control.number,
        disabled=disabled,
        ability=disabled or "enabled",
        inert=str(not control.enabled).lower(),
    )


def _controls(controls: Iterable[Control], framework: Framework) -> str:
    return "".join(_control(control, framework) for control in controls)


def _group(group: Group, form: Form, framework: Framework) -> str:
    if group.layout == "list":
        inner = framework.templates["list"].format(inner=_controls(group.controls, framework))
    elif group.layout == "rows":
        inner = "".join(f"<label>{one.label}{form.colon}</label>{_control(one, framework)}" for one in group.controls)
    elif group.layout == "upright":
        inner = "".join(
            f'<div><div class="turned">{_control(one, framework)}</div><label>{one.label}</label></div>'
            for one in group.controls
        )
    else:
        inner = _controls(group.controls, framework)
    inner = f'<div class="{group.layout} {"above" * form.labels_above}">{inner}</div>'
    if form.framed:
        return framework.templates["frame"].format(label=group.title, inner=inner)
    return f'<div><div class="heading">{group.title}</div>{inner}</div>'


def _font_face(cache: Path, family: str, package: str, path: str) -> str:
    font = b64encode(package_bytes(cache, package, path)).decode()
    return f'@font-face {{ font-family: "{family}"; src: url(data:font/woff2;base64,{font}) }}'


def form_page(panel: Panel, cache: Path) -> Page:
    framework = MADE_UP[panel.style](panel.dice()) if panel.style in MADE_UP else FRAMEWORKS[panel.style]
    lacking = [kind for kind in OPTIONAL if kind not in framework.templates]
    form = random_form(panel.dice(), lacking + ["upright"] * ("slider" in lacking))
    fonts = "".join(_font_face(cache, *font) for font in framework.fonts)
    stylesheets = style_elements(framework, cache)
    tabs = framework.templates["tabs"].format(inner=_controls(form.tabs, framework)) if form.tabs else ""
    columns = "".join(
        f"<div>{''.join(_group(one, form, framework) for one in groups)}</div>" for groups in form.columns
    )
    html = (
        f"{framework.root}{stylesheets}<style>{fonts}{LAYOUT}{framework.css}</style>"
        f'<div id="form" {framework.ground}>{tabs}<div id="columns">{columns}</div>'
        f'<div id="buttons">{_controls(form.buttons, framework)}</div></div>'
    )
    dark = panel.style == "native-dark" or (panel.style in ("pico", "bulma") and panel.number % 2 == 0)
    return Page(html, "form.js", framework.active, dark=dark)
