"""A command hook: a payload on stdin, perhaps a reply on stdout, and always exit 0."""

from __future__ import annotations

import gc
import os
import sys

# A larger payload holds a text over the limit, and parsing it would only cost memory.
_MAX_PAYLOAD_BYTES = 4_000_000


def main() -> None:
    gc.disable()  # the process ends before collecting could pay
    try:
        import json

        from fn_registry.hooks import respond

        reply = respond.respond(lambda: json.loads(sys.stdin.buffer.read(_MAX_PAYLOAD_BYTES)))
        sys.stdout.write(reply)
        sys.stdout.flush()
    finally:
        # Also on an exception, whose traceback the client would show. It skips a slow shutdown.
        os._exit(0)
