"""Runs several cases, each as a defect and as its twin, in as few runs of benchpilot as will do."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_lowercase

from PIL import Image

from ..binary import Verdict, inline, read_verdicts, started, write_files
from ..results import JobResults, Result
from ..shapes import render
from . import goals, outages, timing
from .app import App
from .device import Case, Device, Popup, Screen
from .player import Player
from .server import Server

KINDS: dict[str, Callable[[App], Case]] = {**timing.KINDS, **goals.KINDS, **outages.KINDS}
# `reaction`, `rest` and `absent_for` keep their defaults.
TIMING = {"timeout": "1500ms", "boot": f"{outages.BOOT_MS}ms", "off_for": "500ms"}
MAX_ATTEMPTS = 6
# The device's loop must get the processor before benchpilot's OCR does.
NICENESS = 4


@dataclass(frozen=True)
class Test:
    letter: str
    kind: str
    number: int
    case: Case
    is_defect: bool

    @property
    def id(self) -> str:
        return f"{self.number}-{self.kind}-{'defect' if self.is_defect else 'healthy'}"

    @property
    def device(self) -> Device:
        return self.case.defect if self.is_defect else self.case.healthy


class Pictures:
    """Drawn before the run, so that drawing delays no script."""

    def __init__(self, size: tuple[int, int], devices: Sequence[Device]) -> None:
        self.size = size
        self.drawn: dict[tuple[Screen, Popup | None], bytes] = {}
        self.shown: dict[tuple[Screen, Popup | None], int] = {}
        for device in devices:
            cues = [device.start, *(what for _, what in device.cues())]
            for screen in (cue for cue in cues if isinstance(cue, Screen)):
                for popup in [None, *(cue for cue in cues if isinstance(cue, Popup))]:
                    if (screen, popup) not in self.drawn:
                        self.drawn[screen, popup] = self.draw(screen, popup).tobytes("raw", "BGRX")

    def draw(self, screen: Screen, popup: Popup | None) -> Image.Image:
        return render(self.size, screen.ground, screen.shapes + (popup.shapes if popup else ()))

    def show(self, screen: Screen, popup: Popup | None) -> bytes:
        self.shown.setdefault((screen, popup), len(self.shown))
        return self.drawn[screen, popup]

    def name(self, what: Screen | Popup | str | None) -> str:
        if isinstance(what, Screen):
            return f"screen-{self.shown[what, None]}.png" if (what, None) in self.shown else "a screen under the pop-up"
        return "the pop-up opens" if isinstance(what, Popup) else f"prints {what!r}" if what else "the pop-up closes"


def describe(test: Test, player: Player, pictures: Pictures) -> str:
    lines = [
        f"  {1000 * (cue.due - player.log[0].due):6.0f} ms, at most {lag:3.0f} ms late: {pictures.name(cue.what)}\n"
        for cue, lag in zip(player.log, player.lags_ms())
    ]
    return f"{test.id}\n{''.join(lines)}"


def split_into_runs(tests: Sequence[Test]) -> list[list[Test]]:
    """One run for each test that must end its run. The other tests go first in the first."""
    last = [test for test in tests if test.is_defect and test.case.must_end_run]
    runs = [[test for test in tests if test not in last] + last[:1], *([test] for test in last[1:])]
    return [run for run in runs if run]


def run_once(
    app: App, tests: Sequence[Test], pictures: Pictures, cache: str, binary: Path, folder: Path
) -> dict[str, Verdict]:
    """Returns the verdicts of the tests whose scripts were played in time."""
    folder.mkdir()
    with closing(Server({test.letter: test.device for test in tests}, app.size, pictures.show, folder)) as server:
        bench = {
            **server.bench(),
            "console": {"device": os.ttyname(server.terminal), "fail_on": [outages.PANIC]},
            "timing": TIMING,
            "regions": {"lamp": app.lamp},
        }
        if any(isinstance(what, Popup) for test in tests for _, what in test.device.cues()):
            bench["interruptions"] = [{"when": app.popup_title, "dismiss": [{"tap": app.popup_button}]}]
        # The wait outlasts `reaction`, so that the device before is no part of the test.
        plan = [
            {"id": test.id, "setup": [{"key": f"alt+{test.letter}"}, {"wait": "600ms"}], "steps": test.case.steps}
            for test in tests
        ]
        write_files(folder, bench, plan)
        with started(binary, folder, cache, NICENESS) as process:
            status = server.serve(process)
    verdicts = read_verdicts(folder, status, [test.id for test in tests])
    played = [(test, server.players[test.letter]) for test in tests if test.letter in server.players]
    (folder / "shown.txt").write_text("".join(describe(*pair, pictures) for pair in played), encoding="utf-8")
    for test, player in played:
        # Whatever the verdict was: to repeat only the wrong ones would favour the product.
        if max(player.lags_ms(), default=0) > test.case.max_lag_ms:
            del verdicts[test.id]
    return verdicts


def run(name: str, kinds: Sequence[str], is_mirrored: bool, rng: Random, binary: Path, folder: Path) -> JobResults:
    app, done = App(rng, is_mirrored), JobResults()
    cases = [KINDS[kind](app) for kind in kinds]
    # With `auto`, whichever of the two comes second may replay the route of the first.
    cache = rng.choice(["off", "auto"])
    order = [(number, is_defect) for number in range(len(cases)) for is_defect in rng.sample([False, True], 2)]
    tests = [Test(letter, kinds[at], at, cases[at], side) for letter, (at, side) in zip(ascii_lowercase, order)]
    pictures = Pictures(app.size, [test.device for test in tests])

    def record(test: Test, verdict: Verdict | None, folder: Path) -> None:
        case, style = f"{name}/{test.number}-{test.kind}", f"{app.style}, cache {cache}"
        done.results.append(Result(test.kind, case, test.is_defect, inline(test.case.steps), style, verdict, folder))

    for number in range(1, MAX_ATTEMPTS + 1):
        stalled = []
        for index, part in enumerate(split_into_runs(tests), 1):
            place = folder / f"attempt-{number}-run-{index}"
            verdicts = run_once(app, part, pictures, cache, binary, place)
            for test in part:
                if test.id in verdicts:
                    record(test, verdicts[test.id], place)
                else:
                    stalled.append(test)
        done.reruns += len(tests) if number > 1 else 0
        tests = stalled
    for test in tests:
        record(test, None, folder)
    for (screen, popup), number in pictures.shown.items():
        picture = pictures.draw(screen, popup)
        picture.save(folder / f"screen-{number}.png", compress_level=1)
        done.count_picture(picture)
    return done
