"""Switches and segmented buttons."""

from collections.abc import Sequence

from ..area import CENTRE
from ..binary import Table
from ..shapes import Box, Shape
from ..style import LAMP_COLORS, WHITE
from .card import HEIGHT, WIDTH, Card, Case, Place, beside

SEGMENTS = ["Eco", "Sport", "Snow", "Quiet", "Turbo", "Day", "Night", "Slow", "Fast", "Soft", "Firm", "Near", "Far"]
SEGMENTS += ["City", "Tour", "Wet", "Dry", "Warm", "Cool", "Wide", "Spot", "Full", "Half", "Auto"]


def switch_state(card: Card) -> Case:
    area, rng = card.area, card.rng
    labels = [card.words.noun() for _ in range(rng.choice([1, 2, 3]))]
    states, index = [rng.random() < 0.5 for _ in labels], rng.randrange(len(labels))
    x, pitch = rng.choice([8.5, WIDTH - 3.6]), rng.uniform(1.9, 2.4)

    def draw(states: Sequence[bool]) -> list[Shape]:
        shapes: list[Shape] = []
        for row, (label, is_on) in enumerate(zip(labels, states)):
            y = HEIGHT / 2 + (row - (len(labels) - 1) / 2) * pitch
            shapes += [area.text(0.9, y, label), *area.switch(x, y, is_on)]
        return shapes

    right, wrong = ("on", "off") if states[index] else ("off", "on")
    ways: list[Sequence[Table]] = [
        [{"expect": {"switch": labels[index], "state": right}}],
        [{"expect": f"{labels[index]} is {right}"}],
        card.forbid({"switch": labels[index], "state": wrong}, None),
    ]
    return Case(rng.choice(ways), draw(states), draw([is_on != (row == index) for row, is_on in enumerate(states)]))


def segments(card: Card, y: float, labels: Sequence[str], selected: int) -> list[Shape]:
    area = card.area
    shapes: list[Shape] = []
    for index, label in enumerate(labels):
        rect, is_selected = area.rect(0.7 + 5.2 * index, y - 0.85, 5.2, 1.7), index == selected
        shapes.append(
            Box(rect, LAMP_COLORS[area.style.accent]) if is_selected else Box(rect, area.style.theme.line, 0, 1)
        )
        shapes.append(area.text(3.3 + 5.2 * index, y, label, CENTRE, color=WHITE if is_selected else None))
    return shapes


def selected_segment(card: Card) -> Case:
    area, labels = card.area, card.rng.choice([["Cold", "Mild", "Heat"], ["Front", "Both", "Rear"]])
    right, wrong = card.rng.sample(range(3), 2)
    title = area.label(0.8, 2.2, card.words.noun())
    place = card.region(area.rect(0.7 + 5.2 * right, 3.75, 5.2, 1.7))
    steps = [{"expect": {"color": area.style.accent, "share": 0.5, **place.keys}}]
    return Case(steps, [title, *segments(card, 4.6, labels, right)], [title, *segments(card, 4.6, labels, wrong)])


def segment_in_other_group(card: Card) -> Case:
    area, rng = card.area, card.rng
    titles, sought = [card.words.noun() for _ in range(2)], card.words.take(SEGMENTS)
    column, selected = rng.randrange(2), [rng.randrange(2) for _ in titles]

    def draw(group: int) -> list[Shape]:
        shapes: list[Shape] = []
        for row, title in enumerate(titles):
            labels = ["None"]
            labels.insert(column, sought if row == group else "Basic")
            shapes += [area.label(0.8, 1.0 + 3.6 * row, title), *segments(card, 2.6 + 3.6 * row, labels, selected[row])]
        return shapes

    group = rng.randrange(2)
    place = beside("below", titles[group])
    return Case(card.expect_text(sought, Place(place.keys, place.phrase)), draw(group), draw(1 - group))


KINDS = {
    "switch-state": switch_state,
    "mirrored-switch": switch_state,
    "selected-segment": selected_segment,
    "segment-in-other-group": segment_in_other_group,
}
