"""Spreads the work on many files over the machine's cores."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_FILES_PER_WORKER = 24  # fewer are read sooner than a worker starts
_MAX_WORKERS = 4
_FILES_PER_MESSAGE = 8

_work: Callable[[str], Any]


def each(work: Callable[[str], T], paths: Sequence[str]) -> Iterator[T]:
    """`work` of each path, in order. Workers are forks, so only the results are pickled."""
    count = min(_cores(), _MAX_WORKERS, len(paths) // _FILES_PER_WORKER)
    # A fork of a process with threads, such as the MCP server, can deadlock.
    if count < 2 or threading.active_count() > 1:
        yield from map(work, paths)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (work,))
    except (OSError, NotImplementedError):  # a sandbox may allow no semaphores
        yield from map(work, paths)
        return
    try:
        yield from pool.map(_run, paths, chunksize=_FILES_PER_MESSAGE)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(work: Callable[[str], Any]) -> None:
    global _work
    _work = work
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would hold the index's lock for ever."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(path: str) -> Any:
    return _work(path)
