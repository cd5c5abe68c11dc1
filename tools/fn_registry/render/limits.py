"""Bounds the time and memory of a repository's own template, which Jinja's sandbox does not."""

import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

SECONDS = 10.0
_BYTES = 1 << 30
_MEMORY_IN_USE = Path("/proc/self/statm")  # only Linux has this, or enforces the limit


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

    tracer, allowed = sys.gettrace(), resource.getrlimit(resource.RLIMIT_AS)
    if _MEMORY_IN_USE.exists() and allowed[0] == resource.RLIM_INFINITY:
        in_use = int(_MEMORY_IN_USE.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + _BYTES, allowed[1]))
    sys.settrace(on_step)
    try:
        yield
    except MemoryError:
        raise MemoryError("it needs over 1 GB of memory") from None
    finally:
        sys.settrace(tracer)
        resource.setrlimit(resource.RLIMIT_AS, allowed)
