"""Labels with their values: rows, stacks, tiles and tables."""

from collections.abc import Sequence

from ..area import CENTRE, LEFT, RIGHT, Content
from ..shapes import Box, Rect, Shape
from ..words import NoRoom
from .card import HEIGHT, WIDTH, Card, Place, beside

LAYOUTS = ("rows", "rows", "stack", "tiles", "captions", "table")
MARGIN = 0.8


class Form:
    """The layout is chosen once, so that a defect and its twin differ only in what they are given to show."""

    def __init__(self, card: Card, layouts: Sequence[str] = LAYOUTS) -> None:
        rng = card.rng
        self.card, self.area = card, card.area
        self.layout = rng.choice(layouts)
        self.count = rng.choice([2, 3]) if self.layout in ("rows", "table") else 2
        is_table = self.layout == "table"
        self.labels = card.words.tags(self.count) if is_table else [card.words.noun() for _ in range(self.count)]
        self.titles = rng.choice([("Tag", "Actual"), ("Unit", "Value"), ("Item", "Now")])
        self.pitch = rng.uniform(1.55, 1.8) if is_table else rng.uniform(1.7, 2.3)
        self.has_lines, self.is_bold = rng.random() < 0.5, rng.random() < 0.3
        self.is_flush = rng.random() < 0.5
        self.scale = rng.uniform(1.15, 1.7) if self.layout in ("tiles", "captions") else 1

    def row_y(self, index: int) -> float:
        rows = self.count + (self.layout == "table")
        return HEIGHT / 2 + (index + rows - self.count - (rows - 1) / 2) * self.pitch

    def value_rect(self, index: int) -> Rect:
        if self.layout in ("rows", "table"):
            return self.area.rect(6.5, self.row_y(index) - self.pitch / 2, WIDTH - 6.8, self.pitch)
        if self.layout == "stack":
            return self.area.rect(0.3, 1.9 + 3.5 * index, WIDTH - 0.6, 1.7)
        return self.area.rect(0.3 + index * WIDTH / 2, 3.3 if self.layout == "tiles" else 1.6, WIDTH / 2 - 0.6, 2.7)

    def by_label(self, index: int) -> Place:
        relation = {"stack": "below", "tiles": "below", "captions": "above"}.get(self.layout, self.area.after)
        return beside(relation, self.labels[index])

    def place(self, index: int) -> Place:
        return self.card.region(self.value_rect(index)) if self.card.rng.random() < 0.25 else self.by_label(index)

    def draw(self, values: Sequence[Content], labels: Sequence[str] | None = None) -> list[Shape]:
        """An empty value or label is left out."""
        area, line = self.area, self.area.style.theme.line
        value_x, align = (WIDTH - MARGIN, RIGHT) if self.is_flush else (7.4, LEFT)
        shapes: list[Shape] = []
        if self.layout == "table":
            y = self.row_y(-1)
            shapes += [area.label(MARGIN, y, self.titles[0]), area.label(value_x, y, self.titles[1], align)]
        for index, (label, value) in enumerate(zip(labels or self.labels, values)):
            if self.layout in ("rows", "table"):
                y = self.row_y(index)
                label_at, value_at = (MARGIN, y, LEFT), (value_x, y, align)
                if self.has_lines and (index or self.layout == "table"):
                    shapes.append(area.rule(0.5, y - self.pitch / 2, WIDTH - 1))
            elif self.layout == "stack":
                x, side = (WIDTH / 2, CENTRE) if self.is_flush else (MARGIN, LEFT)
                label_at, value_at = (x, 1.3 + 3.5 * index, side), (x, 2.7 + 3.5 * index, side)
            else:
                x = WIDTH * (0.25 + index / 2)
                label_y, value_y = (2.3, 4.6) if self.layout == "tiles" else (5.2, 3.0)
                label_at, value_at = (x, label_y, CENTRE), (x, value_y, CENTRE)
                if self.has_lines:
                    shapes.append(Box(area.rect(x - 4.05, 0.8, 8.1, HEIGHT - 1.6), line, area.pixels(0.4), outline=1))
            if label:
                shapes.append(area.label(label_at[0], label_at[1], label, label_at[2]))
            if value:
                x, y, side = value_at
                text = area.text(x, y, value, side, self.scale, is_bold=self.is_bold)
                if self.layout in ("tiles", "captions") and text.rect.w > area.pixels(7.5):
                    raise NoRoom
                shapes.append(text)
        return shapes
