"""Random gauges, in no library's terms."""

import random
from dataclasses import dataclass

from .words import CAPTIONS

PER_PANEL = 4
# First number, last number, step.
RANGES = [
    (0, 100, 10),
    (0, 100, 20),
    (0, 240, 20),
    (0, 160, 20),
    (0, 8, 1),
    (0, 10, 2),
    (0, 16, 2),
    (0, 60, 10),
    (0, 500, 100),
    (40, 140, 20),
    (-20, 60, 10),
    (0, 3000, 500),
]


@dataclass(frozen=True)
class Dial:
    caption: str
    low: int
    high: int
    step: int
    value: float
    sweep: int  # Degrees.


def random_dials(dice: random.Random) -> list[Dial]:
    return [
        Dial(caption, low, high, step, round(dice.uniform(low, high), 2), dice.choice([220, 240, 270, 290]))
        for caption, (low, high, step) in zip(dice.sample(CAPTIONS, PER_PANEL), dice.sample(RANGES, PER_PANEL))
    ]
