"""Grids of icons, with every concept that the set has."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..panels import Panel
from .concepts import drawings_of
from .npm import package_text
from .page import Page

# Grounds, which take turns by row, and inks.
LIGHT = (["#ffffff", "#eef1f5", "#fbf6ea"], ["#111111", "#555b66", "#1565c0", "#c62828", "#2e7d32", "#6a1b9a"])
DARK = (["#101114", "#23272f", "#12263f"], ["#ffffff", "#b0b6c0", "#4fc3f7", "#ffb300", "#69f0ae", "#ff6e6e"])
PER_ROW = 12
LAYOUT = f"""
body {{ margin: 0; height: 100vh; display: grid; grid-auto-rows: 1fr }}
div {{ display: grid; grid-template-columns: repeat({PER_ROW}, 1fr); place-items: center }}
"""


def _svg(icon_set: Mapping[str, Any], name: str, concept: str, size: int, ink: str) -> str:
    icon = icon_set["icons"][name]
    width, height = (icon.get(side, icon_set.get(side, 16)) for side in ("width", "height"))
    zoom = size / max(width, height)
    return (
        f'<svg data-concept="{concept}" viewBox="0 0 {width} {height}" width="{width * zoom}" height="{height * zoom}" '
        f'color="{ink}">{icon["body"]}</svg>'
    )


def icon_page(panel: Panel, cache: Path) -> Page:
    dice = panel.dice()
    icon_set = json.loads(package_text(cache, f"@iconify-json/{panel.style}", "icons.json"))
    grounds, inks = LIGHT if panel.number % 2 else DARK
    icons = [
        _svg(icon_set, names[(panel.number - 1) % len(names)], concept, dice.randint(20, 48), dice.choice(inks))
        for concept, names in drawings_of(panel.style).items()
    ]
    dice.shuffle(icons)
    rows = [
        f'<div style="background: {grounds[row % len(grounds)]}">{"".join(icons[at : at + PER_ROW])}</div>'
        for row, at in enumerate(range(0, len(icons), PER_ROW))
    ]
    return Page(f"<style>{LAYOUT}</style>{''.join(rows)}", "icons.js")
