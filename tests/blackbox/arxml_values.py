"""Compares `can list`, `decode` and `encode` with cantools. Usage: arxml_values.py FILE..."""

import json
import math
import os
import random
import subprocess
import sys

import cantools

chance = random.Random(1)


def can(path, arguments, lines=()):
    command = [os.environ["BENCHPILOT"], "can", *arguments, "--json", "--arxml", path]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=False)


def answers(path, arguments, lines=()):
    outcome = can(path, arguments, lines)
    assert outcome.returncode == 0, outcome.stderr
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def payload(message):
    """Random bytes that cantools decodes, which rules out unknown pages, with floats that JSON can hold."""
    while True:
        data = chance.randbytes(message.length)
        try:
            if all(map(math.isfinite, message.decode(data, decode_choices=False).values())):
                return data
        except cantools.database.DecodeError:
            pass


def frame_data(message):
    if not message.is_container:
        return payload(message)
    data = b""
    for pdu in chance.sample(message.contained_messages, chance.randint(1, len(message.contained_messages))):
        part = message.encode([(pdu.name, payload(pdu))])
        data += part if len(data + part) <= message.length else b""
    return data


def line(message, data):
    length = next(length for length in [*range(9), 12, 16, 20, 24, 32, 48, 64] if length >= len(data))
    digits = 8 if message.is_extended_frame else 3
    return f"(0.0) can0 {message.frame_id:0{digits}X}##0{data.ljust(length, bytes(1)).hex()}"


def parts(message, data):
    """The message, or each PDU of a container, with its bytes."""
    if not message.is_container:
        return [(message, data[: message.length])]
    return [(pdu, own) for pdu, own in message.unpack_container(data) if pdu != 0]


def assert_same(ours, message, data):
    expected = parts(message, data)
    assert ours["message"] == message.name, (ours, message)
    for actual, (pdu, own) in zip(ours["pdus"] if message.is_container else [ours], expected, strict=True):
        values = pdu.decode(own, decode_choices=False)
        labels = {name: value.name for name, value in pdu.decode(own).items() if hasattr(value, "name")}
        assert (actual["message"], actual["labels"], set(actual["signals"])) == (pdu.name, labels, set(values)), (actual, values)
        assert all(math.isclose(actual["signals"][name], values[name], rel_tol=1e-9) for name in values), (actual, values)
        assert set(values) <= set(ours["signals"])


def compare_descriptions(path, database):
    listed = {entry["name"]: entry for entry in answers(path, ["list"])[0]}
    everything = [(frame, message) for frame in database.messages for message in [frame, *(frame.contained_messages or [])]]
    assert set(listed) == {message.name for _, message in everything}
    for frame, message in everything:
        ours = listed[message.name]
        assert (ours["id"], ours["length"], ours["cycle_ms"]) == (frame.frame_id, message.length, message.cycle_time), ours
        assert ours["fd"] == (frame.is_fd or frame.length > 8), ours
        # cantools does not read a frame's ports, so it may know no sender.
        assert frame.is_container or not message.senders or set(ours["senders"]) == set(message.senders), ours
        signals = {signal["name"]: signal for signal in ours["signals"]}
        assert set(signals) == {signal.name for signal in message.signals}, ours
        for signal in message.signals:
            assert signals[signal.name]["unit"] == (signal.unit or ""), ours
            assert set(signals[signal.name]["values"]) == {str(name) for name in (signal.choices or {}).values()}, ours
            assert signal.maximum is None or all(map(math.isclose, signals[signal.name]["range"], [signal.minimum, signal.maximum])), ours
        if not message.is_container:
            [(_, blank)] = parts(frame, bytes.fromhex(answers(path, ["encode", message.name])[0]["data"]))
            for name, raw in message.decode(blank, decode_choices=False, scaling=False).items():
                signal = message.get_signal_by_name(name)
                assert signal.raw_initial is None or (raw - signal.raw_initial) % 2**signal.length == 0, (name, raw)


def compare_frames(path, database):
    frames = [(message, frame_data(message)) for message in database.messages for _ in range(40)]
    decoded = answers(path, ["decode"], [line(*frame) for frame in frames])
    encoded = answers(path, ["encode", "--beyond-range"], map(json.dumps, decoded))
    for (message, data), ours, again in zip(frames, decoded, encoded, strict=True):
        assert_same(ours, message, data)
        assert_same(ours, message, bytes.fromhex(again["data"]))
    return len(frames)


count = 0
for path in sys.argv[1:]:
    listing = can(path, ["list"])
    try:
        database = cantools.database.load_file(path, strict=False)
    except cantools.database.UnsupportedDatabaseFormatError:
        assert path in listing.stderr and listing.returncode in (0, 2), listing
        print(f"cantools refuses it, and benchpilot says: {listing.stderr.strip()}")
        continue
    if database.autosar and database.autosar.arxml_version.startswith("3"):
        assert listing.returncode == 2 and "AUTOSAR 3" in listing.stderr, listing
        continue
    compare_descriptions(path, database)
    count += compare_frames(path, database)
print(f"cantools agrees on {count} frames")
assert count > 0
