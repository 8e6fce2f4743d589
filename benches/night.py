"""The service on a schedule, while its display drops and its model fails at random. MINUTES and SEED set it."""

import contextlib
import json
import os
import random
import statistics
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from device import Device, pixels
from harness import HD, PROJECT, Rig, Service, megabytes, require, row, test

DICE = random.Random(int(os.environ.get("SEED", "1")))
FAULTS: Counter[str] = Counter()
RADIO = "{ goal = 'Tap Radio', until = { text = 'Station 4' } }"
PHONE = "{ goal = 'Tap Phone', until = { text = 'No calls' } }"
# Each test's name begins with the one verdict that it may have beside `error`.
TESTS = {
    "passed: routes": f"{RADIO}, {PHONE}",
    "passed: absence": f"{RADIO}, {{ expect = {{ text = 'No calls', absent = true }} }}",
    "passed: timed": f"{RADIO}, {{ tap = 'Phone' }}, {{ expect = {{ text = 'No calls', within = '3s', for = '1s' }} }}",
    "passed: judged": f"{PHONE}, {{ verify = 'The page is tidy' }}",
    "passed: by the model": f"{PHONE}, {{ goal = 'Get me to the music', until = {{ text = 'Station 4' }} }}",
    "failed: value": f"{RADIO}, {{ expect = {{ text = 'Station 5', timeout = '1s' }} }}",
    "failed: absence": f"{RADIO}, {{ expect = {{ text = 'Station 4', absent = true, timeout = '1s' }} }}",
    "failed: disappearance": f"{PHONE}, {{ expect = {{ text = 'No calls', disappears = true, timeout = '1s' }} }}",
    "failed: judged": f"{PHONE}, {{ verify = 'The page is upside down' }}",
}


def page(text: str, ground: tuple[int, int, int]) -> Image.Image:
    picture, font = Image.new("RGB", HD, ground), ImageFont.truetype(PROJECT / "assets/fonts/Inter-Regular.otf", 32)
    for words, place in [("Radio", (200, 100)), ("Phone", (900, 100)), (text, (540, 400))]:
        ImageDraw.Draw(picture).text(place, words, "white", font)
    return picture


class Model(BaseHTTPRequestHandler):
    """Answers rightly, unless it fails."""

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["content-length"]))
        opinion = {"reason": "so it looks", "answer": "false" if b"upside down" in request else "true"}
        tap = {"id": "1", "function": {"name": "tap", "arguments": json.dumps({"x": 230, "y": 120})}}
        message = {
            "role": "assistant",
            **({"tool_calls": [tap]} if "tools" in json.loads(request) else {"content": json.dumps(opinion)}),
        }
        fault = DICE.choice(["500", "429", "401", "silence", "hang-up", "torn", "cut off", "prose"] + [""] * 12)
        FAULTS["model failures"] += bool(fault)
        if fault in ["silence", "hang-up"]:
            time.sleep(4 * (fault == "silence"))
            return
        if fault == "prose":
            message = {"role": "assistant", "content": "All is well, it is true, and the test has passed."}
        body = json.dumps(
            {"choices": [{"message": message, "finish_reason": "length" if fault == "cut off" else "stop"}]}
        )
        self.send_response(int(fault) if fault.isdigit() else 200)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2 if fault == "torn" else None].encode())

    def log_message(self, *_: object) -> None:
        pass


def keep_dropping(device: Device) -> None:
    while True:
        time.sleep(DICE.expovariate(1 / 12))
        device.drop(DICE.choice([0, 0.1, 1, 3]))
        FAULTS["drops"] += 1


def sample(rig: Rig, service: Service) -> dict[str, float]:
    disk = 0
    for folder, _, names in os.walk(rig.folder / "state"):
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                disk += Path(folder, name).stat().st_size
    descriptors, threads = (len(os.listdir(f"/proc/{service.pid}/{kind}")) for kind in ["fd", "task"])
    return {
        "memory, MB": megabytes(service.pid, "VmRSS"),
        "descriptors": descriptors,
        "threads": threads,
        "disk, MB": disk / 1e6,
    }


def measure(rig: Rig) -> None:
    radio, phone = page("Station 4", (20, 30, 70)), page("No calls", (60, 20, 30))
    frames = [pixels(radio), pixels(phone)]
    device = Device(phone, lambda x, _: [frames[x > HD[0] // 2]])
    model = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    rig.write("plan.toml", "".join(test(name, steps) for name, steps in TESTS.items()))
    schedule = "".join(
        f"[[schedule]]\nname = '{cache}'\nplans = ['plan.toml']\nevery = '2s'\ncache = '{cache}'\n"
        for cache in ["auto", "record"]
    )
    settings = f"""service.keep_megabytes = 10
        [model]
        provider = 'openai-chat'
        name = 'mock'
        url = 'http://127.0.0.1:{model.server_port}/v1'
        timeout = '3s'
        retries = 1
        {schedule}"""
    rig.write("bench.toml", device.bench(settings))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    threading.Thread(target=keep_dropping, args=[device], daemon=True).start()

    samples, results = [], {}
    with rig.serve() as service:
        end = time.monotonic() + 60 * float(os.environ.get("MINUTES", "30"))
        while time.monotonic() < end:
            time.sleep(2)
            samples.append(sample(rig, service))
            for run in service.ask("/api/runs?limit=3"):
                if run["id"] not in results:
                    results[run["id"]] = service.ask(f"/api/runs/{run['id']}/files/result.json")["tests"]

    tests = [one for run in results.values() for one in run]
    wrong = [one for one in tests if one["verdict"] != "error" and not one["id"].startswith(one["verdict"])]
    row("Faults", ", ".join(f"{count} {kind}" for kind, count in FAULTS.items()))
    row(
        f"Verdicts in {len(results)} runs",
        f"{dict(Counter(one['verdict'] for one in tests))}; {len(wrong)} wrong",
        not wrong,
    )
    row("  errors", str(dict(Counter(one["reason"]["code"] for one in tests if one["verdict"] == "error"))))
    are_flat = []
    for name in samples[0]:
        third = len(samples) // 3
        means = [
            statistics.mean(one[name] for one in samples[start : start + third]) for start in [0, third, 2 * third]
        ]
        are_flat.append(means[2] <= 1.03 * means[1] + 1)
        row(f"Mean {name}, by thirds", " ".join(f"{mean:.1f}" for mean in means), are_flat[-1])
    require({one["id"] for one in tests if one["verdict"] != "error"} == TESTS.keys(), "a test never had a verdict")
    if wrong or not all(are_flat):
        raise SystemExit(f"the soak has failed: {wrong}")
