"""A VNC server with one application on it, both new."""

import os
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from .applications import Application

PORT_ATTEMPTS = 3


class NoDesktop(Exception):
    """The server or the application did not come up."""


@dataclass(frozen=True)
class Desktop:
    port: int
    display: str
    application: "subprocess.Popen[bytes]"


@contextmanager
def running(
    command: Sequence[str], log: Path, environment: Mapping[str, str] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """In a process group of its own, so that Chromium's children end with it."""
    with log.open("ab") as errors:
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        )
    with process:
        try:
            yield process
        finally:
            # SIGTERM comes first, so that Xvnc removes its socket.
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, number)
                    process.wait(5)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def start_server(stack: ExitStack, application: Application, log: Path) -> tuple[int, str]:
    # Another worker may take the port before Xvnc binds it.
    for _ in range(PORT_ATTEMPTS):
        port = free_port()
        command = ["Xvnc", "-displayfd", "1", "-geometry", f"{application.width}x{application.height}", "-depth", "24"]
        command += ["-nolisten", "tcp", "-noreset", "-interface", "127.0.0.1", "-rfbport", str(port)]
        command += ["-UseBlacklist=0", "-SecurityTypes", "None"]
        server = stack.enter_context(running(command, log))
        if server.stdout and (number := server.stdout.readline().strip()):
            return port, f":{number.decode()}"
    raise NoDesktop(f"Xvnc did not start; see {log}")


@contextmanager
def opened(application: Application, log: Path) -> Iterator[Desktop]:
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="sentences-", ignore_cleanup_errors=True))
        port, display = start_server(stack, application, log)
        environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": home,
            "TMPDIR": home,
            "DISPLAY": display,
            "NO_AT_BRIDGE": "1",
            "GSETTINGS_BACKEND": "memory",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        process = stack.enter_context(running(application.command(Path(home)), log, environment))
        yield Desktop(port, display, process)
