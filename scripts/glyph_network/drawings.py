"""Icons of the Iconify collection, as masks."""

import io
import json
import random
import re
import subprocess
import tarfile
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

import resvg_py
from PIL import Image

CONCEPTS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text())
UNKNOWN = "symbol"
SIDE = 96
COLUMNS = 20
UNKNOWN_PER_SET = 200
MAX_STYLES = 4
STYLE = re.compile(
    r"^(baseline|round|outline|sharp)-|(-(outlined?|fill|filled|line|solid|bold|light|rounded|sharp|regular|o|16|20|24))+$"
)
# An unknown icon with one of these words may well be a known one, or a toggle, under another name.
LOOKALIKES = "square circle box checkbox radio toggle switch record dot rectangle letter number numeric alpha triangle"


def load_set(name: str, cache: Path) -> dict[str, Any]:
    file = cache / name / "icons.json"
    if not file.exists():
        pack = ["npm", "pack", "--silent", f"@iconify-json/{name}"]
        archive = subprocess.run(pack, cwd=cache, check=True, capture_output=True, text=True, timeout=300).stdout
        with tarfile.open(cache / archive.strip()) as packed:
            icons = packed.extractfile("package/icons.json")
            assert icons is not None
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(icons.read())
    collection: dict[str, Any] = json.loads(file.read_text())
    return collection


def render(collection: dict[str, Any], names: list[str]) -> list[Image.Image]:
    """One sheet for them all, since each call of the renderer costs more than a drawing does."""
    cells = []
    for index, name in enumerate(names):
        icon = collection["icons"][name]
        width, height = (icon.get(key, collection.get(key, 16)) for key in ("width", "height"))
        place = f'x="{index % COLUMNS * SIDE}" y="{index // COLUMNS * SIDE}" width="{SIDE}" height="{SIDE}"'
        cells.append(f'<svg {place} viewBox="0 0 {width} {height}">{icon["body"]}</svg>')
    size = f'width="{COLUMNS * SIDE}" height="{(len(names) // COLUMNS + 1) * SIDE}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(cells)}</svg>'
    sheet = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))).getchannel("A")
    corners = [(index % COLUMNS * SIDE, index // COLUMNS * SIDE) for index in range(len(names))]
    return [sheet.crop((x, y, x + SIDE, y + SIDE)) for x, y in corners]


def masks(cache: Path, chance: random.Random) -> dict[str, list[Image.Image]]:
    """By concept, with a sample of all other icons under `UNKNOWN`."""
    concept_of = {name: concept for concept, names in CONCEPTS["icons"].items() for name in names.split()}
    near = {name.split("-")[0] for name in concept_of} | {name for name in concept_of if "-" not in name}
    near |= set(LOOKALIKES.split())
    found: dict[str, list[Image.Image]] = defaultdict(list)
    for set_name in CONCEPTS["sets"]:
        collection = load_set(set_name, cache)
        styles: dict[str, list[str]] = defaultdict(list)
        for name, icon in collection["icons"].items():
            if " id=" not in icon["body"] and "opacity" not in icon["body"]:
                styles[name if name in concept_of else STYLE.sub("", name)].append(name)
        known = [
            (concept_of[base], name)
            for base, names in styles.items()
            if base in concept_of and f"{set_name}:{base}" not in CONCEPTS["misnamed"].split()
            for name in chance.sample(names, min(len(names), MAX_STYLES))
        ]
        others = [chance.choice(names) for base, names in styles.items() if near.isdisjoint(base.split("-"))]
        chosen = known + [(UNKNOWN, name) for name in chance.sample(others, min(len(others), UNKNOWN_PER_SET))]
        for (concept, _), mask in zip(chosen, render(collection, [name for _, name in chosen])):
            if box := mask.getbbox():
                found[concept].append(mask.crop(box))
    return found
