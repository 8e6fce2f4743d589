"""Draws panels with real toolkits, and counts what `benchpilot screen widgets` reads right and wrong in them.

Tune on the tuning set alone. Score the held-out set with --totals-only, or it stops being held out.

Exit status: 0 when done, whatever the score, 2 for bad usage, 3 if a panel could not be drawn or got no answer.
"""

import argparse
import os
import sys
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from . import report
from .panels import SETS, panels_of
from .score import score_pictures

NEEDS = "Needs Playwright, Pillow and what `scripts/install-packages.sh` installs for `test` and for `toolkits`."


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m widgets", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    render = commands.add_parser("render", help="write NAME.png and its truth, NAME.json", epilog=NEEDS)
    render.add_argument("--set", choices=SETS, required=True)
    render.add_argument("--out", type=Path, required=True, help="also keeps the npm packages, in cache/")
    render.add_argument("--seed", type=int, nargs="+", default=[0], help="each gives other panels in the same looks")
    focus = render.add_mutually_exclusive_group()
    focus.add_argument("--focus", action="store_true", help="only forms, each with the focus on one control")
    focus.add_argument("--tour", action="store_true", help="only forms, and in NAME.tour/ the focus on each control")
    score = commands.add_parser("score", help="compare benchpilot's answers with the truth")
    score.add_argument("binary", type=Path, help="benchpilot; BENCHPILOT_MODELS names its weights")
    score.add_argument("folder", type=Path, help="what render wrote")
    score.add_argument("--totals-only", action="store_true", help="do not list the wrong and unknown items")
    score.add_argument("--workers", type=int, default=len(os.sched_getaffinity(0)), help="pictures at once")
    for command in (render, score):
        command.add_argument("--only", metavar="NAME_GLOB", default="*", help="such as 'gtk-*' or 'icons-*'")
    options = parser.parse_args()
    if options.command == "score":
        if not options.binary.is_file() or not os.access(options.binary, os.X_OK):
            parser.error(f"not a program: {options.binary}")
        if options.workers < 1:
            parser.error("--workers must be at least 1")
        options.pictures = sorted(path.with_suffix(".png") for path in options.folder.glob("*.json"))
        options.pictures = [path for path in options.pictures if path.is_file() and fnmatch(path.stem, options.only)]
        if not options.pictures:
            parser.error(f"no picture named {options.only} in {options.folder}")
    else:
        panels = [panel for seed in options.seed for panel in panels_of(options.set, seed)]
        if options.focus or options.tour:
            forms = [panel for panel in panels if panel.toolkit not in ("gauges", "icons")]
            panels = [replace(panel, has_focus=options.focus, is_tour=options.tour) for panel in forms]
        options.panels = [panel for panel in panels if fnmatch(panel.name, options.only)]
        if not options.panels:
            parser.error(f"no panel named {options.only} in the {options.set} set")
    return options


def main() -> int:
    options = parse_options()
    if options.command == "render":
        from .render import render_panels  # Scoring should not need Playwright.

        failures = render_panels(options.panels, options.out.resolve())
    else:
        scores = score_pictures(options.binary.resolve(), options.pictures, options.workers)
        if not options.totals_only:
            report.print_misses(scores)
        report.print_totals(scores)
        failures = [f"{score.name}: {score.failure}" for score in scores if score.failure]
    for failure in failures:
        print(f"FAILED {failure}", file=sys.stderr)
    return 3 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
