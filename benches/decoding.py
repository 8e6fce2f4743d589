"""Decoding CAN frames, beside cantools."""

import os
import random
from pathlib import Path

import cantools

from harness import Rig, compare, median_ms, require, row

FRAMES = 100_000


def takes_any_bytes(message: cantools.database.Message) -> bool:
    """Random bytes would select multiplexer pages that there are not, and cantools refuses signals that overlap."""
    try:
        message.decode(bytes(message.length))
    except cantools.database.DecodeError:
        return False
    return not message.is_multiplexed()


def measure(rig: Rig) -> None:
    file = Path(os.environ["CORPUS"]) / "vw_mqb.dbc"
    if not file.exists():
        row("Decoding CAN frames", "needs opendbc's vw_mqb.dbc, in the folder that CORPUS names", False)
        return
    database, dice = cantools.database.load_file(file, strict=False), random.Random(1)
    assert isinstance(database, cantools.database.Database)
    messages = dice.choices([message for message in database.messages if takes_any_bytes(message)], k=FRAMES)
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
