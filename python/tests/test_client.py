import dataclasses
import itertools
import json
import os
import ssl
import subprocess
import sys
import threading
import time
import urllib.request
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import docx
import openpyxl
import pptx
import pydantic
import pytest
from benchpilot import Area, Bench, Console, Failed, Heading, Image, NoVerdict, Signal, Text
from conftest import TOKEN, wait_for


def test_the_first_example_passes_and_then_replays(rig):
    for cache in ["auto", "replay"]:
        with Bench.open("bench.toml", cache=cache) as bench:
            bench.act("Open Climate", until="Fan speed")
            bench.set(HVAC_TargetTemp=21.5)
            [latency] = bench.expect(Text("21.5 °C"), within="3s").measurements
            with bench.never("Sensor fault"):
                bench.tap(Text("Auto").below("Fan speed"))
            bench.expect('The screen shows "Auto"')
            bench.step({"key": "escape"})
        assert rig.verdicts() == [("script", "passed")] and latency.unit == "ms"
    assert rig.last_run()["tests"][0]["planner_calls"] == 0
    assert "test_client.py, line" in bench.report.read_text()


def test_queries_give_values_and_fail_nothing(rig):
    with Bench.open("bench.toml") as bench:
        assert bench.exists("412 km") and not bench.exists(Heading("Media"))
        assert bench.read(Area().below("Range")) == "412 km"
        bench.tap(bench.locate("Media"))
        bench.expect(Image("next-track.png"), for_=timedelta(milliseconds=200))
        assert bench.signal("Media_Volume") == 40 == bench.signals()["Media_Volume"]
        bench.send_line("version")
        assert bench.read(Console(r"(\d+\.\d+)")) == "4.2"
        assert bench.screenshot().read_bytes()[1:4] == b"PNG"
        assert bench.has("console") and not bench.has("model")
    assert rig.verdicts() == [("script", "passed")]


def test_each_way_to_go_wrong_is_raised_once_and_is_in_the_report(rig):
    rig.simulate("dead_button = 'Climate'\n[timing]\ntimeout = '1s'")
    with Bench.open("bench.toml") as bench:
        with bench.test("caught"), pytest.raises(Failed, match="Picture: ") as failure:
            bench.act("Open Climate", until="Fan speed")
        assert failure.value.picture.exists()
        with pytest.raises(Failed, match="never"), bench.test("flash"), bench.never("Sensor fault"):
            bench.set(SensorFault="On")
            bench.wait("300ms")
            bench.set(SensorFault="Off")
        with pytest.raises(NoVerdict, match="unproven"), bench.test("unproven"):
            bench.act("Press the volume up key")
        with bench.test("misspelt"), pytest.raises(NoVerdict, match="absent"):
            bench.expect(Text("Home"), absnet=True)
        with pytest.raises(NoVerdict, match="looks like a sentence"), bench.test("sentence"):
            bench.exists('The screen shows "Home"')
        with pytest.raises(AssertionError), bench.test("own"):
            assert bench.signal("Media_Volume") == 0
        with pytest.raises(KeyError), bench.test("bug"):
            raise KeyError("x")
    codes = ["check_failed", "check_failed", "unproven", "invalid_step", "invalid_step", "check_failed", "script_error"]
    assert [code for _, code in rig.verdicts()] == codes
    assert not issubclass(NoVerdict, AssertionError)
    with pytest.raises(NoVerdict, match="closed"):
        bench.tap("Home")
    with pytest.raises(NoVerdict, match="missing.toml"):
        Bench.open("missing.toml")


def test_a_script_without_with_still_hears_its_verdict(rig):
    script = "import benchpilot; bench = benchpilot.Bench.open('bench.toml'); bench.never('Sensor fault'); bench.set(SensorFault='On')"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ended.returncode == 1 and "never" in ended.stderr and rig.verdicts() == [("script", "check_failed")]


def test_a_fault_lasts_for_its_block(rig):
    text = Path("bench.toml").read_text()
    table = "simulate = ['Vehicle_Motion']\nmessages.Vehicle_Motion.cycle = '20ms'\nwritable ="
    Path("bench.toml").write_text(text.replace("writable =", table))
    with Bench.open("bench.toml") as bench:
        bench.wait("200ms")
        with bench.fault("stop", "Vehicle_Motion"):
            bench.wait("1s")
        bench.wait("200ms")
    sent = [float(line[1:].split(")")[0]) for line in bench.report.with_name("can.log").open() if line.endswith("T\n")]
    assert max(later - earlier for earlier, later in itertools.pairwise(sent[:-1])) > 0.9


KILLED = """
import sys, time
from benchpilot import Bench
bench = Bench.connect(sys.argv[1]) if len(sys.argv) > 1 else Bench.open("bench.toml")
with bench.test("first"):
    bench.expect(text="412 km")
bench.set(VehicleSpeed=88)
print(flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize("is_served", [False, True])
def test_a_killed_script_leaves_the_bench_safe_and_free(rig, monkeypatch, is_served):
    monkeypatch.setenv("BENCHPILOT_TOKEN", TOKEN)
    script = rig.start(sys.executable, "-c", KILLED, *([rig.serve()] if is_served else []), stdout=subprocess.PIPE)
    assert script.stdout.readline()
    script.kill()
    folder = wait_for(lambda: [run for run in Path("state/runs").iterdir() if "cancelled" in (run / "run.json").read_text()])[0]
    assert rig.verdicts() == [("first", "passed"), ("script", "cancelled")] and rig.last_run()["verdict"] == "error"
    speeds = [line.split("#")[1][:4] for line in (folder / "can.log").open() if line.endswith("T\n")]
    assert speeds[-1] == "0000" != speeds[0]
    with Bench.open("bench.toml") as bench:
        bench.expect(number=0, region="speedometer")


def test_a_service_is_leased_over_tls_and_keeps_the_run(rig):
    for name in ["bench", "other"]:
        subprocess.run([os.environ["BENCHPILOT"], "init", "--tls", "--out", f"{name}.toml"], check=True)
    url = rig.serve("tls = { certificate = 'bench.crt', key = 'bench.key' }")
    for token, certificate, why in [("wrong", "bench.crt", "token"), (TOKEN, "other.crt", "not the one"), (TOKEN, None, "CERTIFICATE")]:
        with pytest.raises(NoVerdict, match=why):
            Bench.connect(url, token, certificate=certificate)
    with Bench.connect(url, TOKEN, certificate="bench.crt", name="over the rack") as bench:
        with pytest.raises(NoVerdict, match="leased by over the rack"):
            Bench.connect(url, TOKEN, certificate="bench.crt", wait=0)
        time.sleep(11)  # Longer than the lease, and than a connection is kept.
        with pytest.raises(Failed) as failure:
            bench.expect(Image("abs.png"), timeout="100ms")
    assert failure.value.picture.parent == bench.report.parent == Path("benchpilot-out").resolve() / bench.report.parent.name
    request = urllib.request.Request(f"{url}/api/runs", headers={"authorization": f"Bearer {TOKEN}"})
    [run] = json.load(urllib.request.urlopen(request, context=ssl._create_unverified_context()))
    assert (run["source"], run["plans"], run["verdict"]) == ("script", ["over the rack"], "failed")


class Model(BaseHTTPRequestHandler):
    """Speaks the chat protocol, and gives the `replies` of its server in turn."""

    def do_POST(self):
        self.server.requests.append(self.rfile.read(int(self.headers["content-length"])).decode())
        name, content = self.server.replies.pop(0)
        call = {"id": "1", "type": "function", "function": {"name": name, "arguments": json.dumps(content)}}
        message = {"tool_calls": [call]} if name else {"content": json.dumps({"is_shown": True, "answer": content})}
        body = json.dumps({"choices": [{"message": {"role": "assistant", **message}, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def model(rig):
    server = HTTPServer(("127.0.0.1", 0), Model)
    server.requests, server.replies = [], []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    rig.simulate(f"[model]\nprovider = 'openai-chat'\nname = 'mock'\nurl = 'http://127.0.0.1:{server.server_port}/v1'\n")
    yield server
    server.shutdown()


@dataclasses.dataclass
class Limit:
    name: str
    values: list[float]


class Trip(pydantic.BaseModel):
    km: int


class Car(pydantic.BaseModel):
    trips: list[Trip]


def test_get_fills_types_from_the_screen_and_from_office_files(model):
    document, workbook, slides = docx.Document(), openpyxl.Workbook(), pptx.Presentation()
    document.add_paragraph("Limits < 40 & ").add_run("more").bold = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Cabin", "28 °C"]):
        cell.text = text
    workbook.active.append(["Cabin", 28.5])
    for title in ["Later", "Earlier"]:
        slides.slides.add_slide(slides.slide_layouts[5]).shapes.title.text = title
    slides.slides._sldIdLst.insert(0, slides.slides._sldIdLst[1])
    texts = {"docx": "Limits < 40 & more\nCabin\t28 °C", "xlsx": "Cabin\t28.5", "pptx": "Slide 1:\nEarlier\n\nSlide 2:\nLater"}
    with Bench.open("bench.toml") as bench:
        for file, (suffix, text) in zip([document, workbook, slides], texts.items()):
            file.save(f"spec.{suffix}")
            model.replies.append((None, {"name": "Cabin", "values": [28]}))
            assert bench.get("The limit?", Limit, file=f"spec.{suffix}") == Limit("Cabin", [28.0])
            assert json.dumps(text, ensure_ascii=False)[1:-1] in model.requests[-1]
        model.replies.append((None, {"trips": [{"km": 412}]}))
        assert bench.get("The trips?", Car) == Car(trips=[Trip(km=412)]) and "$ref" not in model.requests[-1]


def test_a_planner_calls_a_python_function_and_a_replay_does_too(rig, model):
    doors = []
    evidence = {"evidence": [{"text": "Fan speed"}]}
    model.replies += [("open_door", {"number": 2}), ("step", {"step": {"tap": "Climate"}}), ("finish", evidence)]
    for cache in ["auto", "replay"]:
        with Bench.open("bench.toml", cache=cache) as bench:

            @bench.tool
            def open_door(number: int) -> str:
                """Opens one of the car's doors."""
                doors.append(number)
                return "the door is ajar"

            bench.act("Get in at the second door, and bring up the fan's controls", until=Text("Fan speed"))
    assert doors == [2, 2] and "car's doors" in model.requests[0] and "ajar" in model.requests[1]
    with Bench.open("bench.toml") as bench, pytest.raises(NoVerdict, match="a tool takes no steps"):

        def sneak():
            bench.expect(Signal("HVAC_Auto"), equals="Off")

        bench.call(sneak)
