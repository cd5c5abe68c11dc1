"""The server's streams. The hook's calls are answered on them, ahead of the SDK.

The SDK's validation, tracing and hand-overs between tasks would add half to a hook's time.
"""

import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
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
        requests: SimpleQueue[str] = SimpleQueue()
        with (
            open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False) as lines,
            open(sys.stdout.fileno(), "wb", closefd=False) as out,
            ThreadPoolExecutor(1) as thread,
        ):
            sdk = thread.submit(anyio.run, _run_sdk, server, _Wire(requests, out))
            try:
                while not sdk.done() and (line := lines.readline()):
                    if call := _hook_call(line):
                        _answer_hook(*call, out)
                    else:
                        requests.put(line)
            finally:
                requests.put("")
        sdk.result()

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        if name != RESIDENT_TOOL:
            return await super().call_tool(name, arguments, context)
        return CallToolResult(content=[TextContent(type="text", text=_hook_reply(arguments))])


class _Wire(anyio.AsyncFile[str]):
    """The SDK's side of both streams."""

    def __init__(self, requests: SimpleQueue[str], out: BufferedWriter) -> None:
        self._requests, self._out = requests, out

    async def readline(self) -> str:
        return await anyio.to_thread.run_sync(self._requests.get)

    async def write(self, text: Any) -> int:
        """In one piece, under the buffer's lock, so that two threads' replies never mix."""
        return self._out.write(text.encode(errors="replace"))

    async def flush(self) -> None:
        self._out.flush()


async def _run_sdk(server: Any, wire: _Wire) -> None:
    async with stdio_server(wire, wire) as (requests, replies):
        await server.run(requests, replies, server.create_initialization_options())


def _hook_call(line: str) -> tuple[int | str, dict[str, Any]] | None:
    """Its id and parameters, if the line is a call of the hook's tool."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match message:
        case {
            "id": int() | str() as request_id,
            "method": "tools/call",
            "params": {"name": name} as params,
        } if name == RESIDENT_TOOL:
            return request_id, dict(params)
    return None


def _answer_hook(request_id: int | str, params: dict[str, Any], out: BufferedWriter) -> None:
    is_sent = False

    def send_once(text: str) -> None:
        nonlocal is_sent
        if not is_sent:
            is_sent = True
            with suppress(OSError):  # no fault of the hook's; the flush below meets it again
                out.write(_hook_response(request_id, params, text).encode())
                out.flush()

    send_once(_hook_reply(params.get("arguments", {}), send_once))
    out.flush()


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
