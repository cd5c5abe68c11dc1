"""A command hook: a payload on stdin, perhaps a reply on stdout, and always exit 0."""

from __future__ import annotations

import gc
import os
import sys


def main() -> None:
    gc.disable()  # the process ends before collecting could pay
    try:
        from fn_registry.hooks import respond

        reply = respond.respond(sys.stdin.buffer.read)
        sys.stdout.write(reply)
        sys.stdout.flush()
    finally:
        # Also on an exception, whose traceback the client would show. It skips a slow shutdown.
        os._exit(0)
