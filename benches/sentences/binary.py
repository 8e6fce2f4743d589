"""Calls benchpilot, and reads its verdict."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .corpus import Case

MAX_SHOT_S = 60
MAX_RUN_S = 900


class BrokenRun(Exception):
    """benchpilot gave no picture or no verdict."""


@dataclass(frozen=True)
class Verdict:
    name: str
    message: str
    planner_calls: int


@dataclass(frozen=True)
class Bench:
    binary: Path
    folder: Path

    @property
    def file(self) -> Path:
        return self.folder / "bench.toml"

    def attach(self, port: int) -> None:
        display = f'[display]\nkind = "vnc"\naddress = "127.0.0.1:{port}"\n'
        self.file.write_text(f'state_dir = "state"\n\n{display}\n[input]\nkind = "vnc"\n', encoding="utf-8")

    def shot(self) -> bytes:
        picture = self.folder / "start.png"
        self._call(["screen", "shot"], picture, picture, MAX_SHOT_S)
        return picture.read_bytes()

    def run(self, case: Case, out: Path, *flags: str) -> Verdict:
        result = out / "result.json"
        self._call(["run", str(case.file), "--test", case.id, *flags], out, result, MAX_RUN_S)
        tests = json.loads(result.read_bytes())["tests"]
        if [test["id"] for test in tests] != [case.id]:
            raise BrokenRun(f"{result} is not of this test alone")
        reason = tests[0].get("reason")
        message = f"{reason['code']}: {reason['message']}" if reason else ""
        return Verdict(tests[0]["verdict"], message, tests[0]["planner_calls"])

    def _call(self, arguments: list[str], out: Path, product: Path, limit_s: int) -> None:
        product.unlink(missing_ok=True)
        command = [str(self.binary), *arguments, "--bench", str(self.file), "--out", str(out)]
        try:
            done = subprocess.run(command, check=False, stdin=subprocess.DEVNULL, capture_output=True, timeout=limit_s)
        except subprocess.TimeoutExpired:
            raise BrokenRun(f"`{arguments[0]}` did not end in {limit_s} s") from None
        if not product.exists():
            raise BrokenRun(f"exit status {done.returncode}: {done.stderr.decode(errors='replace')[-600:]}")
