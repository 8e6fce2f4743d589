"""VSCode Elements, for the web views of that editor. Each component's own markup, without its shadow root.

Its progress bar is left out, since no picture of it tells its percentage.
"""

import re
from dataclasses import replace

from .markup import STAND_INS, UNFRAMED, Framework, icon, slotted

_THEMES = "@vscode-elements/webview-playground"
_PARTS = ("checkbox", "radio", "button", "tabs", "tab-header", "textfield", "tree", "tree-item")
_HOSTS = {
    "dist/includes/form-button-widget/base.styles.js": "vscode-checkbox, vscode-radio",
    "dist/includes/vscode-select/styles.js": "vscode-single-select",
    **{f"dist/vscode-{part}/vscode-{part}.styles.js": f"vscode-{part}" for part in _PARTS},
}
_SHEETS = [("@vscode-elements/elements", path) for path in _HOSTS]
_TICK = "M14.431 3.323l-8.47 10-.79-.036-3.35-4.77.818-.574 2.978 4.24 8.051-9.506.764.646z"
_ARROW = "M7.976 10.072l4.357-4.357.62.618L8.284 11h-.618L3 6.333l.619-.618 4.357 4.357z"
_CSS = """
body { font: 13px sans-serif; color: var(--vscode-foreground); background: var(--vscode-editor-background) }
#form .rows > :not(label) { width: 100% }
"""


def _restyle(path: str, text: str) -> str:
    """A theme is a list of variables, which the editor would set."""
    if path not in _HOSTS:
        pairs = re.findall(r"""\[\s*["'](--vscode-[\w-]+)["'],\s*["']([^"'\n]*)["']""", text)
        return f":root {{ {''.join(f'{name}: {value};' for name, value in pairs)} }}"
    css = "".join(re.findall(r"css `(.*?)`", text, re.DOTALL))
    css = css.replace("${defaultFontStack}", "sans-serif").replace("${INPUT_LINE_HEIGHT_RATIO}", str(16 / 13))
    # The focus goes to a control within the host.
    return slotted(_HOSTS[path], re.sub(r"(:host\([^ )]*:focus)\)", r"\1-within)", css))


def _icon(classes: str, path: str) -> str:
    return icon(classes, "0 0 16 16", path).replace("<svg", '<svg width="16" height="16"')


def _toggle(name: str, mark: str = "", more: str = "") -> str:
    return (
        f'<vscode-{name} {more} {{checked}} {{disabled}} data-box><div class="wrapper">'
        f'<input class="{name}" type="checkbox" {{a}}><div class="icon {{checked}}">{mark}</div>'
        f'<label class="label"><span class="label-inner">{{label}}</span></label></div></vscode-{name}>'
    )


def _field(kind: str) -> str:
    return f'<vscode-textfield data-box><div class="root"><input type="{kind}" {{a}}></div></vscode-textfield>'


VSCODE = Framework(
    [(_THEMES, "dist/themes/light-v2.js"), *_SHEETS],
    STAND_INS + _CSS,
    {
        "checkbox": _toggle("checkbox"),
        "checkbox-on": _toggle("checkbox", _icon("check-icon", _TICK)),
        "radio": _toggle("radio"),
        "switch": _toggle("checkbox", '<span class="thumb"></span>', "toggle"),
        "button": (
            '<vscode-button {variant} {disabled} data-box><input class="unseen" type="button" {a}>'
            '<div class="base"><slot>{label}</slot></div></vscode-button>'
        ),
        "tabs": '<vscode-tabs><div class="header"><div class="tablist">{inner}</div></div></vscode-tabs>',
        "tab": (
            '<vscode-tab-header class="{active}" {active} {a}><div class="wrapper {active}"><div class="before"></div>'
            '<div class="main">{label}</div><div class="after"></div><span class="active-indicator {active}"></span>'
            "</div></vscode-tab-header>"
        ),
        "list": "<vscode-tree>{inner}</vscode-tree>",
        "item": (
            '<vscode-tree-item class="{active}" {a}><div class="root"><div class="wrapper" style="padding-left: 3px">'
            '<div class="icon-container"></div><div class="content"><span class="label">{label}</span></div></div>'
            "</div></vscode-tree-item>"
        ),
        "dropdown": (
            '<vscode-single-select {a}><div class="single-select"><div class="select-face face">'
            f'<span class="text">{{text}}</span><span class="icon">{_icon("", _ARROW)}</span></div></div>'
            "</vscode-single-select>"
        ),
        "field": _field("text"),
        "spinbox": _field("number"),
        "frame": UNFRAMED,
    },
    "active",
    states={"[focused]": ":focus-within"},
    restyle=_restyle,
)
VSCODE_DARK = replace(VSCODE, stylesheets=[(_THEMES, "dist/themes/dark-v2.js"), *_SHEETS])
