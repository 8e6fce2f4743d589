"""The most memory at 1080p, with a full history and OCR of screens that are full of text, and the least."""

import itertools
import socket
import time
from collections.abc import Iterator

from device import Device, scrolled
from harness import FULL_HD, Rig, megabytes, row, screenshot, target, test


def measure(rig: Rig) -> None:
    screen, offsets = screenshot("widget-factory-1", FULL_HD), itertools.count(1)

    def scroll(_x: int, _y: int) -> Iterator[bytes]:
        return (scrolled(screen, 3 * next(offsets)) for _ in range(20))

    rig.write("bench.toml", Device(screen, scroll).bench())
    steps = "{ tap = [5, 5] }, { wait = '3s' }, { expect = { text = 'Groove' } }"
    most = rig.run(test("busy", f"{{ repeat = 14, steps = [{steps}] }}")).megabytes
    target("Memory at 1080p, with OCR and a full history", f"{most:.0f} MB, target 250", most <= 250)

    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        rig.write("bench.toml", f"display = {{ kind = 'vnc', address = '127.0.0.1:{silent.getsockname()[1]}' }}")
        with rig.serve() as service:
            time.sleep(8)
            idle = megabytes(service.pid, "VmRSS")
    row("Memory of the idle service, without frames", f"{idle:.0f} MB, target 64", idle <= 64)
