"""One value is wrong in some part of it."""

from collections.abc import Callable
from dataclasses import dataclass

from ..area import Content
from ..binary import Table
from ..shapes import Run
from ..words import UNITS
from .card import Card, Case, Place
from .forms import LAYOUTS, Form

OTHER_UNITS = [("°C", "°F"), ("bar", "psi"), ("km/h", "mph"), ("km", "km/h"), ("kW", "kWh"), ("V", "A"), ("A", "Ah")]
OTHER_UNITS += [("L", "L/min"), ("m", "m/s"), ("m²", "m³"), ("kg", "lb"), ("N", "Nm"), ("V", "VA")]
OTHER_PREFIXES = [("mW", "MW"), ("mV", "MV"), ("mPa", "MPa"), ("mJ", "MJ"), ("mHz", "MHz"), ("kW", "MW"), ("A", "mA")]
OTHER_PREFIXES += [("W", "kW"), ("bar", "mbar"), ("mm", "cm"), ("ms", "µs"), ("Hz", "kHz"), ("g", "kg"), ("m", "mm")]
LARGE_LAYOUTS = ("tiles", "captions")


@dataclass(frozen=True)
class Value:
    number: str
    unit: str

    def __str__(self) -> str:
        return f"{self.number} {self.unit}"


def random_number(card: Card) -> str:
    whole = card.words.number()
    return f"{whole}.{card.rng.randint(1, 9)}" if whole < 100 and card.rng.random() < 0.4 else str(whole)


def expect_value(card: Card, value: Value, place: Place, may_be_part: bool = True) -> list[Table]:
    """`may_be_part` allows `contains`, which a plain reading lets match the words "20 min" of "1 h 20 min"."""
    number = float(value.number) if "." in value.number else int(value.number)
    checks: list[object] = [
        {"text": str(value), **place.keys},
        {"number": number, "unit": value.unit, **place.keys},
        place.sentence(card.rng.choice([str(value), f'"{value}"']), card.rng),
    ]
    if may_be_part:
        checks.append({"contains": str(value), **place.keys})
    return [{"expect": card.rng.choice(checks)}]


def in_form(
    card: Card,
    healthy: Content,
    defect: Content,
    steps: Callable[[Place], list[Table]],
    layouts: tuple[str, ...] = LAYOUTS,
) -> Case:
    form = Form(card, layouts)
    index = card.rng.randrange(form.count)
    others = [f"{random_number(card)} {card.rng.choice(UNITS)}" for _ in range(form.count - 1)]
    place = Place() if card.rng.random() < 0.2 else form.place(index)
    good, bad = (form.draw([*others[:index], value, *others[index:]]) for value in (healthy, defect))
    return Case(steps(place), good, bad)


def either_way(card: Card, one: Value, other: Value) -> Case:
    """One of the two is expected, and the defect shows the other."""
    rng = card.rng
    right, wrong = rng.sample([one, other], 2)
    minus = rng.choice("-−")
    space = "" if right.unit in ("%", "°C", "°F", "V", "A") and rng.random() < 0.4 else " "
    has_small_unit = rng.random() < 0.25

    def shown(value: Value) -> Content:
        return Run(value.number.replace("-", minus)), Run(space + value.unit, 0.7 if has_small_unit else 1)

    layouts = LARGE_LAYOUTS if has_small_unit else LAYOUTS
    return in_form(card, shown(right), shown(wrong), lambda place: expect_value(card, right, place), layouts)


def other_digit(card: Card) -> Case:
    rng, unit = card.rng, card.rng.choice(UNITS)
    if rng.random() < 0.15:
        return either_way(card, *(Value(str(card.words.take([0, 3, 6, 7, 8, 9])), unit) for _ in range(2)))
    number = random_number(card)
    at = rng.choice([index for index, letter in enumerate(number) if letter != "."])
    other = number[:at] + rng.choice([digit for digit in "123456789" if digit != number[at]]) + number[at + 1 :]
    if "." not in number[:at]:
        card.words.claim(int(float(other)))
    return either_way(card, Value(number, unit), Value(other, unit))


def extra_digit(card: Card) -> Case:
    number, unit = card.words.take(range(12, 99)), card.rng.choice(UNITS)
    longer = card.words.claim(card.rng.choice([100 + number, number * 10, number * 10 + 1, number * 10 + number % 10]))
    return either_way(card, Value(str(number), unit), Value(str(longer), unit))


def sign(card: Card) -> Case:
    number, unit = random_number(card), card.rng.choice(["°C", "°F", "A", "V", "kW", "mm", "Nm", "%", "dB"])
    return either_way(card, Value(number, unit), Value(f"-{number}", unit))


def decimal_point(card: Card) -> Case:
    whole, tenth, unit = card.words.take(range(12, 99)), card.rng.randint(1, 9), card.rng.choice(UNITS)
    others = [str(card.words.claim(whole * 10 + tenth)), f"{whole // 10}.{whole % 10}{tenth}", str(whole)]
    return either_way(card, Value(f"{whole}.{tenth}", unit), Value(card.rng.choice(others), unit))


def other_unit(card: Card) -> Case:
    number = random_number(card)
    return either_way(card, *(Value(number, unit) for unit in card.rng.choice(OTHER_UNITS)))


def unit_prefix(card: Card) -> Case:
    number = random_number(card)
    return either_way(card, *(Value(number, unit) for unit in card.rng.choice(OTHER_PREFIXES)))


def part_or_whole(card: Card, part: Value, whole: str) -> Case:
    if card.rng.random() < 0.3:
        return in_form(card, whole, str(part), lambda place: card.expect_text(whole, place))
    return in_form(card, str(part), whole, lambda place: expect_value(card, part, place, may_be_part=False))


def comparator(card: Card) -> Case:
    value = Value(random_number(card), card.rng.choice(UNITS))
    return part_or_whole(card, value, f"{card.rng.choice('<><>≤≥')}{card.rng.choice(['', ' '])}{value}")


def compound_value(card: Card) -> Case:
    large, small, most = card.rng.choice([("h", "min", 60), ("min", "s", 60), ("d", "h", 24), ("lb", "oz", 16)])
    first, last = card.rng.randint(1, 9), card.words.take(range(12, most))
    if card.rng.random() < 0.25:
        return part_or_whole(card, Value(str(card.words.claim(first)), large), f"{first} {large} {last} {small}")
    return part_or_whole(card, Value(str(last), small), f"{first} {large} {last} {small}")


def small_decimal(card: Card) -> Case:
    rng = card.rng
    whole, unit = card.words.take(range(12, 99)), rng.choice(["°C", "°F", "V", "bar", "kg"])
    tenth, other = rng.sample(range(1, 10), 2)
    scale, is_raised = rng.uniform(0.55, 0.68), rng.random() < 0.5
    # On the baseline it takes a point to make a small digit a decimal beyond doubt.
    point = "" if is_raised and rng.random() < 0.5 else "."

    def shown(digit: int) -> Content:
        return Run(str(whole)), Run(f"{point}{digit}", scale, 0.72 * (1 - scale) * is_raised), Run(f" {unit}")

    run_together = card.words.claim(whole * 10 + tenth)
    choices: list[tuple[str, Content, Content]] = [
        (str(whole), f"{whole} {unit}", shown(tenth)),
        (str(run_together), f"{run_together} {unit}", shown(tenth)),
        (f"{whole}.{tenth}", shown(tenth), rng.choice([shown(other), f"{run_together} {unit}"])),
    ]
    number, healthy, defect = rng.choice(choices)

    def steps(place: Place) -> list[Table]:
        if place.keys and rng.random() < 0.5:
            return [{"expect": {"number": float(number) if "." in number else int(number), **place.keys}}]
        return expect_value(card, Value(number, unit), place)

    return in_form(card, healthy, defect, steps, LARGE_LAYOUTS)


def exponent(card: Card) -> Case:
    power, unit = card.rng.choice([2, 3]), card.rng.choice(["Pa", "lx", "ppm", "cd", "Bq", "cP", "Gy"])
    value = Value(str(100 + power), unit)
    card.words.claim(value)
    defect = f"10{'²³'[power - 2]} {unit}"
    return in_form(card, str(value), defect, lambda place: expect_value(card, value, place), LARGE_LAYOUTS)


KINDS = {
    "other-digit": other_digit,
    "extra-digit": extra_digit,
    "sign": sign,
    "decimal-point": decimal_point,
    "other-unit": other_unit,
    "unit-prefix": unit_prefix,
    "comparator": comparator,
    "compound-value": compound_value,
    "small-decimal": small_decimal,
    "exponent": exponent,
}
