"""What pictures are made of, in pixels, and how it is drawn."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from PIL import Image, ImageDraw

from .style import Color, font, has_glyph

OVERSAMPLING = 4


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def grown(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x - dx, self.y - dy, self.w + 2 * dx, self.h + 2 * dy)

    def encloses(self, other: "Rect") -> bool:
        return self.holds(other.x, other.y) and self.holds(other.x + other.w - 1, other.y + other.h - 1)

    def meets(self, other: "Rect") -> bool:
        is_across = self.x < other.x + other.w and other.x < self.x + self.w
        return is_across and self.y < other.y + other.h and other.y < self.y + self.h


@dataclass(frozen=True)
class Run:
    """Part of a text. `scale` and `rise` are shares of the text's size."""

    text: str
    scale: float = 1
    rise: float = 0


@dataclass(frozen=True)
class Text:
    x: int
    baseline: int
    runs: tuple[Run, ...]
    font_file: str
    size: int
    color: Color
    is_overprint: bool = False

    def advance(self, run: Run) -> int:
        return math.ceil(font(self.font_file, round(self.size * run.scale)).getlength(run.text))

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.baseline - round(self.size * 0.78), sum(map(self.advance, self.runs)), self.size)

    def draw(self, picture: Image.Image) -> None:
        x = self.x
        for run in self.runs:
            face, y = font(self.font_file, round(self.size * run.scale)), self.baseline - round(run.rise * self.size)
            ImageDraw.Draw(picture).text((x, y), run.text, self.color, face, anchor="ls")
            x += self.advance(run)


@dataclass(frozen=True)
class Box:
    """A radius of half the height makes a pill or a disc."""

    rect: Rect
    color: Color
    radius: int = 0
    outline: int = 0

    def draw(self, picture: Image.Image) -> None:
        mask = Image.new("L", (self.rect.w * OVERSAMPLING, self.rect.h * OVERSAMPLING))
        ImageDraw.Draw(mask).rounded_rectangle(
            (0, 0, mask.width - 1, mask.height - 1),
            self.radius * OVERSAMPLING,
            fill=None if self.outline else 255,
            outline=255,
            width=self.outline * OVERSAMPLING,
        )
        picture.paste(self.color, self.rect[:2], mask.reduce(OVERSAMPLING))


Polygon = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Symbol:
    """Polygons in a unit square. Those after the first are holes."""

    rect: Rect
    polygons: tuple[Polygon, ...]
    color: Color
    scale: float = 1
    shift: float = 0

    def mask(self) -> Image.Image:
        mask = Image.new("L", (self.rect.w * OVERSAMPLING, self.rect.h * OVERSAMPLING))

        def place(share: float, side: int) -> float:
            return (0.5 + (share - 0.5) * self.scale) * side + self.shift * OVERSAMPLING

        for index, polygon in enumerate(self.polygons):
            points = [(place(x, mask.width), place(y, mask.height)) for x, y in polygon]
            ImageDraw.Draw(mask).polygon(points, fill=0 if index else 255)
        return mask.reduce(OVERSAMPLING)

    def draw(self, picture: Image.Image) -> None:
        picture.paste(self.color, self.rect[:2], self.mask())


Shape = Text | Box | Symbol


def render(size: tuple[int, int], ground: Color, shapes: Iterable[Shape]) -> Image.Image:
    picture = Image.new("RGB", size, ground)
    for shape in shapes:
        shape.draw(picture)
    return picture


def is_tidy(shapes: Sequence[Shape], bounds: Rect) -> bool:
    """Whether each text is in bounds, has its glyphs, and stands plainly apart from the others."""
    texts = [shape for shape in shapes if isinstance(shape, Text) and not shape.is_overprint]
    return (
        all(bounds.encloses(text.rect) for text in texts)
        and all(has_glyph(text.font_file, letter) for text in texts for run in text.runs for letter in run.text)
        and not any(a.rect.grown(round(1.3 * max(a.size, b.size)), 0).meets(b.rect) for a, b in combinations(texts, 2))
    )
