"""Fluent UI's web components 3. Each component's own markup, without the shadow root around it."""

import re
from pathlib import PurePosixPath

from .markup import HAS_FOCUS, STAND_INS, UNFRAMED, Framework, slotted

_PARTS = ("checkbox", "radio", "switch", "field", "button", "tab", "tablist", "text-input", "dropdown", "slider")
_TOKENS = ("colors", "brandColors", "fonts", "spacings", "borderRadius", "strokeWidths")
_TABLE = re.compile(r"const (\w+) = [^{;]*\{(.*?)\}", re.DOTALL)
_ENTRY = re.compile(r"^\s+'?(\w+)'?: (.+?),?$", re.MULTILINE)
_CSS = """
:root {
  --white: #fff; --black: #000;
  --shadow2: 0 0 2px var(--colorNeutralShadowAmbient), 0 1px 2px var(--colorNeutralShadowKey);
  --shadow4: 0 0 2px var(--colorNeutralShadowAmbient), 0 2px 4px var(--colorNeutralShadowKey)
}
.toggles { gap: 12px } .upright > div { gap: 10px }
body { font: var(--fontSizeBase300) var(--fontFamilyBase); color: var(--colorNeutralForeground1);
  background: var(--colorNeutralBackground1) }
#form :is(fluent-slider, fluent-dropdown, fluent-dropdown .control) { min-width: 0; width: 100% }
"""


def _line(attributes: str, size: int, stroke: float, path: str) -> str:
    return (
        f'<svg {attributes} viewBox="0 0 {size} {size}"><path fill="none" stroke="currentColor" '
        f'stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round" d="{path}"/></svg>'
    )


def _token(value: str) -> str:
    if value[0] in "'\"`":
        return value[1:-1]
    if value[0].isdigit():
        return value
    name = "-".join(re.findall(r"\w+", value)).replace("brand-", "brandWeb-")
    return f"var(--{name})"


def _restyle(path: str, text: str) -> str:
    """Its tokens are tables in scripts. An entry becomes `--key`, and `--table-key` for other tables to refer to."""
    if path.endswith(".css"):
        host = f"fluent-{PurePosixPath(path).parent.name}"
        text = re.sub(r":state\((checked|disabled)\)", r"[\1]", text).replace(":state(focus-visible)", ":focus-visible")
        return slotted(f"{host}, .{host}", text.replace(":focus-visible", HAS_FOCUS))
    tokens = (
        f"--{key}: {_token(value)}; --{table}-{key}: {_token(value)};"
        for table, entries in _TABLE.findall(text)
        for key, value in _ENTRY.findall(entries)
    )
    return f":root {{ {''.join(tokens)} }}"


def _toggle(name: str, kind: str, mark: str) -> str:
    return (
        '<fluent-field label-position="after" {disabled} data-box><slot><label slot="label">{label}</label>'
        f'<fluent-{name} slot="input" {{checked}} {{disabled}}><input class="unseen" type="{kind}" {{a}}>{mark}'
        f"</fluent-{name}></slot></fluent-field>"
    )


_MARK = '<span class="checked-indicator"></span>'
_TICK = _line('class="checked-indicator" width="1em" height="1em"', 12, 1.5, "M2.75 6L5 8.25l4.25-4.5")
_ARROW = _line('slot="indicator"', 20, 1, "M4.5 8l5.5 5.5L15.5 8")
_TEMPLATES = {
    "checkbox": _toggle("checkbox", "checkbox", _TICK),
    "radio": _toggle("radio", "radio", _MARK),
    "switch": _toggle("switch", "checkbox", _MARK),
    "button": (
        '<button class="host fluent-button" appearance="{primary}" {a}><span class="content">{label}</span></button>'
    ),
    "tabs": '<fluent-tablist orientation="horizontal" appearance="transparent"><slot>{inner}</slot></fluent-tablist>',
    "tab": (
        '<fluent-tab class="{active}" slot="tab" aria-selected="{selected}" {a}>'
        '<span class="tab-content">{label}</span></fluent-tab>'
    ),
    "dropdown": (
        '<fluent-dropdown appearance="outline"><div class="control" data-box>'
        f'<slot><button slot="control" {{a}}>{{text}}</button></slot><slot name="indicator">{_ARROW}</slot></div>'
        "</fluent-dropdown>"
    ),
    "field": '<fluent-text-input><div class="root" data-box><input class="control" {a}></div></fluent-text-input>',
    "slider": (
        '<div data-box><fluent-slider><input class="unseen" type="range" {a}>'
        '<div class="track" style="--slider-progress: {number}%"></div>'
        '<div class="thumb-container" style="--slider-thumb: {number}%"><div class="thumb"></div></div>'
        "</fluent-slider></div>"
    ),
    "progress": (
        '<fluent-progress-bar {a}><div class="indicator" style="width: {number}%"></div></fluent-progress-bar>'
    ),
    "frame": UNFRAMED,
}


def _fluent(theme: str) -> Framework:
    tokens = [*(f"global/{name}" for name in _TOKENS), f"alias/{theme}Color"]
    return Framework(
        [
            *(("@fluentui/tokens", f"lib/{name}.js") for name in tokens),
            *(("@fluentui/web-components", f"dist/esm/{part}/{part}.styles.css") for part in (*_PARTS, "progress-bar")),
        ],
        STAND_INS + _CSS,
        _TEMPLATES,
        "active",
        restyle=_restyle,
    )


FLUENT, FLUENT_DARK = _fluent("light"), _fluent("dark")
