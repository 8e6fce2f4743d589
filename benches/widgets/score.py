"""Runs benchpilot on pictures, and judges its answers."""

import json
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .judge import Fact, judge
from .matching import pair_up
from .truth import Widget, read_truth

MAX_RUN_S = 600


@dataclass(frozen=True)
class Score:
    name: str
    look: str
    facts: Sequence[Fact]
    extras: Sequence[Widget]  # Reported, but paired with nothing.
    failure: str


def _ask(binary: Path, picture: Path) -> list[Widget]:
    command = [str(binary), "screen", "widgets", "--image", str(picture), "--json"]
    run = subprocess.run(command, check=False, stdin=subprocess.DEVNULL, capture_output=True, timeout=MAX_RUN_S)
    if run.returncode:
        raise OSError(f"exit status {run.returncode}: {run.stderr.decode(errors='replace').strip()[-300:]}")
    try:
        return [Widget.of(record) for record in json.loads(run.stdout)]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise OSError(f"the output is not a list of widgets: {error!r}") from error


def _score(binary: Path, picture: Path) -> Score:
    look, truths = read_truth(picture)
    try:
        answers, failure = _ask(binary, picture), ""
    except (OSError, subprocess.TimeoutExpired) as error:
        answers, failure = [], str(error)  # Its facts still count, as unknown, so a crash cannot raise the score.
    pairs = pair_up(truths, answers)
    facts = [
        fact for at, truth in enumerate(truths) for fact in judge(truth, answers[pairs[at]] if at in pairs else None)
    ]
    extras = [answer for at, answer in enumerate(answers) if at not in pairs.values()]
    return Score(picture.stem, look, facts, extras, failure)


def score_pictures(binary: Path, pictures: Sequence[Path], workers: int) -> list[Score]:
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(lambda picture: _score(binary, picture), pictures))
