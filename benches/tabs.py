"""Switching between two tabs of a real application over VNC, with a check after each tap."""

import itertools
import json
import statistics

from harness import Rig, require, target, test
from sentences.applications import APPLICATIONS
from sentences.desktop import opened

ROUNDS = 12
# Of GTK's widget factory: each tab, and a text that only its page has.
PAGES = {"Page 2": "Expander", "Page 1": "Groove"}
GOALS = ", ".join(f"{{ goal = 'Tap \"{tab}\"', until = {{ text = '{text}' }} }}" for tab, text in PAGES.items())


def milliseconds_a_step(rig: Rig) -> float:
    """From one tap to the next, by the bench's own log."""
    events = map(json.loads, (rig.folder / "out/events.jsonl").read_text().splitlines())
    taps = [event["at_ms"] for event in events if event.get("kind") == "did"]
    require(len(taps) == ROUNDS * len(PAGES), "a tap is missing")
    return float(statistics.median(later - earlier for earlier, later in itertools.pairwise(taps)))


def measure(rig: Rig) -> None:
    with opened(APPLICATIONS["widget-factory"], rig.folder / "desktop.log") as desktop:
        display = f"display = {{ kind = 'vnc', address = '127.0.0.1:{desktop.port}' }}"
        rig.write("bench.toml", f"input.kind = 'vnc'\n{display}")
        rig.run(test("record", f"{{ expect = {{ text = 'Groove', timeout = '60s' }} }}, {GOALS}"))
        rig.run(test("replay", ", ".join([GOALS] * ROUNDS)), "--cache", "replay", "--strict")
    taken = milliseconds_a_step(rig)
    target("A tap on a tab and its check, on a real application", f"{taken:.0f} ms, target 60", taken <= 60)
