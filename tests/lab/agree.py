"""Checks a rest-bus recording with cantools and python-can. Usage: agree.py FOLDER"""

import sys
from itertools import pairwise
from pathlib import Path

import can
import cantools

folder = Path(sys.argv[1])
database = cantools.database.load_file(folder / "rest.dbc")


def frames(name):
    return [
        (frame.arbitration_id, frame.is_extended_id, frame.is_fd, bytes(frame.data))
        for frame in can.LogReader(folder / name)
    ]


def decoded(name):
    message = database.get_message_by_name(name)
    return [message.decode(data) for (number, _, _, data) in wire if number == message.frame_id]


wire = frames("candump.log")
assert frames("can.log") == wire, "the trace differs from what candump saw"
assert frames("can.asc") == wire, "the ASC trace differs from what candump saw"

for name, counter, modulus in [("Motion", "Alive", 15), ("Plain", "Count", 16), ("Wide", "Tick", 256)]:
    counts = [values[counter] for values in decoded(name)]
    assert len(counts) > 20, (name, counts)
    assert all((before + 1) % modulus == after for before, after in pairwise(counts)), (name, counts)

speeds = [values["Speed"] for values in decoded("Motion")]
top = speeds.index(120)
assert speeds[0] == 0 and speeds[-1] == 0 and speeds[:top] == sorted(speeds[:top]) and len(set(speeds)) > 5, speeds
assert {str(values["Ignition"]) for values in decoded("Plain")} == {"On"}
assert -1.5 in [values["Slope"] for values in decoded("Wide")]
assert {"Page": 2, "Right": -7} in decoded("Pages") and {"Page": 1, "Left": 9} in decoded("Pages")
print(f"cantools and python-can agree on {len(wire)} frames")
