"""The tabs and the lists on the benchmark's panels, and the rows and columns there that have no selection."""

import random
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from widgets.matching import pair_up, plain
from widgets.truth import TOGGLES, Widget, read_truth

from ..listing import Listed, listed, pixels_of, through_grabber
from .rows import Group, rows_of

MIN_MEMBERS = 3


def _is_fit(kind: str, members: list[Listed]) -> bool:
    """A form's one coloured button is drawn just as a selected segment is."""
    return len(members) >= MIN_MEMBERS and not (kind == "button" and any(own["state"] == "selected" for own in members))


def read_groups(binary: Path, path: Path) -> Iterator[Group]:
    """Each as it is drawn and through a grabber, and each without its selected member too."""
    (_, truths), dice = read_truth(path), random.Random(str(path))
    found = [own for own in listed(binary, path) if own["label_box"]]
    pairs = [(truths[at], found[other]) for at, other in sorted(pair_up(truths, list(map(Widget.of, found))).items())]
    pairs = [(truth, own) for truth, own in pairs if plain(truth.label) == plain(own["label"])]
    picture = Image.open(path).convert("RGB")
    for quality in (None, dice.randint(65, 95)):
        pixels = pixels_of(through_grabber(picture, quality))
        for kind in ("tab", "item", "button", dice.choice(TOGGLES)):
            states = [truth.state for truth, _ in pairs if truth.kind == kind]
            members = [own for truth, own in pairs if truth.kind == kind]
            if not _is_fit(kind, members):
                continue
            selected = states.index("selected") if "selected" in states else None
            boxes, is_row = [own["label_box"] for own in members], kind in ("tab", "button")
            yield Group(rows_of(pixels, boxes, is_row), selected)
            if selected in (0, len(boxes) - 1) and len(boxes) > MIN_MEMBERS:
                yield Group(rows_of(pixels, [box for at, box in enumerate(boxes) if at != selected], is_row), None)
