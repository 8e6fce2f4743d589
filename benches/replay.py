"""Our own time in a replay, as the device sees it: from its answer to one tap until the next tap begins."""

import statistics

from device import Device, pixels
from harness import HD, Rig, require, row, screenshot, target, test

# Each tab's right edge, its page, and a text of that page.
PAGES = [(620, "widget-factory-1", "Groove"), (742, "widget-factory-2", "Expander")]
USUAL_REST = "100ms"


def measure(rig: Rig) -> None:
    frames = [(edge, pixels(screenshot(name, HD))) for edge, name, _ in PAGES]
    goals = [f"{{ goal = 'Tap \"Page {tab}\"', until = {{ text = '{PAGES[tab - 1][2]}' }} }}" for tab in [2, 1]]
    for rest in [USUAL_REST, "20ms"]:
        device = Device(screenshot(PAGES[0][1], HD), lambda x, _: [next(frame for edge, frame in frames if x < edge)])
        rig.write("bench.toml", device.bench(f"timing.rest = '{rest}'"))
        rig.run(test("record", ", ".join(goals)))
        device.pressed.clear()
        device.answered.clear()
        rig.run(test("replay", ", ".join(goals * 25)), "--cache", "replay", "--strict")
        require(len(device.pressed) == 50, "a tap is missing")
        own = [1000 * (tap - answer) for answer, tap in zip(device.answered, device.pressed[1:])]
        median = statistics.median(own)
        work, result = f"A replayed step, with rest = {rest}", f"{median:.0f} ms; {max(own):.0f} ms for a new screen"
        if rest == USUAL_REST:
            target(work, f"{result}; target 40", median <= 40)
        else:
            row(work, result)
