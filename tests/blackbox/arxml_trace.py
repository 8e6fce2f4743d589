"""Checks the trace of a rest-bus from rest.arxml with cantools and autosar-e2e."""

from collections import defaultdict
from itertools import groupby, pairwise

import can
import cantools
import e2e

database = cantools.database.load_file("rest.arxml", strict=False)
sent = defaultdict(list)
for frame in can.LogReader("out/can.log"):
    if not frame.is_rx:
        message = database.get_message_by_frame_id(frame.arbitration_id, frame.is_extended_id)
        data = bytes(frame.data)
        assert frame.is_fd == message.is_fd
        for pdu, own in message.unpack_container(data) if message.is_container else [(message, data)]:
            if pdu != 0:
                sent[pdu.name].append((own, pdu.decode(own)))


def runs(values):
    return [value for value, _ in groupby(values)]


def course(name, signal):
    return runs(values[signal] for _, values in sent[name] if signal in values)


assert course("Motion", "Speed") == [12.5, 88.8, 12.5] and course("Motion", "Gear") == ["P", "D & S", "P"]
assert course("Pages", "Right") == [0, -7, 0] and course("Pages", "Left") == [9]
assert course("Doors", "Door") == [3, 4, 3] and course("Road", "Slope") == [-1.5, 2.25, -1.5]
assert course("Secured", "Wiper") == [0, 2, 0]
assert [values["Fan"] for _, values in sent["Climate"]] == [5, 0], "a PDU with no cycle is sent once for each change"
assert len(sent["Doors"]) > 1.5 * len(sent["Road"]), "each PDU of a container has its own cycle"

sent["First"] = [(data, values) for data, values in sent["Pages"] if "Left" in values]
nibble = e2e.p11.E2E_P11_DATAID_NIBBLE
for name, is_sound, counter, modulus in [
    ("Motion", lambda data: e2e.p01.e2e_p01_check(data[5:], 0x123), lambda data: data[6] & 15, 15),
    ("First", lambda data: e2e.p05.e2e_p05_check(data, 0x55), lambda data: data[2], 256),
    ("Doors", lambda data: e2e.p02.e2e_p02_check(data, bytes(range(40, 56))), lambda data: data[1] & 15, 16),
    ("Road", lambda data: e2e.p04.e2e_p04_check(data, 0x0A0B0C0D, offset=4), lambda data: data[7], 256),
    ("Climate", lambda data: e2e.p06.e2e_p06_check(data[2:], 0x1234, offset=1), lambda data: data[7], 256),
    ("Radar", lambda data: e2e.p07.e2e_p07_check(data, 7, offset=2), lambda data: data[17], 256),
    ("Seats", lambda data: e2e.p11.e2e_p11_check(data, 0x321, data_id_mode=nibble), lambda data: data[1] & 15, 15),
]:
    payloads = [bytearray(data) for data, _ in sent[name]]
    assert runs(map(is_sound, payloads)) == ([True, False, True] if name == "Radar" else [True]), name
    assert all((before + 1) % modulus == after for before, after in pairwise(map(counter, payloads))), name
