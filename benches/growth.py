"""Each job at its usual size and at ten times that. Neither time nor memory may grow faster than the job."""

import itertools
import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from PIL import Image
from playwright.sync_api import sync_playwright

from device import Device, scrolled
from harness import HD, Outcome, Rig, median_ms, megabytes, require, row, screenshot, target, test

# What was done, its seconds, and the peak of memory where that is ours.
Costs = Iterator[tuple[str, float, float | None]]
IMAGE_BENCH = "display = { kind = 'image', path = 'screen.png' }\ntiming.rest = '20ms'\n"
IS_RED = "{ expect = { color = 'red', region = [0, 0, 9, 9] } }"
REBUILDING = "making the history anew, with 20 tests each"
# For the noise of the clock.
SLACK = 1.15


def quickest(rig: Rig, *arguments: str) -> Outcome:
    """Of five calls, since a short one is at the mercy of the machine's other work."""
    return min((rig.call(*arguments) for _ in range(5)), key=lambda outcome: outcome.seconds)


def tests(rig: Rig, count: int) -> Costs:
    rig.write("bench.toml", IMAGE_BENCH)
    steps = ", ".join(
        ["{ expect = 'The screen shows \"Home\"' }", "{ expect = { text = '21 °C', below = 'Cabin' } }"] * 5
    )
    rig.write("long.toml", "".join(test(f"T{index}", steps) for index in range(count)))
    checked = quickest(rig, "check", "long.toml", "--bench", "bench.toml")
    yield "checking them, with 10 steps each", checked.seconds, checked.megabytes
    ran = rig.run("".join(test(f"T{index}", IS_RED) for index in range(count)))
    yield "running them, in CPU time", ran.cpu_seconds, ran.megabytes


def signals(rig: Rig, count: int) -> Costs:
    messages, notes = "", ""
    for number in range(count // 10):
        messages += f"BO_ {number} M{number}: 8 Gateway\n"
        for index in range(10):
            messages += f' SG_ S{number}_{index} : {6 * index}|6@1+ (0.5,0) [0|31] "km" Dut\n'
            notes += (
                f'CM_ SG_ {number} S{number}_{index} "A signal";\nVAL_ {number} S{number}_{index} 0 "Off" 1 "On" ;\n'
            )
    rig.write("large.dbc", f'VERSION ""\n\nNS_ :\n\nBS_:\n\nBU_: Gateway Dut\n\n{messages}\n{notes}')
    rig.write(
        "bench.toml",
        IMAGE_BENCH + "[[can]]\nname = 'body'\ninterface = 'vcan0'\ndbc = ['large.dbc']\nwritable = ['*']\n",
    )
    steps = "{{ set = {{ S{0}_1 = 'On' }} }}, {{ expect = 'Signal S{0}_2 is 3' }}"
    rig.write("plan.toml", "".join(test(f"T{number}", steps.format(number)) for number in range(count // 10)))
    checked = quickest(rig, "check", "plan.toml", "--bench", "bench.toml")
    yield "checking a plan that uses every message", checked.seconds, checked.megabytes
    log = rig.write(
        "can.log", "".join(f"(1.0) can0 {turn % (count // 10):03X}#0102030405060708\n" for turn in range(5 * count))
    )
    decoded = quickest(rig, "can", "decode", "--dbc", "large.dbc", log)
    yield "decoding 50 frames of each message", decoded.seconds, decoded.megabytes


def runs(rig: Rig, count: int) -> Costs:
    rig.write("bench.toml", IMAGE_BENCH)
    measured = [{"name": "lamp", "quantity": "latency", "value": 80.0, "uncertainty": 33.0, "unit": "ms"}]
    results = [
        {"id": f"T{index}", "name": "A test", "verdict": "passed", "measurements": measured} for index in range(20)
    ]
    for number in range(count):
        queued = (datetime.now(UTC) - timedelta(minutes=number)).isoformat()
        record = {
            "format": 1,
            "id": f"r{number}",
            "source": "api",
            "priority": 0,
            "state": "finished",
            "queued": queued,
            "duration_ms": 1000,
        }
        rig.write(f"state/runs/r{number}/run.json", json.dumps(record))
        rig.write(f"state/runs/r{number}/result.json", json.dumps({"format": 1, "tests": results}))
    for start in [REBUILDING, "starting the service"]:
        began = time.perf_counter()
        with rig.serve() as service:
            yield start, time.perf_counter() - began, megabytes(service.pid, "VmHWM")
    with rig.serve() as service:
        require(len(service.ask(f"/api/runs?offset={count - 1}")) == 1, "the history lacks runs")
        require(len(service.ask("/api/history/tests")) == len(results), "the history lacks tests")
        routes = ["/api/runs", "/api/history/tests", "/api/history/trends"]
        page = median_ms(lambda: [service.ask(route) for route in routes], 3)
        yield "the page's runs, tests and trends", page / 1000, megabytes(service.pid, "VmHWM")


def steps(rig: Rig, count: int) -> Costs:
    screen, offsets = screenshot("qt-automotive", HD), itertools.count(1)
    rig.write(
        "bench.toml", Device(screen, lambda _x, _y: [scrolled(screen, 7 * next(offsets))]).bench("timing.rest = '20ms'")
    )
    ran = rig.run(test("long", ", ".join(["{ tap = [5, 5] }, { expect = { changed = true } }"] * (count // 2))))
    yield "running them, each with a picture, in CPU time", ran.cpu_seconds, ran.megabytes
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        began = time.perf_counter()
        page.goto((rig.folder / "out/report.html").as_uri(), wait_until="domcontentloaded", timeout=300_000)
        page.screenshot(timeout=300_000)
        seconds = time.perf_counter() - began
        require(page.locator("section.step").count() == count, "the report lacks steps")
    yield "opening their report in Chromium", seconds, None


def measure(rig: Rig) -> None:
    jobs: list[tuple[Callable[[Rig, int], Costs], int]] = [(tests, 500), (signals, 2000), (runs, 1000), (steps, 200)]
    for job, usual in jobs:
        if job.__name__ not in os.environ.get("JOBS", job.__name__):
            continue
        costs = []
        for count in [usual, 10 * usual]:
            own = Rig(rig.binary, rig.folder / f"{job.__name__}-{count}")
            own.write("screen.png", Image.new("RGB", (64, 64), "red"))
            costs.append(list(job(own, count)))
        print(f"{usual:,} and {10 * usual:,} {job.__name__}")
        for (work, short, small), (_, long, large) in zip(*costs):
            memory = f"; {small:.0f} and {large:.0f} MB" if small and large else ""
            is_met = long <= 10 * SLACK * short and (large or 0) <= 10 * (small or 0)
            result = f"{short:.2f} and {long:.2f} s, {long / short:.1f} times{memory}"
            if work == REBUILDING:
                target("The history at ten times the size", f"{result}; target 10", long <= 10 * short)
            else:
                row(f"  {work}", result, is_met)
