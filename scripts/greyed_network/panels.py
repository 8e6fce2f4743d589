"""The looks on the benchmark's panels, where benchpilot finds them, and whether the toolkit has disabled them."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy
from PIL import Image

from widgets.matching import pair_up
from widgets.truth import Widget, read_truth

from .looks import KINDS, contrast, look_of

MAX_RUN_S = 600
# In percent of the other texts, from the faintest to the strongest.
USUAL_TEXTS = (50, 90)


@dataclass(frozen=True)
class Panel:
    toolkit: str
    theme: str  # The panels of one theme draw their widgets alike, and equally large.
    controls: list[tuple[list[float], bool]]  # A look, and whether it is disabled.
    texts: list[list[float]]


def _listed(binary: Path, picture: Path) -> bytes:
    """Kept beside the picture, as reading it takes far longer than all the rest."""
    kept = picture.with_suffix(".listed")
    if not kept.exists():
        command = [str(binary), "screen", "widgets", "--image", str(picture), "--json"]
        kept.write_bytes(subprocess.run(command, check=True, capture_output=True, timeout=MAX_RUN_S).stdout)
    return kept.read_bytes()


def read_panel(binary: Path, picture: Path) -> Panel:
    look, truths = read_truth(picture)
    found = [own for own in json.loads(_listed(binary, picture)) if own["label_box"]]
    pixels = numpy.asarray(Image.open(picture).convert("RGB"), numpy.int32)
    pairs = [(found[other], truths[at]) for at, other in pair_up(truths, list(map(Widget.of, found))).items()]
    controls = [
        (look_of(pixels, own["kind"], own["state"], own["box"], own["label_box"]), not truth.enabled)
        for own, truth in pairs
        if own["kind"] in KINDS
    ]
    labels = [own["label_box"] for own in found if own["kind"] not in KINDS]
    texts = sorted((look_of(pixels, "text", None, label, label) for label in labels), key=contrast)
    toolkit, style = look.split("-")[:2]
    scale = json.loads(picture.with_suffix(".json").read_bytes())["scale"]
    return Panel(
        style if toolkit == "web" else f"{toolkit}-{style}",
        # The random look is another theme on each panel, and some frameworks are dark on every other.
        picture.stem if style == "varied" else f"{look} {scale} {pixels[0, 0]}",
        controls,
        [texts[len(texts) * percent // 100] for percent in USUAL_TEXTS if texts],
    )
