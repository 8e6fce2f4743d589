"""An MCP server with one tool, on the official SDK. Usage: mcp_server.py [PORT]"""

import sys

from mcp.server import MCPServer

server = MCPServer("lab", log_level="CRITICAL")


@server.tool()
def add(a: int, b: int) -> str:
    """Adds two counts."""
    if a < 0:
        raise ValueError("negative")
    return str(a + b)


if sys.argv[1:]:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
else:
    server.run()
