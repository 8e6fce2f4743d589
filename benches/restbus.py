"""200 cyclic messages on vcan0 while OCR takes every core, as `candump` hears them. Usage: restbus.py BENCHPILOT"""

import itertools
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import can
from can.broadcastmanager import ThreadBasedCyclicSendTask

from device import Device, scrolled
from harness import HD, PATIENCE_S, Rig, require, row, screenshot, test

CYCLES_MS = {0x100 + index: [10, 20, 50, 100][index % 4] for index in range(200)}
SCREENS = 10


def database() -> str:
    signals = ' SG_ Count : 0|8@1+ (1,0) [0|255] "" Dut\n SG_ Value : 8|16@1+ (0.1,0) [0|6000] "" Dut\n'
    messages = "".join(f"BO_ {number} M{number}: 8 Gateway\n{signals}\n" for number in CYCLES_MS)
    return f'VERSION ""\n\nNS_ :\n\nBS_:\n\nBU_: Gateway Dut\n\n{messages}'


def count_on(message: can.Message) -> None:
    message.data[0] = (message.data[0] + 1) % 256


def send_by_python_can(in_kernel: bool) -> None:
    bus, lock = can.Bus("vcan0", "socketcan"), threading.Lock()
    for number, cycle in CYCLES_MS.items():
        frames = [
            can.Message(arbitration_id=number, is_extended_id=False, data=[count, *bytes(7)]) for count in range(256)
        ]
        if in_kernel:
            bus.send_periodic(frames, cycle / 1000)
        else:
            ThreadBasedCyclicSendTask(bus, lock, frames[0], cycle / 1000, modifier_callback=count_on)
    time.sleep(PATIENCE_S)


@contextmanager
def heard(rig: Rig, sender: str) -> Iterator[None]:
    with open(rig.folder / "heard.log", "w") as log:
        candump = subprocess.Popen(["candump", "-L", "-r", "8000000", "vcan0"], stdout=log)
    try:
        yield
    finally:
        candump.terminate()
        candump.wait(10)
    frames: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for stamp, _, frame in map(str.split, (rig.folder / "heard.log").read_text().splitlines()[:-1]):
        frames[int(frame[:3], 16)].append((1000 * float(stamp.strip("()")), int(frame[4:6], 16)))
    require(frames.keys() == CYCLES_MS.keys(), "a message never came")
    pairs = [(CYCLES_MS[number], *pair) for number, own in frames.items() for pair in itertools.pairwise(own)]
    jitter = sorted(abs(after[0] - before[0] - cycle) for cycle, before, after in pairs)
    skipped = sum((after[1] - before[1]) % 256 != 1 for _, before, after in pairs)
    lost = sum(
        max(0, round((own[-1][0] - own[0][0]) / CYCLES_MS[number]) + 1 - len(own)) for number, own in frames.items()
    )
    usual, rare = statistics.median(jitter), jitter[len(jitter) * 99 // 100]
    spread = f"{usual:.2f} ms median, {rare:.2f} at 99%, {jitter[-1]:.1f} at most"
    is_met = lost + skipped == 0 if sender == "benchpilot" else None
    row(
        f"Rest-bus by {sender}",
        f"{len(pairs):,} frames, {lost} lost, {skipped} counts skipped; jitter {spread}",
        is_met,
    )


def measure(rig: Rig) -> None:
    screen, offsets = screenshot("widget-factory-1", HD), itertools.count(1)
    device = Device(screen, lambda _x, _y: [scrolled(screen, 9 * next(offsets))])
    rig.write("rest.dbc", database())
    table = "[[can]]\nname = 'body'\ninterface = 'vcan0'\ndbc = ['rest.dbc']\nsimulate = ['Gateway']\n"
    table += "".join(
        f"messages.M{number} = {{ cycle = '{cycle}ms', counter = 'Count' }}\n" for number, cycle in CYCLES_MS.items()
    )
    steps = "{ tap = [5, 5] }, { expect = { changed = true } }, { expect = { contains = 'Page' } }"
    plan = test("read", f"{{ repeat = {SCREENS}, steps = [{steps}] }}")
    rig.write("bench.toml", device.bench(table))
    with heard(rig, "benchpilot"):
        rig.run(plan)
    rig.write("bench.toml", device.bench())
    for sender, in_kernel in [("python-can, in threads", False), ("python-can, by the kernel", True)]:
        process = multiprocessing.get_context("spawn").Process(target=send_by_python_can, args=[in_kernel], daemon=True)
        process.start()
        time.sleep(5)
        with heard(rig, sender):
            rig.run(plan)
        process.kill()
        process.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Rig(Path(sys.argv[1]), Path(folder)))
