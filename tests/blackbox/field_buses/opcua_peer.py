"""A device on asyncua, as a PLC or as a panel. Usage: opcua_peer.py server|client PORT [PASSWORD]

With a password it signs and encrypts, with peer.der and peer.pem.
"""

import asyncio
import sys

from asyncua import Client, Server, ua
from asyncua.crypto.permission_rules import User, UserRole

ROLE, URL, PASSWORD = sys.argv[1], f"opc.tcp://127.0.0.1:{sys.argv[2]}", "".join(sys.argv[3:])
URI = "urn:peer"
TYPES = ua.VariantType
NODES = {
    "Level": (7.0, TYPES.Float),
    "Doubled": (0.0, TYPES.Double),
    "Start": (False, TYPES.Boolean),
    "Mode": ("idle", TYPES.String),
    "Count": (0, TYPES.Int16),
    "Sensor": (5, TYPES.Int32),
}


class Users:
    def get_user(self, _server, username=None, password=None, certificate=None):
        return User(role=UserRole.User) if (username, password) == ("bench", PASSWORD) else None


async def plc():
    server = Server(user_manager=Users() if PASSWORD else None)
    await server.init()
    server.set_endpoint(URL)
    await server.set_application_uri(URI)
    policies = ua.SecurityPolicyType
    server.set_security_policy([policies.Basic256Sha256_SignAndEncrypt if PASSWORD else policies.NoSecurity])
    if PASSWORD:
        await server.load_certificate("peer.der")
        await server.load_private_key("peer.pem")
    await server.register_namespace("urn:peer:line")
    nodes = {}
    for name, (value, kind) in NODES.items():
        nodes[name] = await server.nodes.objects.add_variable(f"ns=2;s={name}", f"2:{name}", value, kind)
        await nodes[name].set_writable(name != "Doubled")
    async with server:
        print("ready", flush=True)
        while True:
            level, start = await nodes["Level"].read_value(), await nodes["Start"].read_value()
            await nodes["Doubled"].write_value(level * 2)
            await nodes["Mode"].write_value("running" if start else "idle")
            status = ua.StatusCodes.UncertainSensorNotAccurate if start else ua.StatusCodes.Good
            await nodes["Sensor"].write_value(ua.DataValue(ua.Variant(5, TYPES.Int32), ua.StatusCode(status)))
            await asyncio.sleep(0.02)


async def session():
    client = Client(URL, watchdog_intervall=10)
    client.application_uri = URI
    if PASSWORD:
        await client.set_security_string("Basic256Sha256,SignAndEncrypt,peer.der,peer.pem")
        client.set_user("bench")
        client.set_password(PASSWORD)
    changes = asyncio.Queue()

    class Handler:
        def datachange_notification(self, _node, _value, data):
            changes.put_nowait(data.monitored_item.Value)

    async with client:
        nodes = {name: client.get_node(f"ns=2;s={name}") for name in NODES}
        shown = [(await child.read_browse_name()).Name for child in await client.nodes.objects.get_children()]
        assert "Level" in shown, shown
        # One signal by subscription, and one by reading. No change may be lost within the long sampling interval.
        subscription = await client.create_subscription(20, Handler())
        await subscription.subscribe_data_change(nodes["Level"], sampling_interval=5000)
        was_started = False
        while True:
            while not changes.empty():
                level = changes.get_nowait()
                await nodes["Doubled"].write_value(level.Value.Value * 2 if level.StatusCode.is_good() else -1.0)
            start = (await nodes["Start"].read_data_value(raise_on_bad_status=False)).Value.Value
            if start is not None and start != was_started:
                await nodes["Mode"].write_value("running" if start else "idle")
                was_started = start
            await asyncio.sleep(0.05)


async def panel():
    print("ready", flush=True)
    while True:
        try:
            await session()
        except (OSError, ua.UaError) as error:
            print(repr(error), file=sys.stderr, flush=True)
            await asyncio.sleep(0.2)


asyncio.run(plc() if ROLE == "server" else panel())
