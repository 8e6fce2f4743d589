"""Runs one test on a new application, and judges its verdict."""

import shutil
import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .applications import APPLICATIONS
from .binary import Bench, BrokenRun, Verdict
from .corpus import Case
from .desktop import NoDesktop, opened
from .readiness import wait_until_ready


class Outcome(Enum):
    RIGHT = "right"
    FALSE_PASS = "FALSE PASS"
    FALSE_ALARM = "false alarm"
    ERROR = "error"


@dataclass(frozen=True)
class Trial:
    case: Case
    outcome: Outcome
    seconds: float  # of the first run, without the application's start
    message: str


def judge(case: Case, verdict: Verdict) -> Outcome:
    if verdict.name == "passed":
        return Outcome.FALSE_PASS if case.must_fail else Outcome.RIGHT
    if verdict.name == "failed":
        return Outcome.RIGHT if case.must_fail else Outcome.FALSE_ALARM
    return Outcome.ERROR


def run_once(case: Case, bench: Bench, out: Path, *flags: str) -> tuple[Verdict, float]:
    try:
        with opened(APPLICATIONS[case.file.stem], bench.folder / "desktop.log") as desktop:
            bench.attach(desktop.port)
            wait_until_ready(bench, desktop)
            began = time.monotonic()
            return bench.run(case, out, *flags), time.monotonic() - began
    except (BrokenRun, NoDesktop, OSError) as error:
        return Verdict("error", f"no verdict: {error}", 0), 0.0


def run_trial(case: Case, binary: Path, out: Path, replay: bool) -> Trial:
    first, second, bench = out / case.id, out / f"{case.id}.replay", Bench(binary, out / f"{case.id}.bench")
    # Routes from an earlier measurement would spare the planner its work.
    for folder in (first, second, bench.folder):
        shutil.rmtree(folder, ignore_errors=True)
    bench.folder.mkdir(parents=True)
    verdict, seconds = run_once(case, bench, first)
    if not replay or case.must_fail or verdict.name != "passed":
        return Trial(case, judge(case, verdict), seconds, verdict.message)
    again, _ = run_once(case, bench, second, "--cache", "replay")
    if again.name != "passed":
        return Trial(case, judge(case, again), seconds, f"on replay, {again.message}")
    if again.planner_calls:
        return Trial(case, Outcome.ERROR, seconds, f"on replay, {again.planner_calls} planner calls")
    return Trial(case, Outcome.RIGHT, seconds, "")
