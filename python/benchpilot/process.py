"""The binary, started to hold a bench for one script."""

import os
import select
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from .errors import NoVerdict

START_SECONDS = 120
STOP_SECONDS = 60


def find_binary() -> str:
    # A virtual environment need not be active.
    folders = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])
    binary = os.environ.get("BENCHPILOT") or shutil.which("benchpilot", path=folders)
    if sys.platform != "linux" or not binary:
        advice = "on Linux, install the benchpilot-bin wheel or set BENCHPILOT; elsewhere, use Bench.connect"
        raise NoVerdict(f"there is no benchpilot command: {advice}", "device_lost")
    return binary


class Process:
    """It ends when its standard input closes, and so also when the script is killed."""

    def __init__(self, bench_file: Path) -> None:
        command = [find_binary(), "session", "--bench", str(bench_file)]
        with tempfile.TemporaryFile() as errors:
            try:
                # In a session of its own, Ctrl-C reaches the script alone, which then ends the run in order.
                self._child = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
                )
            except OSError as error:
                raise NoVerdict(f"cannot start {command[0]}: {error}", "device_lost") from None
            assert self._child.stdout
            is_ready = select.select([self._child.stdout], [], [], START_SECONDS)[0]
            self.socket = os.fsdecode(self._child.stdout.readline().strip()) if is_ready else ""
            if not self.socket:
                self.stop()
                errors.seek(0)
                why = errors.read().decode(errors="replace").strip() or "benchpilot did not start"
                raise NoVerdict(why, "invalid_step" if self._child.returncode == 2 else "device_lost")

    def stop(self) -> None:
        try:
            self._child.communicate(timeout=STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.communicate()
