"""These tests need BENCHPILOT, the binary. `make test` runs them."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]
PROJECT = Path(__file__).resolve().parents[2]
TOKEN = "a-token-of-some-length"


def wait_for(poll):
    deadline = time.monotonic() + 120
    while not (value := poll()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


class Rig:
    """The working folder, with the simulated cockpit as its bench.toml."""

    def __init__(self):
        self.processes = []
        for name in ["cockpit.dbc", "next-track.png", "abs.png"]:
            shutil.copy(PROJECT / "config/demo" / name, name)
        self.simulate("")

    def simulate(self, options):
        Path("bench.toml").write_text((PROJECT / "config/demo/bench.toml").read_text() + options)

    def start(self, *command, **options):
        self.processes.append(subprocess.Popen(command, **options))
        return self.processes[-1]

    def serve(self, settings=""):
        with open("bench.toml", "a") as file:
            file.write(f"\n[service]\nlisten = '127.0.0.1:0'\ntoken = '{TOKEN}'\n{settings}")
        with open("service.log", "w") as log:
            self.start(os.environ["BENCHPILOT"], "serve", "--bench", "bench.toml", stderr=log)
        return wait_for(lambda: re.search(r"https?://[\d.:]+", Path("service.log").read_text()))[0]

    def show_gallery(self, size="480x560"):
        """Returns the VNC server, on which Qt's gallery of controls is open."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = f"-displayfd 1 -geometry {size} -SecurityTypes None -nolisten tcp -interface 127.0.0.1 -rfbport {port}"
        server = self.start("Xvnc", *options.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        environment = {"DISPLAY": f":{int(server.stdout.readline())}", "HOME": os.getcwd()}
        [gallery] = Path("/usr/lib").glob("*/qt5/examples/quickcontrols2/gallery/gallery")
        self.start(gallery, "-style", "material", env=environment, stderr=subprocess.DEVNULL)
        Path("bench.toml").write_text(f"input.kind = 'vnc'\n[display]\nkind = 'vnc'\naddress = '127.0.0.1:{port}'\n")
        return server

    def last_run(self):
        return json.loads((max(Path("state/runs").iterdir()) / "result.json").read_text())

    def verdicts(self):
        return [(test["id"], test["reason"]["code"] if test["reason"] else "passed") for test in self.last_run()["tests"]]


@pytest.fixture
def rig(pytester):
    rig = Rig()
    yield rig
    for process in reversed(rig.processes):
        process.terminate()
        process.communicate()
