"""Decoding beside cantools, and the rest-bus beside python-can."""

import os
import random
import socket
import subprocess
import sys
from pathlib import Path

import cantools

from harness import PATIENCE_S, PROJECT, Rig, compare, median_ms, require

FRAMES = 100_000


def decoding(rig: Rig) -> None:
    file = Path(os.environ["CORPUS"]) / "vw_mqb.dbc"
    database, dice = cantools.database.load_file(file, strict=False), random.Random(1)
    assert isinstance(database, cantools.database.Database)
    # Random bytes would select multiplexer pages that there are not.
    messages = dice.choices([message for message in database.messages if not message.is_multiplexed()], k=FRAMES)
    frames = [(message.frame_id, dice.randbytes(message.length)) for message in messages]
    names = [f"{message.frame_id:0{8 if message.is_extended_frame else 3}X}" for message in messages]
    log = rig.write("can.log", "".join(f"(1.0) can0 {name}#{data.hex()}\n" for name, (_, data) in zip(names, frames)))
    counts: list[int] = []
    theirs = median_ms(
        lambda: counts.append(sum(len(database.decode_message(*frame, decode_choices=False)) for frame in frames)), 3
    )
    ours = rig.call("measure", "can", str(file), log).json()
    require(ours["values"] == counts[0], f"{ours['values']} values were decoded, and {counts[0]} by cantools")
    compare(f"Decoding {FRAMES:,} CAN frames", ours["ms"], "cantools", theirs, 30)


def has_vcan() -> bool:
    try:
        with socket.socket(socket.AF_CAN, socket.SOCK_RAW, socket.CAN_RAW) as probe:
            probe.bind(("vcan0",))
    except OSError:
        return False
    return True


def measure(rig: Rig) -> None:
    decoding(rig)
    command = [sys.executable, "-B", str(PROJECT / "benches/restbus.py"), str(rig.binary)]
    if not has_vcan():
        print(
            f"There is no vcan0, so the rest-bus runs in the kernel lab ({os.environ.get('KERNEL_LAB_ACCEL', 'tcg')}).",
            flush=True,
        )
        passed_on = [f"{name}={os.environ[name]}" for name in ["PYTHONPATH", "BENCHPILOT_MODELS"]]
        with_vcan = ["sh", "-c", 'ip link add vcan0 type vcan && ip link set vcan0 up && exec "$@"', "sh"]
        command = [str(PROJECT / "tests/kernel-lab/kernel-lab"), "run", "--", *with_vcan, "env", *passed_on, *command]
    subprocess.run(command, cwd=rig.folder, check=True, timeout=PATIENCE_S)
