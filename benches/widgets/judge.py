"""Judges each fact of a true widget: right, unknown or wrong."""

from collections.abc import Iterator
from dataclasses import dataclass

from .matching import akin, plain
from .truth import TAKES_FOCUS, TOGGLES, Widget

PERCENT_POINTS = 5
GAUGE_SHARE = 0.02
RIGHT, UNKNOWN, WRONG = OUTCOMES = ("right", "unknown", "WRONG")
# A category, the field that it judges, and the kinds that count in it.
CATEGORIES = {
    "states": ("state", (*TOGGLES, "tab", "item")),
    "enabled/disabled": ("enabled", (*TOGGLES, "button")),
    "focus": ("focused", TAKES_FOCUS),
    "values": ("value", ("dropdown", "field", "spinbox")),
    "percentages": ("percent", ("slider", "progress")),
    "icons": ("label", ("icon",)),
    "gauges": ("value", ("gauge",)),
}
ACTIVE = {"on": True, "selected": True, "off": False, "unselected": False}


@dataclass(frozen=True)
class Fact:
    category: str
    truth: Widget
    answer: Widget | None
    expected: object
    said: object
    outcome: str


def _near(expected: object, said: object, tolerance: float) -> bool:
    if isinstance(expected, int | float) and isinstance(said, int | float):
        return abs(expected - said) <= tolerance + 1e-9
    return False


def _agrees(category: str, truth: Widget, expected: object, said: object) -> bool:
    if category == "states":
        return ACTIVE[str(expected)] == ACTIVE.get(str(said))
    if category == "values":
        return str(expected).split() == str(said).split()
    if category == "percentages":
        return _near(expected, said, PERCENT_POINTS)
    if category == "gauges":
        return _near(expected, said, GAUGE_SHARE * (truth.full_scale or 0))
    if category == "icons":
        return plain(str(expected)) == plain(str(said))
    return expected is said


def judge(truth: Widget, answer: Widget | None) -> Iterator[Fact]:
    for category, (field, kinds) in CATEGORIES.items():
        if truth.kind not in kinds or (category == "focus" and truth.focused is None):
            continue
        expected, said = getattr(truth, field), getattr(answer, field, None)
        if answer is None or said is None or (category == "icons" and not said):
            outcome = UNKNOWN
        elif not _agrees(category, truth, expected, said):
            outcome = WRONG
        else:
            # A widget of an unrelated kind can mislead, but the true one is still missing.
            outcome = RIGHT if akin(truth, answer) else UNKNOWN
        yield Fact(category, truth, answer, expected, said, outcome)
