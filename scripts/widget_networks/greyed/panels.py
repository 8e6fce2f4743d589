"""The looks on the benchmark's panels, where benchpilot finds them, and whether the toolkit has disabled them."""

import json
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from widgets.matching import pair_up
from widgets.truth import Widget, read_truth

from ..listing import listed, pixels_of, toolkit_of
from .looks import KINDS, contrast, look_of

# In percent of the other texts, from the faintest to the strongest.
USUAL_TEXTS = (50, 90)


@dataclass(frozen=True)
class Panel:
    toolkit: str
    theme: str  # The panels of one theme draw their widgets alike, and equally large.
    controls: list[tuple[list[float], bool]]  # A look, and whether it is disabled.
    texts: list[list[float]]
    strays: list[list[float]]  # Tabs and the like, which were taken for controls. None is disabled.


def read_panel(binary: Path, picture: Path) -> Panel:
    look, truths = read_truth(picture)
    found = [own for own in listed(binary, picture) if own["label_box"]]
    pixels = pixels_of(Image.open(picture))
    pairs = [(found[other], truths[at]) for at, other in pair_up(truths, list(map(Widget.of, found))).items()]
    looks = [
        (look_of(pixels, own["kind"], own["state"], own["box"], own["label_box"]), truth)
        for own, truth in pairs
        if own["kind"] in KINDS
    ]
    labels = [own["label_box"] for own in found if own["kind"] not in KINDS]
    texts = sorted((look_of(pixels, "text", None, label, label) for label in labels), key=contrast)
    scale = json.loads(picture.with_suffix(".json").read_bytes())["scale"]
    return Panel(
        toolkit_of(look),
        # The random look is another theme on each panel, and some frameworks are dark on every other.
        picture.stem if look == "web-varied" else f"{look} {scale} {pixels[0, 0]}",
        [(own, not truth.enabled) for own, truth in looks if truth.kind in KINDS],
        [texts[len(texts) * percent // 100] for percent in USUAL_TEXTS if texts],
        [own for own, truth in looks if truth.kind not in KINDS],
    )
