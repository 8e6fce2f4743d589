"""Prints the scores."""

import json
from collections import Counter
from collections.abc import Sequence

from .judge import CATEGORIES, OUTCOMES, UNKNOWN, WRONG, Fact
from .score import Score
from .truth import Widget


def _describe(widget: Widget) -> str:
    return f"{widget.kind} {json.dumps(widget.label)} {[round(side) for side in widget.box]}"


def print_misses(scores: Sequence[Score]) -> None:
    for outcome in (WRONG, UNKNOWN):
        for score in scores:
            for fact in (fact for fact in score.facts if fact.outcome == outcome):
                answer = f"{json.dumps(fact.said)} from {_describe(fact.answer)}" if fact.answer else "missing"
                truth = f"{CATEGORIES[fact.category][0]} is {json.dumps(fact.expected)}"
                print(f"{outcome:7} {score.name}.png {_describe(fact.truth)}: {truth}, answer {answer}")
    for score in scores:
        for extra in score.extras:
            print(f"extra   {score.name}.png {_describe(extra)}")


def _print_heading(title: str) -> None:
    print(f"\n{title:24}{'facts':>6}" + "".join(f"{outcome:>15}" for outcome in OUTCOMES))


def _print_row(title: str, facts: Sequence[Fact]) -> None:
    if facts:
        counts = Counter(fact.outcome for fact in facts)
        cells = (f"{counts[outcome]:8} {counts[outcome] / len(facts):6.1%}" for outcome in OUTCOMES)
        print(f"{title:24}{len(facts):6}{''.join(cells)}")


def _part(fact: Fact) -> str:
    # Most widgets are enabled, so always saying so would score well in the sum.
    if fact.category == "enabled/disabled":
        return "enabled" if fact.expected else "disabled"
    if fact.category == "focus":
        return "focused" if fact.expected else "not focused"
    return fact.truth.kind


def print_totals(scores: Sequence[Score]) -> None:
    facts = [fact for score in scores for fact in score.facts]
    _print_heading("Category")
    for category in CATEGORIES:
        within = [fact for fact in facts if fact.category == category]
        _print_row(category, within)
        if len(CATEGORIES[category][1]) > 1:
            for part in sorted(set(map(_part, within))):
                _print_row(f"  {part}", [fact for fact in within if _part(fact) == part])
    _print_row("all", facts)
    _print_heading("Look")
    for look in sorted({score.look for score in scores}):
        _print_row(look, [fact for score in scores if score.look == look for fact in score.facts])
    extras = sum(len(score.extras) for score in scores)
    print(f"\nPictures: {len(scores)}. Reported widgets that match no true one (not scored): {extras}.")
