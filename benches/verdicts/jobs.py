"""Splits a measurement into jobs, each of which follows from the seed and its own name."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .behaviours import batch
from .results import JobResults
from .stills import panel

BEHAVIOUR_SHARE = 0.2
MIRRORED_SHARE = 0.2
# Some kinds have few words, and a panel uses each once.
MAX_CARDS_OF_A_KIND = 3
MAX_BATCH_CASES = 12
# A batch mostly sleeps, so a small measurement ends sooner in several.
MIN_BATCHES = 8


@dataclass(frozen=True)
class Job:
    name: str
    seed: int
    kinds: tuple[str, ...]
    is_mirrored: bool

    @property
    def is_still(self) -> bool:
        return self.kinds[0] in panel.KINDS


def deal(deck: list[str], kinds: Sequence[str], count: int, rng: Random) -> tuple[str, ...]:
    """From a shuffled deck, so that a small measurement has every kind too."""
    while len(deck) < count:
        deck += rng.sample(kinds, len(kinds))
    return tuple(deck.pop(0) for _ in range(count))


def plan_panels(seed: int, kinds: Sequence[str], count: int) -> list[Job]:
    rng = Random(f"{seed} panels")
    decks: dict[bool, list[str]] = {False: [], True: []}
    suitable = {is_mirrored: panel.suitable_kinds(kinds, is_mirrored) for is_mirrored in decks}
    jobs: list[Job] = []
    while count > 0:
        is_mirrored = len(jobs) % round(1 / MIRRORED_SHARE) == 1
        is_mirrored ^= not suitable[is_mirrored]
        size = min(count, rng.choice([9, 10, 12, 12]), MAX_CARDS_OF_A_KIND * len(set(suitable[is_mirrored])))
        dealt = deal(decks[is_mirrored], suitable[is_mirrored], size, rng)
        jobs.append(Job(f"panel-{len(jobs)}", seed, dealt, is_mirrored))
        count -= len(dealt)
    return jobs


def plan_batches(seed: int, kinds: Sequence[str], count: int) -> list[Job]:
    rng = Random(f"{seed} batches")
    deck: list[str] = []
    size = min(MAX_BATCH_CASES, max(2, count // MIN_BATCHES))
    return [
        Job(f"batch-{index}", seed, deal(deck, kinds, min(size, count - done), rng), rng.random() < MIRRORED_SHARE)
        for index, done in enumerate(range(0, count, size))
    ]


def plan_jobs(seed: int, kinds: Sequence[str], count: int) -> list[Job]:
    stills = [kind for kind in panel.KINDS if kind in kinds]
    behaviours = [kind for kind in batch.KINDS if kind in kinds]
    timed = 0 if not behaviours else round(count * BEHAVIOUR_SHARE) if stills else count
    return plan_batches(seed, behaviours, timed) + plan_panels(seed, stills, count - timed)


def run_job(job: Job, binary: Path, out: Path, keeps_all: bool, command: Sequence[str]) -> JobResults:
    """`command` repeats the whole measurement."""
    folder = out / f"{job.seed}-{job.name}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "again.sh").write_text(shlex.join([*command, "--only", job.name]) + ' "$@"\n', encoding="utf-8")
    cpu_before = sum(os.times()[:4])
    run = panel.run if job.is_still else batch.run
    done = run(job.name, job.kinds, job.is_mirrored, Random(f"{job.seed} {job.name}"), binary, folder)
    done.cpu_s = sum(os.times()[:4]) - cpu_before
    if not keeps_all and not any(result.is_wrong for result in done.results):
        shutil.rmtree(folder)
    return done
