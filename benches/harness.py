"""Running the binary in a folder, timing it, and printing rows."""

import http.client
import json
import os
import socket
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

PROJECT = Path(__file__).resolve().parent.parent
HD, FULL_HD = (1280, 720), (1920, 1080)
PATIENCE_S = 900
TARGETS: list[tuple[str, str, bool]] = []


def row(work: str, result: str, is_met: bool | None = None) -> None:
    print(f"{work:52} {result}{'' if is_met is None else '  [met]' if is_met else '  [MISSED]'}", flush=True)


def target(work: str, result: str, is_met: bool) -> None:
    """A row that is printed again in the table at the end."""
    TARGETS.append((work, result, is_met))
    row(work, result, is_met)


def compare(work: str, ours_ms: float, peer: str, theirs_ms: float, least: float | None = None) -> None:
    ratio = theirs_ms / ours_ms
    result = f"{ours_ms:.4g} ms; {peer} {theirs_ms:.4g} ms; {ratio:.3g} times"
    if least is None:
        row(work, result)
    else:
        target(work, f"{result}, target {least:g}", ratio >= least)


def require(holds: bool, what: str) -> None:
    """A time counts only for work that was done rightly."""
    if not holds:
        raise SystemExit(f"the measurement is void: {what}")


def median_ms(work: Callable[[], object], rounds: int) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began)

    return statistics.median(once() for _ in range(rounds))


def screenshot(name: str, size: tuple[int, int]) -> Image.Image:
    """Cut or repeated to the size, since scaling would change its texts."""
    source, picture = Image.open(PROJECT / f"tests/screenshots/{name}.png"), Image.new("RGB", size)
    for y in range(0, size[1], source.height):
        for x in range(0, size[0], source.width):
            picture.paste(source, (x, y))
    return picture


def test(name: str, steps: str) -> str:
    return f"[[test]]\nid = '{name}'\nsteps = [{steps}]\n"


def megabytes(pid: int, field: str) -> float:
    """`VmRSS` is a process's memory now, and `VmHWM` its most so far. One that has ended has neither."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(field)), 0.0)


@dataclass
class Outcome:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    def json(self) -> Any:
        return json.loads(self.output)


@dataclass
class Service:
    pid: int
    socket_file: Path

    def ask(self, path: str, body: object = None) -> Any:
        connection = http.client.HTTPConnection("localhost", timeout=PATIENCE_S)
        connection.sock = socket.socket(socket.AF_UNIX)
        try:
            connection.sock.settimeout(PATIENCE_S)
            connection.sock.connect(str(self.socket_file))
            connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            require(response.status < 300, f"{path} answered {response.status}")
            return json.load(response)
        finally:
            connection.close()


@dataclass
class Rig:
    binary: Path
    folder: Path

    def write(self, name: str, content: str | bytes | Image.Image) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def call(self, *arguments: str) -> Outcome:
        with open(self.folder / "stdout", "w+") as output, open(self.folder / "stderr", "w+") as errors:
            began, most = time.perf_counter(), 0.0
            process = subprocess.Popen([self.binary, *arguments], cwd=self.folder, stdout=output, stderr=errors)
            # The kernel's own peak would count this process's memory too.
            while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
                most = max(most, megabytes(process.pid, "VmHWM"))
                if time.perf_counter() - began > PATIENCE_S:
                    process.kill()
                time.sleep(min(0.05, 0.001 + (time.perf_counter() - began) / 200))
            seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(ended[1])
        text, problems = ((self.folder / name).read_text() for name in ["stdout", "stderr"])
        require(
            process.returncode == 0, f"{arguments[0]} ended with {process.returncode}\n{text[-2000:]}{problems[-2000:]}"
        )
        return Outcome(text, seconds, ended[2].ru_utime + ended[2].ru_stime, most)

    def run(self, plan: str, *more: str) -> Outcome:
        return self.call("run", self.write("plan.toml", plan), "--bench", "bench.toml", "--out", "out", *more)

    @contextmanager
    def serve(self) -> Iterator[Service]:
        with open(self.folder / "service.log", "w") as log:
            process = subprocess.Popen([self.binary, "serve", "--bench", "bench.toml"], cwd=self.folder, stderr=log)
        try:
            service, deadline = Service(process.pid, self.folder / "state/api.sock"), time.monotonic() + PATIENCE_S
            while True:
                try:
                    service.ask("/health")
                    break
                except OSError:
                    require(process.poll() is None and time.monotonic() < deadline, "the service does not start")
                    time.sleep(0.005)
            yield service
            require(process.poll() is None, "the service has died")
        finally:
            process.terminate()
            process.wait(PATIENCE_S)
