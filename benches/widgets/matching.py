"""Pairs each true widget with at most one reported widget."""

import math
from collections.abc import Sequence

from .truth import TOGGLES, Widget

# Kinds that only their surroundings tell apart. Taking one for another costs nothing.
FAMILIES = (TOGGLES, ("tab", "item", "button"))


def plain(label: str | None) -> str:
    return "".join((label or "").split()).casefold().removesuffix(":")


def akin(truth: Widget, answer: Widget) -> bool:
    return truth.kind == answer.kind or any(truth.kind in kinds and answer.kind in kinds for kinds in FAMILIES)


def _centre(widget: Widget) -> tuple[float, float]:
    x, y, width, height = widget.box
    return x + width / 2, y + height / 2


def _rank(truth: Widget, answer: Widget) -> tuple[float, ...] | None:
    """Lower is better. It never looks at whether the answer is right."""
    if (truth.kind == "icon") != (answer.kind == "icon") or answer.kind == "dialog":
        return None
    (left, top, width, height), (x, y) = truth.box, _centre(answer)
    inside = left <= x <= left + width and top <= y <= top + height
    # An icon's label is the thing judged, so only its place may match it.
    named = truth.kind != "icon" and plain(truth.label) == plain(answer.label)
    if not named and not inside:
        return None
    distance = math.dist(truth.box, answer.box)
    return not akin(truth, answer), not named, not inside, truth.kind != answer.kind, distance


def pair_up(truths: Sequence[Widget], answers: Sequence[Widget]) -> dict[int, int]:
    """From the index of a truth to that of its answer."""
    candidates = [
        (rank, at, other)
        for at, truth in enumerate(truths)
        for other, answer in enumerate(answers)
        if (rank := _rank(truth, answer))
    ]
    pairs: dict[int, int] = {}
    for _, at, other in sorted(candidates):
        if at not in pairs and other not in pairs.values():
            pairs[at] = other
    return pairs
