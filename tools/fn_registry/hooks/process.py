"""A command hook: a payload on stdin, perhaps a reply on stdout, and always exit 0."""

from __future__ import annotations

import gc
import os
import sys

from fn_registry import clients, hooks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A larger payload holds a text over the limit, and parsing it would only cost memory.
_MAX_PAYLOAD_BYTES = 4_000_000


def main() -> None:
    gc.disable()  # the process ends before collecting could pay
    name, payload, reply = clients.DEFAULT, b"", ""

    def read_payload() -> dict[str, Any]:
        nonlocal payload
        import json

        payload = _read_input()
        return json.loads(payload)  # type: ignore[no-any-return]

    try:
        name = _client_name()
        if hooks.are_off():
            payload, reply = _read_input(), "off" if hooks.is_probe() else ""
        else:
            from fn_registry.hooks import respond

            scope = next((each for each in (clients.USER, clients.PLUGIN) if each in sys.argv), "")
            reply = respond.respond(name, read_payload, scope=scope)
    finally:
        _end(reply or clients.silence(name, payload))


def _end(reply: str) -> None:
    """Also on an exception, whose traceback the client would show. It skips a slow shutdown."""
    try:
        sys.stdout.write(reply)
        sys.stdout.flush()
    finally:
        os._exit(0)


def _client_name() -> str:
    words = [part for word in sys.argv[1:] for part in word.split("=", 1)]
    return words[words.index("--client") + 1].lower() if "--client" in words else clients.DEFAULT


def _read_input() -> bytes:
    """Reads to the end, since a client that cannot write it all reports a failed hook."""
    payload = sys.stdin.buffer.read(_MAX_PAYLOAD_BYTES)
    while len(payload) == _MAX_PAYLOAD_BYTES and sys.stdin.buffer.read(_MAX_PAYLOAD_BYTES):
        pass
    return payload
