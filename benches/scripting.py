"""What a call from Python costs beyond the same step in a plan."""

import itertools
import json
import os
import statistics
import sys
from typing import Any

from harness import HD, PROJECT, Rig, require, row, screenshot, test

ROUNDS = 300
# Before its first stimulus, a script's check is about the present and not about the same frames as a plan's.
STIMULUS = ("{ set = { VehicleSpeed = 1 } }", {"set": {"VehicleSpeed": 1}})
STEPS: dict[str, tuple[str, dict[str, Any]]] = {
    "a check of a text": ("{ expect = { text = 'Page 2' } }", {"expect": {"text": "Page 2"}}),
    "a signal": ("{ set = { VehicleSpeed = 5 } }", {"set": {"VehicleSpeed": 5}}),
}


def milliseconds_a_step(rig: Rig) -> float:
    """From the start of one step to that of the next, by the bench's own log, in stretches of 20."""
    run = max((rig.folder / "state/runs").iterdir())
    require(json.loads((run / "result.json").read_text())["verdict"] == "passed", "a step did not pass")
    events = map(json.loads, (run / "events.jsonl").read_text().splitlines())
    starts = [event["ms"] for event in events if event["event"] == "step_started"][::20]
    return float(statistics.median(later - earlier for earlier, later in itertools.pairwise(starts)) / 20)


def measure(rig: Rig) -> None:
    sys.path.insert(0, str(PROJECT / "python"))
    from benchpilot import Bench

    os.environ["BENCHPILOT"] = str(rig.binary)
    rig.write("screen.png", screenshot("widget-factory-1", HD))
    bus = f"name = 'body'\ninterface = 'sim'\ndbc = ['{PROJECT}/config/demo/cockpit.dbc']\nwritable = ['Vehicle_*']"
    rig.write("bench.toml", f"display = {{ kind = 'image', path = 'screen.png' }}\n[[can]]\n{bus}")
    for name, (written, step) in STEPS.items():
        plan = rig.write("plan.toml", test("a", f"{STIMULUS[0]}," + f"{written}," * ROUNDS))
        rig.call("run", plan, "--bench", "bench.toml")
        in_plan = milliseconds_a_step(rig)
        with Bench.open(rig.folder / "bench.toml") as bench:
            bench.step(STIMULUS[1])
            for _ in range(ROUNDS):
                bench.step(step)
        more = milliseconds_a_step(rig) - in_plan
        row(f"From Python, {name}", f"{more:.2f} ms more than a plan's {in_plan:.2f} ms, target 5", more < 5)
