"""Tell-tales in many proportions, as icon sets have only one or two drawings of each."""

import math
import random
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageOps

from .paint import bold_font

Points = list[tuple[float, float]]


class Pen:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.mask = Image.new("L", (160, 160))
        self.draw = ImageDraw.Draw(self.mask)
        self.width = chance.randint(4, 10)
        self.is_solid = chance.random() < 0.4

    def vary(self, value: float, spread: float) -> float:
        return value + self.chance.uniform(-spread, spread)

    def line(self, points: Points, shake: float = 0) -> None:
        moved = [(self.vary(x, shake), self.vary(y, shake)) for x, y in points]
        self.draw.line(moved, 255, self.width, "curve")

    def shape(self, points: Points) -> None:
        self.line(points + points[:2])
        if self.is_solid:
            self.draw.polygon(points, 255)

    def arc(self, radius: float, start: float, end: float) -> None:
        self.draw.arc((80 - radius, 80 - radius, 80 + radius, 80 + radius), start, end, 255, self.width)

    def text(self, text: str, size: float, y: float = 80) -> None:
        self.draw.text((80, y), text, 255, bold_font(self.chance, int(size)), "mm")

    def wave(self, start: tuple[float, float], end: tuple[float, float], turns: float) -> None:
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        sway = self.vary(4, 2) / math.hypot(dx, dy)
        sways = [(step / 24, sway * math.sin(step / 24 * turns * math.tau)) for step in range(25)]
        self.line([(x + dx * along - dy * across, y + dy * along + dx * across) for along, across in sways])


def brake(pen: Pen, text: str) -> None:
    radius, reach = pen.vary(46, 3), pen.vary(42, 10)
    pen.arc(radius, 0, 360)
    outer = radius + pen.width + pen.vary(8, 3)
    pen.arc(outer, -reach, reach)
    pen.arc(outer, 180 - reach, 180 + reach)
    pen.text(text, pen.vary(31, 4) if len(text) > 1 else pen.vary(60, 10))


def headlamp(pen: Pen, is_slanted: bool, is_fog: bool) -> None:
    half, depth = pen.vary(38, 6), pen.vary(52, 10)
    turns = [math.radians(degrees) for degrees in range(-90, 91, 15)]
    pen.shape([(84 + depth * math.cos(turn), 80 + half * math.sin(turn)) for turn in turns] + [(pen.vary(81, 3), 80)])
    count = 3 if is_fog else pen.chance.choice([3, 4, 4, 5, 5])
    drop, start, reach = pen.vary(14, 5) * is_slanted, pen.vary(24, 10), half * pen.vary(0.65 if is_fog else 0.85, 0.1)
    pen.width = min(pen.width, 34 // count)
    for index in range(count):
        y = 80 - reach + 2 * reach * index / (count - 1)
        pen.line([(start, y + drop * 0.7), (70, y - drop * 0.3)])
    if is_fog:
        pen.wave((start / 2 + 35, 78 - half), (start / 2 + 35, 86 + half), pen.vary(1.3, 0.5))
    if is_fog and not is_slanted:
        pen.mask = ImageOps.mirror(pen.mask)


def battery(pen: Pen) -> None:
    top, inset = pen.vary(48, 8), pen.vary(30, 4)
    pen.draw.rounded_rectangle((20, top, 140, 122), pen.chance.randint(0, 8), None, 255, pen.width)
    for x in (80 - inset, 80 + inset):
        pen.draw.rectangle((x - 11, top - pen.vary(11, 1), x + 11, top), 255)
        pen.line([(x - 13, 82), (x + 13, 82)])
    plus = 80 + pen.chance.choice([inset, inset, -inset])
    pen.line([(plus, 69), (plus, 95)])


def engine(pen: Pen) -> None:
    top, low, neck, nose = pen.vary(56, 5), pen.vary(118, 6), pen.vary(118, 4), pen.vary(146, 4)
    block = [(34, top + 12), (48, top + 12), (56, top), (98, top), (106, top + 12), (neck, top + 12), (neck, top + 22)]
    front = [(neck + 10, top + 22), (neck + 10, top + 10), (nose, top + 14), (nose, low - 8), (neck + 10, low - 6)]
    base = [(neck + 10, low - 16), (neck, low - 16), (neck - 6, low), (66, low), (52, low - 14), (34, low - 14)]
    pen.shape(block + front + base)
    for stroke in ([(58, top - 16), (98, top - 16)], [(78, top - 16), (78, top)], [(16, top + 12), (16, low - 14)]):
        pen.line(list(stroke), 1)
    pen.line([(16, 86), (34, 86)])


def oil(pen: Pen) -> None:
    top, low = pen.vary(72, 4), pen.vary(108, 5)
    pen.shape([(36, top), (76, top), (88, top + 10), (pen.vary(140, 5), top - 8), (100, low), (36, low)])
    pen.line([(36, top + 4), (12, top - 6), (8, top + 12), (36, top + 22)], 2)
    pen.line([(56, top), (56, top - 14)])
    pen.line([(44, top - 14), (68, top - 14)])
    pen.draw.ellipse((138, top + 10, 150, top + 28), 255)


def coolant(pen: Pen) -> None:
    top = pen.vary(26, 8)
    pen.line([(80, top), (80, 100)])
    pen.draw.ellipse((68, 90, 92, 114), 255)
    for y in (top + 10, top + 28, top + 46):
        pen.line([(80, y), (106, y)])
    pen.wave((24, 106), (60, 106), 1)
    pen.wave((100, 106), (136, 106), 1)
    pen.wave((30, 130), (130, 130), pen.vary(3, 0.6))


def tyre(pen: Pen) -> None:
    belly = pen.vary(58, 6)
    for side in (-1, 1):
        pen.line([(80 + side * x, y) for x, y in ((38, 28), (40, 44), (belly - 6, 62), (belly, 88), (44, 124))])
    pen.line([(36, 124), (124, 124)])
    for x in range(42, 124, pen.chance.choice([15, 19, 25])):
        pen.line([(x, 124), (x, 136)])
    pen.text("!", pen.vary(74, 10))


def seat_belt(pen: Pen) -> None:
    half = pen.vary(28, 5)
    pen.draw.ellipse((65, 12, 95, 42), 255)
    pen.draw.rounded_rectangle((80 - half, 48, 80 + half, pen.vary(128, 10)), pen.chance.randint(6, 20), 255)
    if pen.is_solid:
        for x in (80 - half, 80 + half - 18):
            pen.draw.rectangle((x, 120, x + 18, 150), 255)
    for ink, width in ((0, pen.width + 10), (255, pen.width)):
        pen.draw.line([(92 + half, 40), (68 - half, 112), (92 + half, 112)], ink, width)


def hazard(pen: Pen) -> None:
    for radius in (70, pen.vary(32, 5)):
        pen.line(
            [(80 + radius * math.sin(k * math.tau / 3), 92 - radius * math.cos(k * math.tau / 3)) for k in range(5)]
        )


def block_arrow(pen: Pen, side: int) -> None:
    head, shaft, neck = pen.vary(50, 10), pen.vary(22, 6), pen.vary(0, 12)
    outline = [(64, 0), (neck, -head), (neck, -shaft), (-60, -shaft), (-60, shaft), (neck, shaft), (neck, head)]
    pen.is_solid = pen.chance.random() < 0.7
    pen.shape([(80 + side * x, 80 + y) for x, y in outline])


def small_arrow(pen: Pen, *directions: int) -> None:
    """That of a drop-down or a spin box."""
    half, rise, gap = 40, pen.vary(42, 10), pen.vary(16, 10)
    pen.width = pen.chance.randint(8, 20)
    for down in directions:
        points = [(80.0 - half, 80 + down * gap), (80.0, 80 + down * (gap + rise)), (80.0 + half, 80 + down * gap)]
        if pen.is_solid:
            pen.draw.polygon(points, 255)
        else:
            pen.line(points)


DRAWERS: dict[str, Callable[[Pen], None]] = {
    "abs": lambda pen: brake(pen, "ABS"),
    "brake": lambda pen: brake(pen, "!"),
    "parking brake": lambda pen: brake(pen, "P"),
    "high beam": lambda pen: headlamp(pen, False, False),
    "low beam": lambda pen: headlamp(pen, True, False),
    "front fog": lambda pen: headlamp(pen, True, True),
    "rear fog": lambda pen: headlamp(pen, False, True),
    "car battery": battery,
    "engine": engine,
    "oil": oil,
    "coolant": coolant,
    "tyre pressure": tyre,
    "seat belt": seat_belt,
    "hazard": hazard,
    "back": lambda pen: block_arrow(pen, -1),
    "forward": lambda pen: block_arrow(pen, 1),
    "up": lambda pen: small_arrow(pen, -1),
    "down": lambda pen: small_arrow(pen, 1),
    "up down": lambda pen: small_arrow(pen, -1, 1),
}


def masks(concept: str, count: int, chance: random.Random) -> list[Image.Image]:
    pens = [Pen(chance) for _ in range(count)]
    for pen in pens:
        DRAWERS[concept](pen)
    return [pen.mask.crop(pen.mask.getbbox()) for pen in pens]


def added_to(found: dict[str, list[Image.Image]], chance: random.Random) -> dict[str, list[Image.Image]]:
    for concept in DRAWERS:
        # The few drawings of a tell-tale that sets have must not drown among ours.
        found[concept] *= 1 + 40 // (1 + len(found[concept]))
        found[concept] += masks(concept, 60, chance)
    return dict(found)
