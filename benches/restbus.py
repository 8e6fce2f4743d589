"""200 cyclic messages while OCR takes every core.

On vcan0, as `candump` hears them. Without one, each sender uses its own virtual bus and notes the times itself.
"""

import itertools
import multiprocessing
import socket
import statistics
import subprocess
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path

import can
from can.broadcastmanager import ThreadBasedCyclicSendTask

from device import Device, scrolled
from harness import HD, PATIENCE_S, Rig, require, row, screenshot, target, test

CYCLES_MS = {0x500 + index: [10, 20, 50, 100][index % 4] for index in range(200)}
SCREENS = 10
START_S = 5


def database() -> str:
    signals = ' SG_ Count : 0|8@1+ (1,0) [0|255] "" Dut\n SG_ Value : 8|16@1+ (0.1,0) [0|6000] "" Dut\n'
    messages = "".join(f"BO_ {number} M{number}: 8 Gateway\n{signals}\n" for number in CYCLES_MS)
    return f'VERSION ""\n\nNS_ :\n\nBS_:\n\nBU_: Gateway Dut\n\n{messages}'


def has_vcan() -> bool:
    try:
        with socket.socket(socket.AF_CAN, socket.SOCK_RAW, socket.CAN_RAW) as probe:
            probe.bind(("vcan0",))
    except OSError:
        return False
    return True


def send_by_python_can(in_kernel: bool, is_done: Event, log: Path) -> None:
    bus, lock = can.Bus("vcan0", "socketcan" if has_vcan() else "virtual"), threading.Lock()
    sent: list[tuple[float, int, int]] = []

    def count_on(message: can.Message) -> None:
        message.data[0] = (message.data[0] + 1) % 256
        sent.append((time.time(), message.arbitration_id, message.data[0]))

    for number, cycle in CYCLES_MS.items():
        frames = [
            can.Message(arbitration_id=number, is_extended_id=False, data=[count, *bytes(7)]) for count in range(256)
        ]
        if in_kernel:
            bus.send_periodic(frames, cycle / 1000)
        else:
            ThreadBasedCyclicSendTask(bus, lock, frames[0], cycle / 1000, modifier_callback=count_on)
    time.sleep(START_S)
    sent.clear()
    is_done.wait(PATIENCE_S)
    log.write_text("".join(f"({at:.6f}) can {number:03X}#{count:02X}\n" for at, number, count in list(sent)))


@contextmanager
def heard(rig: Rig) -> Iterator[None]:
    if not has_vcan():
        yield
        return
    with open(rig.folder / "heard.log", "w") as log:
        candump = subprocess.Popen(["candump", "-L", "-r", "8000000", "vcan0"], stdout=log)
    try:
        yield
    finally:
        candump.terminate()
        candump.wait(10)


def report(rig: Rig, sender: str, own_log: str) -> float:
    """Returns the jitter that 99% of the frames stay under."""
    lines = (rig.folder / ("heard.log" if has_vcan() else own_log)).read_text().splitlines()
    frames: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for stamp, _, frame, *_ in map(str.split, lines[:-1]):
        if int(frame[:3], 16) in CYCLES_MS:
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
    return rare


def measure(rig: Rig) -> None:
    screen, offsets = screenshot("widget-factory-1", HD), itertools.count(1)
    device = Device(screen, lambda _x, _y: [scrolled(screen, 9 * next(offsets))])
    rig.write("rest.dbc", database())
    interface = "vcan0" if has_vcan() else "sim"
    row("Rest-bus on", interface if has_vcan() else "virtual buses, since there is no vcan0")
    table = f"[[can]]\nname = 'body'\ninterface = '{interface}'\ndbc = ['rest.dbc']\nsimulate = ['Gateway']\n"
    table += "".join(
        f"messages.M{number} = {{ cycle = '{cycle}ms', counter = 'Count' }}\n" for number, cycle in CYCLES_MS.items()
    )
    steps = "{ tap = [5, 5] }, { expect = { changed = true } }, { expect = { contains = 'Page' } }"
    plan = test("read", f"{{ repeat = {SCREENS}, steps = [{steps}] }}")
    rig.write("bench.toml", device.bench(table))
    with heard(rig):
        rig.run(plan)
    ours, theirs = report(rig, "benchpilot", "out/can.log"), []
    rig.write("bench.toml", device.bench())
    processes = multiprocessing.get_context("spawn")
    for in_kernel in sorted({False, has_vcan()}):
        is_done = processes.Event()
        process = processes.Process(
            target=send_by_python_can, args=[in_kernel, is_done, rig.folder / "sent.log"], daemon=True
        )
        process.start()
        time.sleep(START_S + 2)
        with heard(rig):
            rig.run(plan)
        is_done.set()
        process.join(PATIENCE_S)
        theirs.append(report(rig, f"python-can, {'by the kernel' if in_kernel else 'in threads'}", "sent.log"))
    result = f"{ours:.2f} ms; python-can {min(theirs):.2f} ms"
    target("Rest-bus jitter at 99%, while OCR runs", result, ours < min(theirs))
