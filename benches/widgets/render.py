"""Sends each panel to the toolkit that draws it."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from .native.pypi import import_folders
from .panels import Panel
from .web.browser import draw_in_browser

SYSTEM_PYTHON = "/usr/bin/python3"
MAX_DRAW_S = 300


@contextmanager
def _display() -> Iterator[str]:
    # The pointer rests at the centre. On so large a screen that is outside every window, so nothing is hovered.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "5200x2000x24", "-dpi", "96", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise OSError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def _draw_natively(panels: Sequence[Panel], out: Path) -> Iterator[str]:
    """A process for each, since toolkits fix their style and scale when they start. Yields failures."""
    with _display() as display:
        # Nothing else is passed on, or the desktop's own theme and scale would get in.
        environment = {"PATH": os.defpath, "LANG": "C.UTF-8", "DISPLAY": display, "HOME": str(out / "cache")}
        for panel in panels:
            folders = [Path(__file__).parent.parent, *import_folders(SYSTEM_PYTHON, out / "cache", panel.toolkit)]
            environment["PYTHONPATH"] = os.pathsep.join(str(folder.resolve()) for folder in folders)
            command = [SYSTEM_PYTHON, "-B", "-m", "widgets.native", json.dumps(asdict(panel)), str(out)]
            run = subprocess.run(
                command, check=False, env=environment, capture_output=True, text=True, timeout=MAX_DRAW_S
            )
            if run.returncode:
                yield f"{panel.name}: exit status {run.returncode}\n{run.stderr[-1500:]}"


def render_panels(panels: Sequence[Panel], out: Path) -> list[str]:
    """Returns the failures."""
    (out / "cache").mkdir(parents=True, exist_ok=True)
    truths = [out / f"{panel.name}.json" for panel in panels]
    for truth in truths:
        truth.unlink(missing_ok=True)  # Or a failure could leave an old truth beside a new picture.
    failures: list[str] = []
    try:
        if native := [panel for panel in panels if panel.is_native]:
            failures += _draw_natively(native, out)
        if web := [panel for panel in panels if not panel.is_native]:
            failures += draw_in_browser(web, out)
    except (OSError, subprocess.SubprocessError) as error:
        failures.append(str(error))
    print(f"{sum(truth.exists() for truth in truths)} of {len(panels)} panels in {out}")
    return failures
