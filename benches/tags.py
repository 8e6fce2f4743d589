"""2,000 tags that each change ten times a second, on each field bus: whether a change is lost, and at what cost.

The other ends of Modbus and MQTT are a few lines each, so that they leave the two cores to the bench.
"""

import asyncio
import json
import socket
import struct
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from asyncua import ua
from asyncua.client.client import Client
from asyncua.ua.attribute_ids import AttributeIds
from asyncua.ua.uaerrors import UaError

from harness import Rig, require, row

TAGS, PERIOD_S, SECONDS, TARGET_PERCENT = 2000, 0.1, 20, 10
REGISTERS_A_WRITE, TAGS_A_DOCUMENT = 100, 50


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def connect(port: int) -> socket.socket:
    for _ in range(500):
        with suppress(ConnectionRefusedError):
            connection = socket.create_connection(("127.0.0.1", port), timeout=30)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return connection
        time.sleep(0.02)
    raise SystemExit(f"nothing listens on port {port}")


def counts() -> Iterator[int]:
    """One count in each period. After a delay it does not catch up, so each lasts most of a period."""
    for count in range(1, 65_536):
        due = time.monotonic() + PERIOD_S
        yield count
        time.sleep(max(0, due - time.monotonic()))


def modbus_plc(port: int) -> None:
    with socket.create_server(("127.0.0.1", port)) as server, server.accept()[0] as connection:
        began = time.monotonic()
        while request := connection.recv(12, socket.MSG_WAITALL):
            number, size = int((time.monotonic() - began) / PERIOD_S), int.from_bytes(request[10:])
            header = struct.pack(">HBBB", 3 + 2 * size, 1, 3, 2 * size)
            connection.sendall(request[:4] + header + struct.pack(">H", number) * size)


def modbus_panel(port: int) -> None:
    with connect(port) as connection:
        for count in counts():
            for first in range(0, TAGS, REGISTERS_A_WRITE):
                size = REGISTERS_A_WRITE
                header = struct.pack(">HHHBBHHB", 0, 0, 7 + 2 * size, 1, 16, first, size, 2 * size)
                connection.sendall(header + struct.pack(">H", count) * size)
                connection.recv(12, socket.MSG_WAITALL)


def mqtt_device(port: int, messages: Callable[[int], list[tuple[str, str]]]) -> None:
    def packet(kind: int, body: bytes) -> bytes:
        length = [len(body)] if len(body) < 128 else [len(body) & 127 | 128, len(body) >> 7]
        return bytes([kind, *length]) + body

    with connect(port) as connection:
        connection.sendall(packet(0x10, b"\0\4MQTT\4\2\0\0\0\0"))
        for count in counts():
            bodies = (len(topic).to_bytes(2) + (topic + payload).encode() for topic, payload in messages(count))
            connection.sendall(b"".join(packet(0x30, body) for body in bodies))


async def opcua_panel(port: int) -> None:
    connect(port).close()
    async with Client(f"opc.tcp://127.0.0.1:{port}", timeout=30) as client:
        number = ua.Variant(0, ua.VariantType.Int32)
        value = ua.DataValue(number, None)
        nodes = [ua.NodeId.from_string(f"ns=2;i={tag + 1}") for tag in range(TAGS)]
        writes = [ua.WriteValue(node, AttributeIds.Value, None, value) for node in nodes]
        for count in counts():
            number.Value = count
            await client.uaclient.write(ua.WriteParameters(writes))


def in_background(peer: Callable[[], object]) -> None:
    """It ends when its connection does."""

    def run() -> None:
        with suppress(OSError, UaError):
            peer()

    threading.Thread(target=run, daemon=True).start()


def record(rig: Rig, name: str, bus: str, header: str, place: Callable[[int], str]) -> None:
    own = Rig(rig.binary, rig.folder / name.replace(" ", "-"))
    own.write("tags.csv", f"name,{header}\n" + "".join(f"Tag{tag},{place(tag)}\n" for tag in range(TAGS)))
    own.write("bench.toml", f"display.kind = 'sim'\n{bus}\nname = 'bus'\nmap = 'tags.csv'")
    taken = own.call("measure", "tags", "bench.toml", str(SECONDS)).json()
    rate, percent = taken["changes"] / TAGS / SECONDS, 100 * taken["cpu_seconds"] / SECONDS
    require(rate > 1 and not taken["outages"], f"{name} had no steady traffic: {taken}")
    result = f"{rate:.1f} Hz, {taken['missing']:.0f} changes lost, {percent:.1f}% of a core, target {TARGET_PERCENT}"
    row(f"{TAGS} tags, {name}", result, rate > 9.5 and not taken["missing"] and percent < TARGET_PERCENT)


def measure_modbus(rig: Rig, role: str, peer: Callable[[int], None]) -> None:
    port = free_port()
    in_background(lambda: peer(port))
    bus = f"[[modbus]]\nrole = '{role}'\naddress = '{port}'"
    record(rig, f"Modbus {role}", bus, "address", lambda tag: str(40001 + tag))


def measure_mqtt(
    rig: Rig, name: str, place: Callable[[int], str], messages: Callable[[int], list[tuple[str, str]]]
) -> None:
    port = free_port()
    settings = rig.write("broker.conf", f"listener {port} 127.0.0.1\nallow_anonymous true\nmax_queued_messages 0\n")
    with subprocess.Popen(["/usr/sbin/mosquitto", "-c", settings], stderr=subprocess.DEVNULL) as broker:
        try:
            connect(port).close()
            in_background(lambda: mqtt_device(port, messages))
            record(rig, name, f"[[mqtt]]\nurl = 'mqtt://127.0.0.1:{port}'", "topic,json", place)
        finally:
            broker.terminate()


def documents(count: int) -> list[tuple[str, str]]:
    document = json.dumps({f"v{index}": count for index in range(TAGS_A_DOCUMENT)})
    return [(f"t/{topic}", document) for topic in range(TAGS // TAGS_A_DOCUMENT)]


def measure_opcua(rig: Rig) -> None:
    """A panel writes to one benchpilot's server, and another benchpilot subscribes to that."""
    port = free_port()

    def record_as(role: str) -> None:
        bus = f"[[opcua]]\nrole = '{role}'\nurl = 'opc.tcp://127.0.0.1:{port}'\nsecurity = 'none'"
        record(rig, f"OPC UA {role}", bus, "node,type", lambda tag: f"ns=2;i={tag + 1},i32")

    in_background(lambda: asyncio.run(opcua_panel(port)))
    record_as("server")
    bus = f"[[opcua]]\nrole = 'server'\nurl = 'opc.tcp://127.0.0.1:{port}'\nsecurity = 'none'\nname = 'bus'"
    rig.write("bench.toml", f"display.kind = 'sim'\n{bus}\nmap = 'OPC-UA-server/tags.csv'")
    with ThreadPoolExecutor() as pool:
        server = pool.submit(rig.call, "measure", "tags", "bench.toml", str(SECONDS + 8))
        in_background(lambda: asyncio.run(opcua_panel(port)))
        connect(port).close()
        record_as("client")
        server.result()


def measure(rig: Rig) -> None:
    measure_modbus(rig, "client", modbus_plc)
    measure_modbus(rig, "server", modbus_panel)
    measure_mqtt(rig, "MQTT in JSON", lambda tag: "t/{},/v{}".format(*divmod(tag, TAGS_A_DOCUMENT)), documents)
    measure_mqtt(
        rig, "MQTT with a topic each", lambda tag: f"t/{tag},", lambda n: [(f"t/{tag}", str(n)) for tag in range(TAGS)]
    )
    measure_opcua(rig)
