"""The themes of Bootswatch that are far from Bootstrap's own look."""

from dataclasses import replace

from .bootstrap import BOOTSTRAP
from .markup import Framework


def _theme(name: str, tabs: str = "tabs", items: str = "") -> Framework:
    templates = {
        **BOOTSTRAP.templates,
        "tabs": f'<ul class="nav nav-{tabs}">{{inner}}</ul>',
        "list": f'<ul class="list-group {items}">{{inner}}</ul>',
    }
    return replace(BOOTSTRAP, stylesheets=[("bootswatch", f"dist/{name}/bootstrap.min.css")], templates=templates)


BOOTSWATCH = {
    **{name: _theme(name) for name in ("brite", "quartz", "cyborg", "lumen", "materia", "morph", "sketchy", "slate")},
    **{name: _theme(name, "pills", "list-group-flush") for name in ("solar", "vapor", "spacelab")},
    "lux": _theme("lux", "underline", "list-group-flush"),
}
