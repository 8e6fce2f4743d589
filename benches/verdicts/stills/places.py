"""The expected value is on the screen, but belongs to another label."""

from collections.abc import Sequence

from ..area import CENTRE, RIGHT
from ..binary import Table
from ..shapes import Shape
from ..words import UNITS
from .card import WIDTH, Card, Case, Place, beside
from .forms import Form
from .values import Value, expect_value, random_number


def fill(card: Card, count: int, index: int, place: Place) -> tuple[list[str], list[Table]]:
    """Values of one sort, and the check that the one at `index` is in `place`."""
    if card.rng.random() < 0.25:
        states = [card.words.state() for _ in range(count)]
        return states, card.expect_text(states[index], place)
    unit = card.rng.choice(UNITS)
    values = [Value(random_number(card), unit) for _ in range(count)]
    return [str(value) for value in values], expect_value(card, values[index], place)


def swapped(values: Sequence[str], one: int, other: int) -> list[str]:
    result = list(values)
    result[one], result[other] = values[other], values[one]
    return result


def swap_in(card: Card, form: Form) -> Case:
    index, other = card.rng.sample(range(form.count), 2)
    values, steps = fill(card, form.count, index, form.place(index))
    return Case(steps, form.draw(values), form.draw(swapped(values, index, other)))


def swapped_in_form(card: Card) -> Case:
    return swap_in(card, Form(card, ["rows", "stack"]))


def swapped_tiles(card: Card) -> Case:
    return swap_in(card, Form(card, ["tiles", "captions"]))


def swapped_table_rows(card: Card) -> Case:
    return swap_in(card, Form(card, ["table"]))


def swapped_table_columns(card: Card) -> Case:
    area, tags = card.area, card.words.tags(2)
    titles = card.words.take([("Set", "Real"), ("Base", "Top"), ("Mean", "Peak"), ("In", "Out"), ("Left", "Right")])
    row = card.rng.randrange(2)
    # The nearest cell alone: a relation does not reach past another value.
    places = [beside(area.after, tags[row]), card.region(area.rect(5.2, 2.9 + 2 * row, 5.4, 1.8))]
    place = card.rng.choice(places + [beside("below", titles[0])] * (row == 0))
    cells, steps = fill(card, 4, 2 * row, Place(place.keys, place.phrase))

    def draw(cells: Sequence[str]) -> list[Shape]:
        shapes: list[Shape] = [area.rule(0.5, 2.7, WIDTH - 1)]
        shapes += [area.label(0.7, 3.8 + 2 * index, tag) for index, tag in enumerate(tags)]
        for index, text in enumerate([*titles, *cells]):
            shapes.append(area.text(10.2 + 6.1 * (index % 2), 1.8 + 2 * (index // 2), text, RIGHT))
        return shapes

    return Case(steps, draw(cells), draw(swapped(cells, 2 * row, 2 * row + 1)))


def pairs_in_a_row(card: Card) -> Case:
    area, index = card.area, card.rng.randrange(2)
    labels = card.words.take(
        [("Min", "Max"), ("Lo", "Hi"), ("SP", "PV"), ("Fwd", "Rev"), ("Up", "Dn"), ("Ist", "Soll")]
    )
    values, steps = fill(card, 2, index, beside(area.after, labels[index]))

    def draw(values: Sequence[str]) -> list[Shape]:
        shapes: list[Shape] = [area.label(0.5 + 8.4 * at, 3.8, label) for at, label in enumerate(labels)]
        return shapes + [area.text(3.7 + 8.4 * at, 3.8, value) for at, value in enumerate(values)]

    return Case(steps, draw(values), draw(values[::-1]))


def missing_value(card: Card) -> Case:
    """The value has slipped to a neighbour, and left a gap or dashes."""
    form = Form(card)
    index, other = card.rng.sample(range(form.count), 2)
    values, steps = fill(card, form.count, index, form.by_label(index))
    slipped = swapped(values, index, other)
    slipped[index] = card.rng.choice(["", "", "---"])
    return Case(steps, form.draw(values), form.draw(slipped))


def missing_row(card: Card) -> Case:
    """The row is gone, and a neighbour happens to have its value."""
    form = Form(card, ["rows", "table", "table"])
    index, other = card.rng.sample(range(form.count), 2)
    values, steps = fill(card, form.count, index, form.by_label(index))
    rest, labels = swapped(values, index, other), list(form.labels)
    del rest[index], labels[index]
    return Case(steps, form.draw(values), form.draw(rest, labels))


def other_tag(card: Card) -> Case:
    form = Form(card, ["table"])
    index = card.rng.randrange(form.count)
    values, steps = fill(card, form.count, index, form.by_label(index))
    labels, tag = list(form.labels), form.labels[index]
    labels[index] = card.rng.choice([f"{tag}A", f"{tag}0", f"{tag[:-1]}{(int(tag[-1]) + 5) % 10}"])
    return Case(steps, form.draw(values), form.draw(values, labels))


def wrong_branch(card: Card) -> Case:
    """`if` picks the value to expect by a mode, and the defect shows the other mode's."""
    area, rng = card.area, card.rng
    mode, other_mode, label, unit = card.words.state(), card.words.state(), card.words.noun(), rng.choice(UNITS)
    values = [Value(random_number(card), unit) for _ in range(2)]
    then, otherwise = (expect_value(card, value, beside(area.after, label)) for value in values)
    steps = [{"if": {"text": mode, **card.anywhere().keys}, "then": then, "else": otherwise}]
    branch = rng.randrange(2)

    def draw(value: Value) -> list[Shape]:
        title = area.text(WIDTH / 2, 1.8, [mode, other_mode][branch], CENTRE, is_bold=True)
        return [title, area.label(0.8, 5.2, label), area.text(8, 5.2, str(value))]

    return Case(steps, draw(values[branch]), draw(values[1 - branch]))


KINDS = {
    "swapped-in-form": swapped_in_form,
    "swapped-tiles": swapped_tiles,
    "swapped-table-rows": swapped_table_rows,
    "swapped-table-columns": swapped_table_columns,
    "pairs-in-a-row": pairs_in_a_row,
    "missing-value": missing_value,
    "missing-row": missing_row,
    "other-tag": other_tag,
    "wrong-branch": wrong_branch,
    "mirrored-form": swapped_in_form,
}
