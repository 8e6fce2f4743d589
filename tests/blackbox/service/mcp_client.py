"""Drives the cockpit of ./bench.toml through `benchpilot mcp`. Usage: mcp_client.py BINARY"""

import asyncio
import base64
import os
import struct
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=["mcp", "--bench", "bench.toml"], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        assert {"screenshot", "tap", "goal"} <= {tool.name for tool in tools}
        # OpenAI rejects an array without them.
        parameters = [part for tool in tools for part in tool.input_schema["properties"].values()]
        assert all("items" in part for part in parameters if "array" in part.get("type", ""))

        async def call(name, fails=False, **arguments):
            result = await session.call_tool(name, arguments)
            assert result.is_error == fails, result
            return result.content[0]

        before = base64.b64decode((await call("screenshot")).data)
        assert before[1:4] == b"PNG" and struct.unpack(">II", before[16:24]) == (1280, 720)
        await call("check", fails=True, expect={"text": "Fan speed", "timeout": "100ms"})
        await call("tap", target="Climate")
        await call("check", expect={"text": "Fan speed"})
        assert "Fan speed" in (await call("read_screen")).text
        assert base64.b64decode((await call("screenshot")).data) != before
        assert "writable" in (await call("set_signals", fails=True, signals={"HVAC_Auto": "On"})).text
        await call("release")


asyncio.run(main())
