"""The server's streams. The hook's calls are answered on them, ahead of the SDK.

The SDK's validation, tracing and hand-overs between tasks would add half to a hook's time.
"""

import json
import sys
from typing import Any

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.server.stdio import stdio_server
from mcp.types import PROTOCOL_VERSION_META_KEY, CallToolResult, TextContent

from fn_registry import clients
from fn_registry.clients.shared.hook_file import RESIDENT_TOOL

# Imported ahead of the first call, which would otherwise spend its deadline on them.
from fn_registry.hooks import hint, liveness, respond, tool_call, writes  # noqa: F401


class Server(MCPServer[None]):
    """The hook's tool is not listed, so the model never sees it."""

    async def run_stdio_async(self) -> None:
        # The SDK has no public way to be given a stream. Without this name, replies are slower.
        server = getattr(self, "_lowlevel_server", None)
        if server is None:
            await super().run_stdio_async()
            return
        with open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False) as lines:
            async with stdio_server(_Requests(lines), _Replies(sys.stdout)) as (requests, replies):
                await server.run(requests, replies, server.create_initialization_options())

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        if name != RESIDENT_TOOL:
            return await super().call_tool(name, arguments, context)
        return CallToolResult(content=[TextContent(type="text", text=_hook_reply(arguments))])


class _Requests(anyio.AsyncFile[str]):
    async def readline(self) -> str:
        """The next message that is the SDK's to answer."""
        while response := _hook_response(line := await super().readline()):
            print(response, flush=True)
        return line


class _Replies(anyio.AsyncFile[str]):
    """Writes in the main thread, as the hook does, so that two replies never mix."""

    async def write(self, text: Any) -> int:
        return self.wrapped.write(text)

    async def flush(self) -> None:
        self.wrapped.flush()


def _hook_response(line: str) -> str:
    """The JSON-RPC response, if the line is a well-formed call of the hook's tool."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return ""
    match message:
        case {
            "id": int() | str() as request_id,
            "method": "tools/call",
            "params": {"name": name, "arguments": dict(arguments)} as params,
        } if name == RESIDENT_TOOL:
            text = _hook_reply(arguments)
            result = {"content": [{"type": "text", "text": text}], "isError": False}
            # The versions of the protocol that each request names are those that require this.
            if isinstance(meta := params.get("_meta"), dict) and PROTOCOL_VERSION_META_KEY in meta:
                result["resultType"] = "complete"
            return json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result})
    return ""


def _hook_reply(arguments: dict[str, Any]) -> str:
    """Call it in the main thread, because the deadline is a signal."""
    client = clients.get()
    return respond.respond(client.name, lambda: client.resident_payload(arguments), resident=True)
