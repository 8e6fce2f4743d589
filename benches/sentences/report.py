"""Prints the trials and their totals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from .trial import Outcome, Trial


def print_trial(trial: Trial) -> None:
    message = " ".join(trial.message.split())
    print(f"{trial.case.id:6} {trial.outcome.value:11} {trial.seconds:5.1f} s  {message}".rstrip(), flush=True)


def print_totals(trials: Sequence[Trial]) -> None:
    folders: defaultdict[Path, Counter[Outcome]] = defaultdict(Counter)
    for trial in trials:
        folders[trial.case.file.parent][trial.outcome] += 1
    for folder, counts in folders.items():
        print(
            f"{folder.name}: {counts[Outcome.RIGHT]} of {counts.total()} right, "
            f"{counts[Outcome.FALSE_PASS]} false passes, {counts[Outcome.FALSE_ALARM]} false alarms, "
            f"{counts[Outcome.ERROR]} errors"
        )
