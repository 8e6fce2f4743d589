"""PrimeReact."""

from .markup import Framework

# Its components add their own layout when they start, so no stylesheet has it.
_LAYOUT = """
* { box-sizing: border-box }
body { font: 14px var(--font-family), sans-serif; color: var(--text-color); background: var(--surface-a) }
label[data-box] { display: flex; align-items: center; gap: 8px }
.p-tabview-nav, .p-listbox-list { margin: 0; list-style: none }
.p-tabview-nav { display: flex; padding: 0 }
.p-tabview-nav-link { display: flex; position: relative }
.p-listbox-list { padding-inline: 0 }
.p-dropdown, .p-dropdown-trigger { display: flex; align-items: center; justify-content: center }
.p-dropdown-label { flex: 1 }
.p-slider, .p-progressbar { position: relative }
.p-slider-range, .p-progressbar-value { position: absolute; top: 0; left: 0; height: 100% }
.p-slider-handle { position: absolute; top: 50% }
"""
_STROKE = 'viewBox="0 0 14 14" fill="none" stroke="currentColor" stroke-width="1.6"'


def _toggle(name: str, kind: str, drawing: str) -> str:
    return (
        f'<label data-box><div class="p-{name} p-component {{active}} p-{{disabled}}">'
        f'<input class="p-{name}-input" type="{kind}" {{a}}>{drawing}</div>{{label}}</label>'
    )


_TEMPLATES = {
    "checkbox": _toggle("checkbox", "checkbox", '<div class="p-checkbox-box"></div>'),
    "checkbox-on": _toggle(
        "checkbox",
        "checkbox",
        f'<div class="p-checkbox-box"><svg class="p-checkbox-icon p-icon" {_STROKE}><path d="M1 7l4 4 8-8"/></svg>'
        "</div>",
    ),
    "radio": _toggle(
        "radiobutton", "radio", '<div class="p-radiobutton-box"><div class="p-radiobutton-icon"></div></div>'
    ),
    "switch": _toggle("inputswitch", "checkbox", '<span class="p-inputswitch-slider"></span>'),
    "button": '<button class="p-button p-component p-button-outlined p-{disabled}" {a}>{label}</button>',
    "button-on": '<button class="p-button p-component p-{disabled}" {a}>{label}</button>',
    "tabs": '<div class="p-tabview p-component"><ul class="p-tabview-nav">{inner}</ul></div>',
    "tab": '<li class="{active}" {a}><a class="p-tabview-nav-link">{label}</a></li>',
    "list": '<div class="p-listbox p-component"><ul class="p-listbox-list">{inner}</ul></div>',
    "item": '<li class="p-listbox-item {active}" {a}>{label}</li>',
    "dropdown": (
        '<div class="p-dropdown p-component" {a}><span class="p-dropdown-label p-inputtext">{text}</span>'
        f'<div class="p-dropdown-trigger"><svg width="14" {_STROKE}><path d="M1 4l6 6 6-6"/></svg></div></div>'
    ),
    "field": '<input class="p-inputtext p-component" {a}>',
    "slider": (
        '<div class="p-slider p-slider-horizontal" aria-valuenow="{number}" {a}>'
        '<span class="p-slider-range" style="width: {number}%"></span>'
        '<span class="p-slider-handle" style="left: {number}%"></span></div>'
    ),
    "progress": '<div class="p-progressbar" {a}><div class="p-progressbar-value" style="width: {number}%"></div></div>',
    "frame": (
        '<div class="p-panel p-component"><div class="p-panel-header"><span class="p-panel-title">{label}</span></div>'
        '<div class="p-panel-content">{inner}</div></div>'
    ),
}


def _prime(theme: str) -> Framework:
    return Framework([("primereact", f"resources/themes/{theme}/theme.css")], _LAYOUT, _TEMPLATES, "p-highlight")


PRIME = {
    "fluent": _prime("fluent-light"),
    "luna": _prime("luna-amber"),
    "arya": _prime("arya-green"),
    "lara": _prime("lara-dark-teal"),
    "mira": _prime("mira"),
    "nano": _prime("nano"),
    "soho": _prime("soho-dark"),
    "viva": _prime("viva-light"),
}
