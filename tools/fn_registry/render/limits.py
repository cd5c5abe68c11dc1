"""Bounds the time and memory of a repository's own template, which Jinja's sandbox does not."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from fn_registry.core import system

SECONDS = 10.0
_BYTES = 1 << 30


@contextmanager
def bounded(folder: str) -> Iterator[None]:
    """Only the templates in `folder` are stopped: a shipped one may be slow in a huge repository.

    It is a trace and not a signal, because the MCP server renders in a thread.
    """
    give_up = time.thread_time() + SECONDS

    def on_step(frame: FrameType, event: str, argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(folder):
            return None
        if time.thread_time() > give_up:
            raise TimeoutError(f"it runs for over {SECONDS:g} seconds")
        return on_step

    tracer, lift_limit = sys.gettrace(), system.limit_memory(_BYTES)
    sys.settrace(on_step)
    try:
        yield
    except MemoryError:
        raise MemoryError("it needs over 1 GB of memory") from None
    finally:
        sys.settrace(tracer)
        lift_limit()
