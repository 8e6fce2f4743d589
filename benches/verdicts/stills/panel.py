"""Puts cases on a panel, and runs their tests on its picture with every defect and on its picture with none."""

import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from PIL import Image

from ..area import Area
from ..binary import MAX_RUN_S, inline, read_verdicts, started, write_files
from ..results import JobResults, Result
from ..shapes import Box, Rect, Shape, is_tidy, render
from ..style import Style, random_style
from ..words import NoRoom, Words
from . import forbidden, lamps, places, texts, values, widgets
from .card import HEIGHT, WIDTH, Card, Case

KINDS: dict[str, Callable[[Card], Case]] = {
    **values.KINDS,
    **places.KINDS,
    **texts.KINDS,
    **forbidden.KINDS,
    **widgets.KINDS,
    **lamps.KINDS,
}
SIZES = (13, 14, 15, 16, 18, 20)
JPEG_SHARE = 0.25
MAX_DRAWS = 300
# The picture never changes, so there is nothing to wait for.
TIMING = {"timeout": "100ms", "absent_for": "100ms", "reaction": "50ms", "rest": "20ms"}
# Below the behaviours, whose times matter.
NICENESS = 15


@dataclass(frozen=True)
class Panel:
    style: Style
    size: tuple[int, int]
    cards: list[tuple[Card, Case]]
    jpeg_quality: int | None

    def picture(self, is_defect: bool) -> Image.Image:
        theme, radius = self.style.theme, self.style.size // 3
        shapes: list[Shape] = []
        for card, case in self.cards:
            shapes += [Box(card.area.bounds, theme.card, radius), Box(card.area.bounds, theme.line, radius, outline=1)]
            shapes += case.defect if is_defect else case.healthy
        return render(self.size, theme.ground, shapes)


def suitable_kinds(kinds: Sequence[str], is_mirrored: bool) -> list[str]:
    """A mirrored panel takes any kind. Its own come more often, as few panels are mirrored."""
    own = [kind for kind in kinds if kind.startswith("mirrored-")]
    rest = [kind for kind in kinds if kind not in own]
    return own * 5 + [kind for kind in rest if kind != "switch-state"] if is_mirrored else rest


def fill_card(kind: str, name: str, area: Area, words: Words) -> tuple[Card, Case]:
    before = words.taken
    for _ in range(MAX_DRAWS):
        card, words.taken = Card(name, area, words.rng, words), set(before)
        try:
            case = KINDS[kind](card)
        except NoRoom:
            continue
        inner = area.bounds.grown(-3, -2)
        if is_tidy(case.healthy, inner) and is_tidy(case.defect, inner):
            return card, case
    raise NoRoom(kind)


def lay_out(kinds: Sequence[str], is_mirrored: bool, rng: Random) -> Panel:
    style, words = random_style(rng, SIZES, is_mirrored), Words(rng)
    columns = rng.choice([2, 3] if len(kinds) == 10 else [3, 3, 4] if len(kinds) == 12 else [3])
    w, h, gap = round(WIDTH * style.size), round(HEIGHT * style.size), round(rng.uniform(0.6, 1.0) * style.size)
    cards = []
    for index, kind in enumerate(kinds):
        bounds = Rect(gap + index % columns * (w + gap), gap + index // columns * (h + gap), w, h)
        cards.append(fill_card(kind, chr(ord("a") + index), Area(bounds, style), words))
    size = gap + columns * (w + gap), gap + -(-len(kinds) // columns) * (h + gap)
    return Panel(style, size, cards, rng.randint(70, 92) if rng.random() < JPEG_SHARE else None)


def make_panel(kinds: Sequence[str], is_mirrored: bool, rng: Random) -> Panel:
    for _ in range(MAX_DRAWS):
        try:
            return lay_out(kinds, is_mirrored, rng)
        except NoRoom:
            # A wide font may leave no room for some kind.
            continue
    raise NoRoom(f"no panel holds {', '.join(kinds)}")


def write_side(panel: Panel, picture: Image.Image, ids: Sequence[str], folder: Path) -> None:
    file = "screen.jpg" if panel.jpeg_quality else "screen.png"
    images = {name: image for card, _ in panel.cards for name, image in card.images.items()}
    bench = {
        "display": {"kind": "image", "path": file},
        "timing": TIMING,
        "regions": {name: rect for card, _ in panel.cards for name, rect in card.regions.items()},
        "images": {name: f"{name}.png" for name in images},
    }
    write_files(folder, bench, [{"id": test, "steps": case.steps} for test, (_, case) in zip(ids, panel.cards)])
    picture.save(folder / file, quality=panel.jpeg_quality, compress_level=1)
    for name, image in images.items():
        image.save(folder / f"{name}.png")


def run(name: str, kinds: Sequence[str], is_mirrored: bool, rng: Random, binary: Path, folder: Path) -> JobResults:
    panel, done = make_panel(kinds, is_mirrored, rng), JobResults()
    ids = [f"{card.name}-{kind}" for kind, (card, _) in zip(kinds, panel.cards)]
    style = f"{panel.style}, JPEG {panel.jpeg_quality}" if panel.jpeg_quality else str(panel.style)
    for is_defect in (False, True):
        side, picture = folder / ("defect" if is_defect else "healthy"), panel.picture(is_defect)
        done.count_picture(picture)
        write_side(panel, picture, ids, side)
        with started(binary, side, "off", NICENESS) as process:
            try:
                status = process.wait(MAX_RUN_S)
            except subprocess.TimeoutExpired:
                status = None
        verdicts = read_verdicts(side, status, ids)
        for kind, test, (_, case) in zip(kinds, ids, panel.cards):
            done.results.append(
                Result(kind, f"{name}/{test}", is_defect, inline(case.steps), style, verdicts[test], side)
            )
    return done
