"""A case's part of a panel, and the ways to word a check on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from PIL import Image

from ..area import Area
from ..binary import Table
from ..shapes import Rect, Shape
from ..words import Words

WIDTH, HEIGHT = 17.0, 7.6


@dataclass(frozen=True)
class Case:
    steps: Sequence[Table]
    healthy: Sequence[Shape]
    defect: Sequence[Shape]


@dataclass(frozen=True)
class Place:
    """Where a check looks: a relation and its label, a region and its name, or anywhere."""

    keys: Table = field(default_factory=dict)
    phrase: str = ""
    subject: str = ""

    def sentence(self, thing: str, rng: Random) -> str:
        wordings = [f"The screen shows {thing} {self.phrase}", f"{thing} is shown {self.phrase}"]
        return rng.choice(wordings + [f"{self.subject} shows {thing}"] * bool(self.subject)).strip()


def beside(relation: str, label: str) -> Place:
    return Place({relation: label}, f'{relation.replace("_", " ")} "{label}"', f'"{label}"')


@dataclass
class Card:
    name: str
    area: Area
    rng: Random
    words: Words
    regions: dict[str, Rect] = field(default_factory=dict)
    images: dict[str, Image.Image] = field(default_factory=dict)

    def region(self, rect: Rect) -> Place:
        name = f"area_{self.name}"
        self.regions[name] = rect
        return Place({"region": self.rng.choice([name, rect])}, f"in {name}", name)

    def anywhere(self) -> Place:
        return self.region(self.area.bounds) if self.rng.random() < 0.25 else Place()

    def expect_text(self, text: str, place: Place) -> list[Table]:
        if self.rng.random() < 0.4:
            return [{"expect": place.sentence(f'"{text}"', self.rng)}]
        return [{"expect": {"text": text, **place.keys}}]

    def forbid(self, check: Table, sentence: str | None) -> list[Table]:
        """Steps that must not pass while `check` holds."""
        ways: list[Table] = [
            {"expect": {**check, "absent": True}},
            {"never": check, "during": [{"wait": "50ms"}]},
            {"expect": sentence or {**check, "absent": True}},
        ]
        return [self.rng.choice(ways)]

    def forbid_text(self, text: str, place: Place, key: str = "text") -> list[Table]:
        wordings = [f'"{text}" is not shown {place.phrase}', f'The screen does not show "{text}" {place.phrase}']
        return self.forbid({key: text, **place.keys}, self.rng.choice(wordings).strip())
