"""A framework's stylesheets, made fit for a page that has no scripts, shadow roots or files."""

import json
import re
from base64 import b64encode
from pathlib import Path, PurePosixPath

from .frameworks.markup import Framework, scoped
from .npm import package_bytes, package_text

IN_LIT = re.compile(r"css`(.*?)`", re.DOTALL)
IN_ANGULAR = re.compile(r'styles: (\[".*"\])')


def _css(cache: Path, package: str, path: str) -> str:
    text = package_text(cache, package, path)
    if not path.endswith((".js", ".mjs")):
        return text
    # Angular has each list twice, once as metadata.
    lists = dict.fromkeys(IN_ANGULAR.findall(text))
    return "".join(IN_LIT.findall(text)) + "".join(css for one in lists for css in json.loads(one))


def _in_slots(css: str) -> str:
    """For templates that keep a component's <slot> elements, with their content in them."""
    return css.replace(" ::slotted(", " slot > :is(").replace("::slotted(", " > :is(")


def style_elements(framework: Framework, cache: Path) -> str:
    restyle = framework.restyle
    sheets = [
        restyle(path, package_text(cache, package, path)) if restyle else _css(cache, package, path)
        for package, path in framework.stylesheets
    ]
    sheets += [scoped(host, _in_slots(_css(cache, package, path))) for host, package, path in framework.components]
    html = "".join(f"<style>{sheet}</style>" for sheet in sheets)
    if framework.is_shadowed:
        html = html.replace(":host", ":where(#form)")
    for scripted, plain in framework.states.items():
        html = html.replace(scripted, plain)
    for package, path in framework.images:
        image = b64encode(package_bytes(cache, package, path)).decode()
        html = html.replace(f"url({PurePosixPath(path).name})", f"url(data:image/svg+xml;base64,{image})")
    return html
