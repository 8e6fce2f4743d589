"""Runs generated defects and their healthy twins through benchpilot, and counts its wrong verdicts.

A job with a wrong result keeps its folder: pictures, bench, plan, report, and `again.sh`, which repeats the job.

Exit status: 0 with no false pass and at most 1% false alarms, 1 with more, 2 for bad usage, 3 if a run gave no verdicts
or most behaviours could not be measured.
"""

import argparse
import multiprocessing
import os
import secrets
import sys
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from . import report
from .behaviours import batch
from .binary import BrokenRun
from .jobs import Job, plan_jobs, run_job
from .results import JobResults
from .stills import panel

GROUPS = {"stills": list(panel.KINDS), "behaviours": list(batch.KINDS)}
CORES = len(os.sched_getaffinity(0))


def parse_options() -> argparse.Namespace:
    listing = " ".join(f"{group.capitalize()}: {', '.join(kinds)}." for group, kinds in GROUPS.items())
    parser = argparse.ArgumentParser(prog="python3 -m verdicts", description=__doc__, epilog=listing)
    parser.add_argument("binary", type=Path, help="benchpilot; BENCHPILOT_MODELS names its weights")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one")
    parser.add_argument("--count", type=int, default=3000, help="defects, each with a twin (default: 3000)")
    parser.add_argument("--kinds", default="stills,behaviours", help="kinds or groups of kinds, with commas")
    parser.add_argument(
        "--workers", type=int, default=6 * CORES, help="behaviours at once, beside a third as many panels"
    )
    parser.add_argument("--out", type=Path, default=Path("target/verdicts"), help="keeps the jobs with a wrong result")
    parser.add_argument("--keep", action="store_true", help="keep the other jobs too")
    parser.add_argument("--only", metavar="JOB", help="run one job of the measurement, such as panel-7 or batch-2")
    options = parser.parse_args()
    options.chosen = [kind for name in options.kinds.split(",") for kind in GROUPS.get(name, [name])]
    if unknown := set(options.chosen) - set(panel.KINDS) - set(batch.KINDS):
        parser.error(f"no such kind: {', '.join(sorted(unknown))}")
    if options.count < 1 or options.workers < 1:
        parser.error("--count and --workers must be at least 1")
    if not options.binary.is_file():
        parser.error(f"no such file: {options.binary}")
    return options


def run_jobs(jobs: list[Job], options: argparse.Namespace) -> tuple[JobResults, JobResults, list[BrokenRun]]:
    binary, out = options.binary.resolve(), options.out.resolve()
    settings = [f"{name}={os.environ[name]}" for name in ("PYTHONPATH", "BENCHPILOT_MODELS") if name in os.environ]
    command = ["env", *settings, "python3", "-B", "-m", "verdicts", str(binary), "--out", str(out / "again"), "--keep"]
    command += ["--seed", str(options.seed), "--count", str(options.count), "--kinds", options.kinds]
    stills, behaviours, broken = JobResults(), JobResults(), []
    context = multiprocessing.get_context("forkserver")
    # Two pools, or the panels, which keep a core busy, would come to fill every place.
    panels = ProcessPoolExecutor(max(1, options.workers // 3), context)
    batches = ProcessPoolExecutor(options.workers, context)
    try:
        futures = {
            (panels if job.is_still else batches).submit(run_job, job, binary, out, options.keep, command): job
            for job in jobs
        }
        for done, future in enumerate(as_completed(futures), 1):
            try:
                (stills if futures[future].is_still else behaviours).add(future.result())
            except BrokenRun as error:
                broken.append(error)
            if done % 25 == 0:
                print(f"{done} of {len(jobs)} jobs", file=sys.stderr, flush=True)
    finally:
        panels.shutdown(cancel_futures=True)
        batches.shutdown(cancel_futures=True)
    return stills, behaviours, broken


def main() -> int:
    options = parse_options()
    jobs = [job for job in plan_jobs(options.seed, options.chosen, options.count) if options.only in (None, job.name)]
    if not jobs:
        print(f"This measurement has no job {options.only}.", file=sys.stderr)
        return 2
    print(f"Seed {options.seed}: {sum(len(job.kinds) for job in jobs)} defects and their twins", flush=True)
    began = time.monotonic()
    stills, behaviours, broken = run_jobs(jobs, options)
    results = stills.results + behaviours.results
    report.print_wrong(results, options.seed)
    report.print_kinds(results)
    report.print_totals(stills, behaviours, options.seed, time.monotonic() - began)
    for error in broken:
        print(f"NO VERDICTS {error}")
    if not report.meets_target(results):
        return 1
    stalled = sum(result.verdict is None for result in behaviours.results)
    return 3 if broken or 2 * stalled > len(behaviours.results) else 0


if __name__ == "__main__":
    sys.exit(main())
