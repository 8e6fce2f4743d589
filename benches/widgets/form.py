"""A random form, in no toolkit's terms. It only asks: the truth is what the toolkit then reports."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from . import words

FEWEST, MOST = 25, 35
COLUMNS = 3
DISABLED_SHARE = 0.22


@dataclass(frozen=True)
class Control:
    kind: str
    label: str
    active: bool = False
    enabled: bool = True
    text: str = ""
    number: int = 0  # A spin box's value, or a percentage.
    choices: Sequence[str] = field(default_factory=list)


@dataclass(frozen=True)
class Group:
    layout: str  # toggles, list, rows (a label for each control) or upright (vertical sliders side by side)
    title: str
    controls: Sequence[Control]


@dataclass(frozen=True)
class Form:
    tabs: Sequence[Control]
    columns: Sequence[Sequence[Group]]
    buttons: Sequence[Control]
    framed: bool
    labels_above: bool
    switches_trail: bool
    colon: str


class _Maker:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.used: set[str] = set()

    def label(self, pool: Collection[str]) -> str:
        label = self.dice.choice([word for word in pool if word not in self.used])
        self.used.add(label)
        return label

    def control(self, kind: str) -> Control:
        dice = self.dice
        if kind in words.VALUES:
            label = self.label(words.VALUES[kind])
            choices = words.VALUES[kind][label]
            return Control(kind, label, text=dice.choice(choices), choices=choices)
        label = self.label(words.LABELS[kind])
        if kind in ("checkbox", "switch", "button"):
            return Control(kind, label, dice.random() < 0.5, dice.random() > DISABLED_SHARE)
        number = dice.randint(0, 250 if kind == "spinbox" else 100)
        return Control("slider" if kind == "upright" else kind, label, number=number)

    def one_of(self, kind: str, pool: Sequence[str], count: int) -> list[Control]:
        chosen = self.dice.randrange(count) if count else None
        return [
            Control(kind, self.label(pool), at == chosen, kind != "radio" or self.dice.random() > DISABLED_SHARE)
            for at in range(count)
        ]

    def group(self, layout: str, controls: Sequence[Control]) -> Group:
        return Group(layout, self.label(words.LABELS["title"]), controls)


def _counts(dice: random.Random, lacking: Collection[str]) -> dict[str, int]:
    limits = {"checkbox": (3, 5), "radio": (3, 4), "switch": (3, 4), "button": (3, 5), "tab": (3, 4), "item": (3, 5)}
    limits |= dict.fromkeys(("dropdown", "field", "spinbox", "slider", "upright", "progress"), (1, 2))
    fewest = min(FEWEST, sum(most for kind, (_, most) in limits.items() if kind not in lacking))
    while True:
        counts = {kind: 0 if kind in lacking else dice.randint(*limit) for kind, limit in limits.items()}
        if fewest <= sum(counts.values()) <= MOST:
            return counts


def _spread(groups: Sequence[Group], labels_above: bool) -> list[list[Group]]:
    """Tallest first, each into the shortest column."""

    def height(group: Group) -> float:
        if group.layout == "upright":
            return 4.5
        return 1.2 + len(group.controls) * (1.6 if group.layout == "rows" and labels_above else 1)

    columns: list[list[Group]] = [[] for _ in range(COLUMNS)]
    for group in sorted(groups, key=height, reverse=True):
        min(columns, key=lambda column: sum(map(height, column))).append(group)
    return columns


def random_form(dice: random.Random, lacking: Collection[str] = ()) -> Form:
    """`lacking` names kinds that the toolkit does not have: an imitation would not be its drawing."""
    maker, counts = _Maker(dice), _counts(dice, lacking)

    def some(*kinds: str) -> list[Control]:
        controls = [maker.control(kind) for kind in kinds for _ in range(counts[kind])]
        return dice.sample(controls, len(controls))

    groups = [
        maker.group("toggles", some("checkbox")),
        maker.group("toggles", some("switch")),
        maker.group("toggles", maker.one_of("radio", dice.choice(words.RADIOS), counts["radio"])),
        maker.group("list", maker.one_of("item", dice.choice(words.ITEMS), counts["item"])),
        maker.group("rows", some("dropdown", "field", "spinbox")),
        maker.group("rows", some("slider", "progress")),
        maker.group("upright", some("upright")),
    ]
    labels_above = dice.random() < 0.3
    columns = _spread([group for group in groups if group.controls], labels_above)
    return Form(
        tabs=maker.one_of("tab", words.LABELS["tab"], counts["tab"]),
        columns=[dice.sample(column, len(column)) for column in dice.sample(columns, COLUMNS)],
        buttons=some("button"),
        framed=dice.random() < 0.5,
        labels_above=labels_above,
        switches_trail=dice.random() < 0.5,
        colon=dice.choice(["", ":"]),
    )
