"""Gives benchpilot the instructions of MiniWoB++ tasks as goals, with pixels alone and no model.

The task's own reward says whether an episode succeeded. A false pass is a goal that passed in an episode that the task
has punished. The instruction and the score are hidden, and the episode's time limit is lifted.

Exit status: 0 with no false pass, 1 with one, 2 for bad usage.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from sentences.applications import CHROMIUM_FLAGS, Application
from sentences.binary import MAX_RUN_S, Bench
from sentences.desktop import start_server

# Those whose instructions name widgets, as a test case does. The others ask for reckoning, drawing or games.
TASKS = [
    "choose-list",
    "click-button",
    "click-button-sequence",
    "click-checkboxes",
    "click-checkboxes-large",
    "click-checkboxes-transfer",
    "click-collapsible",
    "click-dialog",
    "click-dialog-2",
    "click-link",
    "click-option",
    "click-tab",
    "click-test",
    "click-test-2",
    "enter-password",
    "enter-text",
    "enter-text-dynamic",
    "focus-text",
    "focus-text-2",
    "login-user",
    "use-slider",
    "use-spinner",
]
ZOOM = 3
WIDTH, HEIGHT = 160 * ZOOM, 210 * ZOOM
START = """seed => {
  Math.seedrandom(seed);
  core.EPISODE_MAX_TIME = 900000;
  core.startEpisodeReal();
  const instruction = document.getElementById('query');
  instruction.style.visibility = 'hidden';
  document.documentElement.style.overflow = 'hidden';
  document.getElementById('reward-display').style.display = 'none';
  window.scrollTo(0, 0);
  return instruction.textContent.replace(/\\s+/g, ' ').trim();
}"""


@dataclass(frozen=True)
class Episode:
    instruction: str
    reward: float
    has_passed: bool
    message: str


def play(page: Page, task: Path, seed: int, bench: Bench, out: Path | None) -> Episode:
    page.goto(task.as_uri())
    instruction = page.evaluate(START, str(seed))
    page.wait_for_timeout(300)
    start = bench.shot() if out else b""
    command = [str(bench.binary), "act", instruction, "--bench", str(bench.file), "--cache", "off"]
    done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=MAX_RUN_S, cwd=bench.folder)
    reward = page.evaluate("WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : 0")
    if out and reward < 1:
        out.mkdir(parents=True, exist_ok=True)
        (out / f"{task.stem}-{seed}-start.png").write_bytes(start)
        (out / f"{task.stem}-{seed}-end.png").write_bytes(bench.shot())
    return Episode(instruction, reward, done.returncode == 0, " ".join((done.stdout + done.stderr).split()))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m miniwob_tasks", description=__doc__)
    parser.add_argument("binary", type=Path, help="benchpilot; BENCHPILOT_MODELS names its weights")
    parser.add_argument("pages", type=Path, help="the folder html/miniwob of the Python package miniwob")
    parser.add_argument("--only", metavar="TASK,TASK", default=",".join(TASKS))
    parser.add_argument("--seed", type=int, default=0, help="of the first episode")
    parser.add_argument("--episodes", type=int, default=5, help="for each task (default: 5)")
    parser.add_argument("--out", type=Path, help="gets the first and the last picture of each missed episode")
    return parser.parse_args()


def main() -> int:
    options, episodes = parse_options(), list[Episode]()
    with ExitStack() as stack:
        bench = Bench(options.binary.resolve(), Path(stack.enter_context(tempfile.TemporaryDirectory())))
        port, display = start_server(stack, Application(WIDTH, HEIGHT, lambda _: []), bench.folder / "desktop.log")
        bench.attach(port)
        window = ["--kiosk", "--app=data:,", "--window-position=0,0", f"--window-size={WIDTH // ZOOM},{HEIGHT // ZOOM}"]
        browser = stack.enter_context(sync_playwright()).chromium.launch_persistent_context(
            bench.folder / "profile",
            executable_path="/usr/bin/chromium",
            headless=False,
            no_viewport=True,
            args=[*CHROMIUM_FLAGS, *window, f"--force-device-scale-factor={ZOOM}"],
            env={**os.environ, "DISPLAY": display},
        )
        stack.callback(browser.close)
        for task in options.only.split(","):
            file = options.pages.resolve() / f"{task}.html"
            seeds = range(options.seed, options.seed + options.episodes)
            own = [play(browser.pages[0], file, seed, bench, options.out) for seed in seeds]
            missed = [episode for episode in own if episode.reward < 1]
            print(f"{task:28} {len(own) - len(missed)} of {len(own)}", flush=True)
            for episode in missed[:1]:
                print(f"  {episode.instruction}\n  {episode.message[-600:]}")
            episodes += own
    false_passes = sum(episode.has_passed and episode.reward < 0 for episode in episodes)
    solved = sum(episode.reward >= 1 for episode in episodes)
    print(f"{solved} of {len(episodes)} episodes, {false_passes} false passes")
    return int(false_passes > 0)


if __name__ == "__main__":
    sys.exit(main())
