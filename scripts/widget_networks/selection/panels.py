"""The tabs and the lists on the benchmark's panels, and the rows and columns there that have no selection."""

import random
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from widgets.matching import pair_up, plain
from widgets.truth import TOGGLES, Widget, read_truth

from ..listing import Listed, listed, pixels_of, texts_of, through_grabber
from .rows import Group, rows_of

MIN_MEMBERS = 3


def _is_fit(kind: str, members: list[Listed]) -> bool:
    """A form's one coloured button is drawn just as a selected segment is."""
    return len(members) >= MIN_MEMBERS and not (kind == "button" and any(own["state"] == "selected" for own in members))


def read_groups(binary: Path, path: Path) -> Iterator[Group]:
    """Each as it is drawn and through a grabber, and each without its selected member too."""
    (_, truths), dice = read_truth(path), random.Random(str(path))
    found = [own for own in listed(binary, path) if own["label_box"]]
    answers = {at: found[other] for at, other in pair_up(truths, list(map(Widget.of, found))).items()}
    answers = {at: own for at, own in answers.items() if plain(truths[at].label) == plain(own["label"])}
    # Tabs and items in which no selection was found are not listed, and have the most to teach.
    unlisted = [at for at, truth in enumerate(truths) if truth.kind in ("tab", "item") and at not in answers]
    texts = {plain(own["text"]): own["box"] for own in texts_of(binary, path)} if unlisted else {}
    answers |= {at: {"label_box": box} for at in unlisted if (box := texts.get(plain(truths[at].label)))}
    pairs = [(truths[at], own) for at, own in sorted(answers.items())]
    picture = Image.open(path).convert("RGB")
    for quality in (None, dice.randint(65, 95)):
        pixels = pixels_of(through_grabber(picture, quality))
        for kind in ("tab", "item", "button", dice.choice(TOGGLES)):
            states = [truth.state for truth, _ in pairs if truth.kind == kind]
            members = [own for truth, own in pairs if truth.kind == kind]
            lacks_selected = kind in ("tab", "item") and "selected" not in states
            if lacks_selected or not _is_fit(kind, members):
                continue
            selected = states.index("selected") if "selected" in states else None
            boxes, is_row = [own["label_box"] for own in members], kind in ("tab", "button")
            yield Group(rows_of(pixels, boxes, is_row), selected)
            if selected in (0, len(boxes) - 1) and len(boxes) > MIN_MEMBERS:
                yield Group(rows_of(pixels, [box for at, box in enumerate(boxes) if at != selected], is_row), None)
