"""A device on pymodbus, as a PLC or as a panel. Usage: modbus_peer.py server|client PORT_OR_TERMINAL_LINK"""

import asyncio
import os
import select
import sys
import threading
import tty
from pathlib import Path

from pymodbus import ModbusException
from pymodbus.client import AsyncModbusSerialClient, AsyncModbusTcpClient
from pymodbus.server import ModbusSerialServer, ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

COILS, DISCRETE, HOLDING, INPUT = 1, 2, 3, 4
TYPES = AsyncModbusTcpClient.DATATYPE
decode, encode = AsyncModbusTcpClient.convert_from_registers, AsyncModbusTcpClient.convert_to_registers


def null_modem(link):
    """Joins two terminals. The bench gets the one behind `link`, and the other's path is returned."""
    ends = [os.openpty(), os.openpty()]
    for _, terminal in ends:
        tty.setraw(terminal)
    Path(link).unlink(missing_ok=True)
    os.symlink(os.ttyname(ends[0][1]), link)
    other = {ends[0][0]: ends[1][0], ends[1][0]: ends[0][0]}

    def carry():
        while True:
            for source in select.select(list(other), [], [])[0]:
                os.write(other[source], os.read(source, 512))

    threading.Thread(target=carry, daemon=True).start()
    return os.ttyname(ends[1][1])


async def scan(read, write, is_plc):
    """Each answer has another type or word order than its question, so that no mistake can cancel itself out."""
    words, (start,) = await read(HOLDING, 0, 6), await read(COILS, 0, 1)
    level, flow = words[0], decode(words[1:3], TYPES.FLOAT32)
    count, flags = decode(words[3:5], TYPES.INT32, "little"), words[5]
    answers = encode(-level, TYPES.INT32) + encode(flow * 2, TYPES.FLOAT32, "little")
    answers += encode(float(count), TYPES.FLOAT64) + [flags]
    await write(HOLDING, 100, answers)
    await write(COILS, 100, [start])
    if is_plc:
        await write(INPUT, 0, [level])
        await write(DISCRETE, 0, [start])
    else:
        await write(HOLDING, 109, await read(INPUT, 0, 1))
        await write(COILS, 101, await read(DISCRETE, 0, 1))


async def plc(place):
    bits = [SimData(0, count=112, values=False, datatype=DataType.BITS)]
    words = [SimData(0, count=112, values=0, datatype=DataType.REGISTERS)]
    device = SimDevice(id=1, simdata=(bits, list(bits), words, list(words)))
    if place.isdigit():
        server = ModbusTcpServer(device, address=("127.0.0.1", int(place)))
    else:
        server = ModbusSerialServer(device, port=null_modem(place))
    await server.serve_forever(background=True)
    await server.async_setValues(1, HOLDING, 0, [70])

    async def read(table, first, count):
        return (await server.async_getValues(1, table, first, count))[:count]

    async def write(table, first, values):
        await server.async_setValues(1, table, first, values)

    print("ready", flush=True)
    while True:
        await scan(read, write, is_plc=True)
        await asyncio.sleep(0.02)


async def panel(place):
    if place.isdigit():
        client = AsyncModbusTcpClient("127.0.0.1", port=int(place), timeout=1, retries=0, reconnect_delay=0)
    else:
        client = AsyncModbusSerialClient(null_modem(place), timeout=1, retries=0, reconnect_delay=0)
    readers = {
        COILS: client.read_coils,
        DISCRETE: client.read_discrete_inputs,
        HOLDING: client.read_holding_registers,
        INPUT: client.read_input_registers,
    }
    troubles = []

    async def read(table, first, count):
        answer = await readers[table](first, count=count)
        if answer.isError():
            raise ValueError(answer.exception_code)
        return answer.registers or answer.bits[:count]

    async def write(table, first, values):
        await (client.write_registers if table == HOLDING else client.write_coils)(first, values)

    print("ready", flush=True)
    while True:
        try:
            if client.connected or await client.connect():
                await scan(read, write, is_plc=False)
                # Once it gets through again, it reports the last trouble: an exception's code, or 99 for silence.
                if troubles:
                    await write(HOLDING, 110, troubles[-1:])
                    troubles.clear()
        except ValueError as exception:
            troubles.append(exception.args[0])
        except ModbusException:
            troubles.append(99)
        await asyncio.sleep(0.02)


asyncio.run((plc if sys.argv[1] == "server" else panel)(sys.argv[2]))
