"""The server's streams. The hook's calls are answered on them, ahead of the SDK.

The SDK's validation, tracing and hand-overs between tasks would add half to a hook's time.
"""

import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BufferedWriter
from queue import SimpleQueue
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

    def serve(self) -> None:
        """The main thread reads, so that a hook's call waits for no other. The SDK has its own."""
        # The SDK has no public way to be given a stream. Without this name, replies are slower.
        server = getattr(self, "_lowlevel_server", None)
        if server is None:
            self.run("stdio")
            return
        with (
            open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False) as lines,
            open(sys.stdout.fileno(), "wb", closefd=False) as out,
            ThreadPoolExecutor(1) as thread,
        ):
            wire = _Wire(out)
            sdk = thread.submit(anyio.run, _run_sdk, server, wire)
            try:
                while not sdk.done() and (line := lines.readline()):
                    wire.receive(line)
            finally:
                wire.receive("")
        sdk.result()

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        if name != RESIDENT_TOOL:
            return await super().call_tool(name, arguments, context)
        return CallToolResult(content=[TextContent(type="text", text=_hook_reply(arguments))])


class _Wire:
    """A file to the SDK, which reads from it the messages that are not the hook's."""

    def __init__(self, out: BufferedWriter) -> None:
        self._out = out
        self._lines: SimpleQueue[str] = SimpleQueue()
        self.readline, self.flush = self._lines.get, out.flush

    def receive(self, line: str) -> None:
        """An empty string is the end."""
        match _parsed(line):
            case {
                "id": int() | str() as request_id,
                "method": "tools/call",
                "params": {"name": name, "arguments": dict()} as params,
            } if name == RESIDENT_TOOL:
                self._answer_hook(request_id, params)
            case _:
                self._lines.put(line)

    def write(self, text: str) -> None:
        """One write under the buffer's lock, so that two threads' replies never mix."""
        self._out.write(text.encode(errors="replace"))

    def _answer_hook(self, request_id: int | str, params: dict[str, Any]) -> None:
        is_sent = False

        def send_once(text: str) -> None:
            nonlocal is_sent
            if not is_sent:
                is_sent = True
                self.write(_hook_response(request_id, params, text))
                self.flush()

        send_once(_hook_reply(params["arguments"], send_once))


async def _run_sdk(server: Any, wire: Any) -> None:
    async with stdio_server(anyio.wrap_file(wire), anyio.wrap_file(wire)) as (requests, replies):
        await server.run(requests, replies, server.create_initialization_options())


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _hook_response(request_id: int | str, params: dict[str, Any], text: str) -> str:
    result = {"content": [{"type": "text", "text": text}], "isError": False}
    # The versions of the protocol that each request names are those that require this.
    if isinstance(meta := params.get("_meta"), dict) and PROTOCOL_VERSION_META_KEY in meta:
        result["resultType"] = "complete"
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result}) + "\n"


def _hook_reply(arguments: dict[str, Any], send_early: Callable[[str], None] | None = None) -> str:
    """Call it in the main thread, because the deadline is a signal."""
    client = clients.get()
    payload = partial(client.resident_payload, arguments)
    return respond.respond(client.name, payload, resident=True, send_early=send_early)
