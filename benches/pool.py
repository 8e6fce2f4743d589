"""How a pool scales, with real services that mostly wait and a real server, all on this machine."""

import json
import os
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from harness import PATIENCE_S, Rig, require, row, test

FEW_TESTS, MANY_TESTS, MANY_BENCHES = 96, 10_000, 100


def steps(index: int) -> str:
    """About a second, and not the same for all, or the benches would want this machine's cores at the same moments."""
    return f"{{ wait = '{600 + index * 37 % 800}ms' }}, {{ expect = {{ color = 'green', region = [0, 0, 32, 32] }} }}"


@contextmanager
def started(rig: Rig, log: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    with open(rig.write(log, ""), "w") as errors:
        process = subprocess.Popen([rig.binary, *arguments], cwd=rig.folder, stderr=errors)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(PATIENCE_S)


def await_idle(rig: Rig, pool: str, count: int) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while True:
        benches = rig.call("pool", "status", "--pool", pool, "--json").json()["benches"]
        if [bench["state"] for bench in benches] == ["idle"] * count:
            return
        require(time.monotonic() < deadline, "the benches do not join")
        time.sleep(0.5)


def run(rig: Rig, server: str, benches: int, tests: int) -> tuple[float, list[Any]]:
    """The client's time from its start to its end, and its tests."""
    name = f"of{benches}"
    pool = f"{server}/{name}"
    with ExitStack() as stack:
        services = []
        for index in range(benches):
            settings = f"name = 'b{index}'\ndisplay = {{ kind = 'image', path = '../../lamp.png' }}\n"
            file = rig.write(f"{name}/{index}/bench.toml", f"{settings}[pool]\nurl = '{server}'\nnames = ['{name}']\n")
            services.append(stack.enter_context(started(rig, f"{name}/{index}/service.log", "serve", "--bench", file)))
            # Each loads its OCR weights as it starts, and all at once would starve the server.
            if index % 10 == 9:
                await_idle(rig, pool, index + 1)
        await_idle(rig, pool, benches)
        rig.write("plan.toml", "".join(test(f"t{index}", steps(index)) for index in range(tests)))
        seconds = rig.call("run", "plan.toml", "--pool", pool, "--out", "out").seconds
        for service in services:
            require(service.poll() is None, "a service has died")
            service.terminate()
    results = json.loads((rig.folder / "out/result.json").read_text())["tests"]
    require([result["verdict"] for result in results] == ["passed"] * tests, "a test has not passed")
    require(not any("attempts" in result for result in results), "a test has run twice")
    require(len({result["bench"] for result in results}) == benches, "a bench has taken no test")
    return seconds, results


def gaps_ms(folder: Path) -> list[int]:
    """On each bench, from the end of one test to the start of the next."""
    gaps = []
    for log in folder.glob("*/state/runs/*/events.jsonl"):
        events = map(json.loads, log.read_text().splitlines())
        times = [event["ms"] for event in events if event["event"] in ("test_started", "test_ended")]
        gaps += [start - end for end, start in zip(times[1::2], times[2::2])]
    return gaps


def measure(rig: Rig) -> None:
    lamp = Image.new("RGB", (64, 36), (18, 22, 30))
    lamp.paste((30, 200, 60), (8, 8, 24, 24))
    lamp.paste((240, 240, 240), (40, 8, 56, 24))
    rig.write("lamp.png", lamp)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    print(f"load average before the pool's runs: {os.getloadavg()[0]:.1f}", flush=True)
    with started(rig, "server.log", "pool", "serve", "--state", "server", "--listen", address):
        deadline = time.monotonic() + PATIENCE_S
        while "Server is ready" not in (rig.folder / "server.log").read_text():
            require(time.monotonic() < deadline, "the server does not start")
            time.sleep(0.1)
        os.environ["BENCHPILOT_POOL_TOKEN"] = (rig.folder / "server/token").read_text()
        os.environ["BENCHPILOT_POOL_CERTIFICATE"] = str(rig.folder / "server/server.crt")
        one, eight = (run(rig, f"nats://{address}", benches, FEW_TESTS)[0] for benches in [1, 8])
        times = f"{one:.1f} s and {eight:.1f} s; {one / eight:.2f} times, target 7"
        row(f"Pool, {FEW_TESTS} tests on one bench and on eight", times, one / eight >= 7)
        seconds, results = run(rig, f"nats://{address}", MANY_BENCHES, MANY_TESTS)
    gaps = gaps_ms(rig.folder / f"of{MANY_BENCHES}")
    mean = statistics.mean(gaps)
    between = f"{mean:.1f} ms, target 20; median {statistics.median(gaps):.0f} ms, longest {max(gaps)} ms"
    row(f"Pool, {MANY_BENCHES} benches, between two tests of a bench", between, mean < 20)
    in_tests = sum(result["duration_ms"] for result in results) / 1000 / MANY_BENCHES
    whole = f"{seconds:.1f} s, of which a bench is in tests for {in_tests:.1f} s"
    row(f"Pool, {MANY_TESTS} tests from start to reports", whole)
    outside = 1000 * (seconds - in_tests) * MANY_BENCHES / MANY_TESTS
    row("Pool, all time outside tests, for each test", f"{outside:.1f} ms of a bench's time")
