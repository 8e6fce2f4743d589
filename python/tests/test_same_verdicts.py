"""The same steps give the same verdicts as a plan and from Python, whatever the pauses between them."""

import json
import os
import random
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from benchpilot import Bench, BenchError

SEED = int(os.environ.get("SEED", "7"))
TESTS = int(os.environ.get("TESTS", "14"))
FRESH = [{"send_line": "defaults"}, {"expect": {"console": "restored"}}]


def piece(choose):
    """Steps that hold or fail by a wide margin, so that the machine's load decides nothing."""
    speed, lamp = choose([40, 88]), {"color": "green", "region": "left indicator"}
    quick = {"timeout": "1500ms"}
    return choose([
        [{"set": {"VehicleSpeed": speed}}, {"expect": {"number": choose([speed] * 3 + [55]), "region": "speedometer", **quick}}],
        [{"set": {"ABS_Warning": "On"}}, {"expect": {"color": "amber", "region": "ABS lamp", "within": choose(["3s", "200ms"])}}],
        [{"set": {"TurnIndicator": "Left"}}, {"expect": {**lamp, **choose([{"once": True}, {"for": "1s"}])}}],
        [{"set": {"SensorFault": "On"}}, {"wait": "1200ms"}, {"expect": {"text": "Sensor fault", "absent": True, **quick}}],
        [{"goal": choose(["Open Media", "Open Climate"])}, {"expect": {"heading": "Media", **quick}}],
        [{"key": "volume_up"}, {"expect": {"signal": "Media_Volume", "min": 45, **quick}}],
        [{"never": {"text": "Sensor fault"}, "during": [{"set": {choose(["SensorFault", "HighBeam"]): "On"}}, {"wait": "1200ms"}]}],
        [{"goal": "Press the volume down key"}],
    ])  # fmt: skip


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)


def take(bench, steps, pause):
    for step in steps:
        pause()
        if "never" in step:
            with bench.never(step["never"]):
                take(bench, step["during"], pause)
        else:
            bench.step(step)


def test_a_plan_and_a_script_with_pauses_agree(rig):
    rig.simulate("late = '400ms'\n[timing]\nreaction = '900ms'\ntimeout = '3s'")
    chance = random.Random(SEED)
    tests = [FRESH + piece(chance.choice) + (piece(chance.choice) if chance.random() < 0.4 else []) for _ in range(TESTS)]
    Path("plan.toml").write_text("".join(f"[[test]]\nid = '{id}'\nsteps = {inline(steps)}\n" for id, steps in enumerate(tests)))
    subprocess.run([os.environ["BENCHPILOT"], "run", "plan.toml", "--bench", "bench.toml", "--cache", "off"], check=False)
    of_plan = rig.verdicts()
    with Bench.open("bench.toml", cache="off") as bench:
        for id, steps in enumerate(tests):
            with suppress(BenchError), bench.test(str(id)):
                take(bench, steps, lambda: time.sleep(chance.choice([0, 0, 0.2, 1.6])))
    assert rig.verdicts() == of_plan
    assert len({code for _, code in of_plan}) >= 3, of_plan
