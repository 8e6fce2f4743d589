"""All the screens to learn from, as arrays."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy

from .panels import ENABLED, Control, Screen
from .patches import COLORS, FACTS

MAX_CONTROLS = 26


class Examples(NamedTuple):
    # For each control. The first stands for none.
    facts: Any
    colors: Any
    true_kinds: Any
    conditions: Any
    themes: Any
    # For each screen.
    controls: Any
    toolkits: Any

    @staticmethod
    def of(screens: Iterable[Screen]) -> "Examples":
        rows, themes = [Control([0] * FACTS, numpy.zeros((COLORS, 3), numpy.uint8), 0, ENABLED)], [""]
        numbers: dict[int, int] = {}
        controls, toolkits = [], []
        for screen in screens:
            kept = screen.controls[-MAX_CONTROLS:]
            # The stops of a tour share most of their controls.
            for new in (own for own in kept if id(own) not in numbers):
                numbers[id(new)] = len(rows)
                rows.append(new)
                themes.append(screen.theme)
            controls.append([numbers[id(own)] for own in kept] + [0] * (MAX_CONTROLS - len(kept)))
            toolkits.append(screen.toolkit)
        columns = zip(*((own.facts, own.colors, own.true_kind, own.condition) for own in rows))
        theme_numbers = numpy.unique(themes, return_inverse=True)[1]
        return Examples(*map(numpy.array, (*columns, theme_numbers, controls, toolkits)))
