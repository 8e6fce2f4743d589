"""Runs plain-language tests on real applications under Xvnc, and counts benchpilot's wrong verdicts.

A CSV file's name chooses its application. A test whose name begins with MUST FAIL is right when it fails, and any other
when it passes. The tests are model-written. Those in held-out/ were drawn at random from the tests of applications in
cases/, and those in unseen/ are for applications that have no test in cases/. Both measure what nothing was tuned on
only as long as they stay unread: run them with --totals-only.

Exit status: 0 with no false pass, 1 with one, 2 for bad usage.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import report
from .corpus import BadCorpus, find_cases
from .trial import Outcome, run_trial

CASES = Path(__file__).with_name("cases")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m sentences", description=__doc__)
    parser.add_argument("binary", type=Path, help="benchpilot; BENCHPILOT_MODELS names its weights")
    parser.add_argument("places", type=Path, nargs="*", metavar="FOLDER_OR_CSV", help="default: the folder cases/")
    parser.add_argument("--only", metavar="ID,ID", help="run these tests alone")
    parser.add_argument("--workers", type=int, default=1, help="tests at once (default: 1)")
    parser.add_argument("--replay", action="store_true", help="a test that passes must pass again from the cache alone")
    parser.add_argument("--totals-only", action="store_true", help="print nothing about single tests")
    parser.add_argument("--out", type=Path, required=True, help="gets the folders ID, ID.bench and ID.replay anew")
    options = parser.parse_intermixed_args()
    if options.workers < 1:
        parser.error("--workers must be at least 1")
    if not options.binary.is_file():
        parser.error(f"no such file: {options.binary}")
    try:
        options.cases = find_cases(options.places or [CASES], options.only.split(",") if options.only else [])
    except (BadCorpus, OSError, UnicodeError) as error:
        parser.error(str(error))
    return options


def main() -> int:
    options = parse_options()
    binary, out = options.binary.resolve(), options.out.resolve()
    trials = []
    pool = ThreadPoolExecutor(options.workers)
    try:
        for trial in pool.map(lambda case: run_trial(case, binary, out, options.replay), options.cases):
            trials.append(trial)
            if not options.totals_only:
                report.print_trial(trial)
    finally:
        pool.shutdown(cancel_futures=True)
    report.print_totals(trials)
    return int(any(trial.outcome is Outcome.FALSE_PASS for trial in trials))


if __name__ == "__main__":
    sys.exit(main())
