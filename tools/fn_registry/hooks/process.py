"""A command hook: a payload on stdin, perhaps a reply on stdout, and always exit 0."""

from __future__ import annotations

import gc
import os
import sys

from fn_registry import clients, hooks

# A larger payload holds a text over the limit, and parsing it would only cost memory.
_MAX_PAYLOAD_BYTES = 4_000_000


def main() -> None:
    gc.disable()  # the process ends before collecting could pay
    try:
        if hooks.are_off():
            _read_input()
            sys.stdout.write("off" if hooks.is_probe() else "")
        else:
            import json

            from fn_registry.hooks import respond

            sys.stdout.write(respond.respond(_client_name(), lambda: json.loads(_read_input())))
        sys.stdout.flush()
    finally:
        # Also on an exception, whose traceback the client would show. It skips a slow shutdown.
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
