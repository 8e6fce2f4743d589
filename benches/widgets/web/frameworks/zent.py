"""Zent 9, from Youzan. Of the controls that take the focus here, only a field shows it."""

from collections.abc import Mapping

from ..npm import VERSIONS
from .markup import UNFRAMED, Framework, icon

_ARROW = icon("zenticon-down", "0 0 18 18", "M4.5 7l.9-.9L9 9.7l3.6-3.6.9.9L9 11.5z")
_CSS = """
body { font-size: 14px } .toggles { gap: 10px } #form .toggles > label, #form .zent-btn { margin: 0 }
.labelled { display: flex; align-items: center; gap: 8px }
.zenticon-down { width: 18px } #form .zent-select-v2 { width: auto }
#form .zent-input-wrapper:has(:focus) { border-color: #155bd4 }
"""


def _toggle(kind: str) -> str:
    return (
        f'<label class="zent-{kind}-wrap zent-{kind}-{{checked}} zent-{kind}-{{disabled}}" data-box>'
        f'<span class="zent-{kind}"><span class="zent-{kind}-inner"></span><input type="{kind}" {{a}}></span>'
        f'<span class="zent-{kind}-label">{{label}}</span></label>'
    )


def _stamped(templates: Mapping[str, str]) -> dict[str, str]:
    """Every rule asks for the version on the element, so that two versions can share a page."""
    stamp = f' data-zv="v{VERSIONS["zent"]}" class='
    return {kind: template.replace(" class=", stamp) for kind, template in templates.items()}


def _zent(tabs: str) -> Framework:
    templates = {
        "checkbox": _toggle("checkbox"),
        "radio": _toggle("radio"),
        "switch": (
            '<label class="labelled" data-box><input type="checkbox" hidden {a}>'
            '<span class="zent-switch zent-switch-{checked} zent-switch-{disabled}"></span>{label}</label>'
        ),
        "button": '<button class="zent-btn zent-btn-{disabled}" {a}>{label}</button>',
        "button-on": '<button class="zent-btn zent-btn-primary zent-btn-{disabled}" {a}>{label}</button>',
        "tabs": (
            f'<div class="zent-tabs-nav zent-tabs-nav-type__{tabs}"><div class="zent-tabs-nav-content">'
            '<div class="zent-tabs-scroll">{inner}</div></div></div>'
        ),
        "tab": '<div class="zent-tabs-tab {active}" {a}><div class="zent-tabs-tab-inner">{label}</div></div>',
        "dropdown": (
            f'<div class="zent-select-v2" {{a}}><span class="zent-select-v2-text">{{text}}</span>{_ARROW}</div>'
        ),
        "field": (
            '<div class="zent-input-wrapper zent-input--size-normal" data-box><input class="zent-input" {a}></div>'
        ),
        "frame": UNFRAMED,
    }
    return Framework([("zent", "css/index.min.css")], _CSS, _stamped(templates), "zent-tabs-tab__actived")


ZENT_CARD = _zent("card")
ZENT_BUTTON = _zent("button")
