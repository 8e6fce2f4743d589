"""The labgrid driver, on a place of a real coordinator."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from benchpilot import Console, Failed
from conftest import TOKEN, wait_for
from labgrid import Environment

ENVIRONMENT = """
imports: [benchpilot.labgrid]
options: {{ coordinator_address: "{coordinator}" }}
targets:
  main:
    resources:
      RemotePlace: {{ name: cockpit }}
    drivers:
      BenchpilotDriver: {{ output: out }}
"""


def test_a_place_gives_its_bench_to_a_test_and_takes_it_back(rig, monkeypatch):
    rig.simulate("[timing]\noff_for = '100ms'\n")
    url = rig.serve()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        coordinator = f"127.0.0.1:{probe.getsockname()[1]}"
    monkeypatch.setenv("BENCHPILOT_TOKEN", TOKEN)
    monkeypatch.setenv("LG_COORDINATOR", coordinator)
    Path("exporter.yaml").write_text(f"rack3-a:\n  BenchpilotService:\n    url: {url}\n")
    Path("environment.yaml").write_text(ENVIRONMENT.format(coordinator=coordinator))

    def program(name, *arguments):
        return [sys.executable, "-c", f"from labgrid.remote.{name} import main; main()", *arguments]

    def client(*arguments):
        return subprocess.run(program("client", *arguments), check=False, capture_output=True, text=True, timeout=120)

    rig.start(*program("coordinator", "--listen", coordinator), stderr=subprocess.DEVNULL)
    wait_for(lambda: client("-p", "cockpit", "create").returncode == 0)
    rig.start(*program("exporter", "exporter.yaml"), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(lambda: "BenchpilotService" in client("resources").stdout)
    for command in [["add-match", "*/rack3-a/*"], ["acquire"]]:
        done = client("-p", "cockpit", *command)
        assert done.returncode == 0, done.stderr

    target = Environment("environment.yaml").get_target()
    driver = target.get_driver("PowerProtocol")
    bench = driver.get_bench()
    with bench.test("answers"):
        bench.send_line("defaults")
        bench.expect(Console("restored"))
    with pytest.raises(Failed), bench.test("is silent"):
        bench.send_line("defaults")
        bench.expect(Console("no such line"), timeout="100ms")
    with bench.test("starts"):
        driver.cycle()
        bench.expect(Console("cockpit: ready"), timeout="60s")
    target.deactivate_all_drivers()
    assert rig.verdicts() == [("answers", "passed"), ("is silent", "check_failed"), ("starts", "passed")]
    assert "power" in next(Path("out").rglob("report.html")).read_text()
