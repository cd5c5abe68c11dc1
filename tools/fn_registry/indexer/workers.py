"""Spreads the work on many files over the machine's cores."""

import gc
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from fn_registry.core import system

T = TypeVar("T")
Job = TypeVar("Job", str, int)  # a path, or a number in a list that the forks inherit

_FILES_PER_WORKER = 24  # fewer are read sooner than a worker starts
_MAX_WORKERS = 4
_FILES_PER_MESSAGE = 8
_MESSAGES_AHEAD = 6  # for each worker

_work: Callable[[Any], Any]


def each(
    work: Callable[[Job], T], jobs: Sequence[Job], per_worker: int = _FILES_PER_WORKER
) -> Iterator[T]:
    """`work` of each job, in order. Workers are forks, so only the results are pickled."""
    count = min(_cores(), _MAX_WORKERS, len(jobs) // per_worker)
    # A fork of a process with threads, such as the MCP server, can deadlock.
    if count < 2 or system.IS_WINDOWS or threading.active_count() > 1:
        yield from _in_turn(work, jobs)
        return
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (work,))
    except (OSError, NotImplementedError):  # a sandbox may allow no semaphores
        yield from _in_turn(work, jobs)
        return
    try:
        # Not `pool.map`, whose results pile up in memory when they come faster than they are used.
        pending: deque[Future[list[T]]] = deque()
        for at in range(0, len(jobs), _FILES_PER_MESSAGE):
            pending.append(pool.submit(_run, jobs[at : at + _FILES_PER_MESSAGE]))
            if len(pending) > count * _MESSAGES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _in_turn(work: Callable[[Job], T], jobs: Sequence[Job]) -> Iterator[T]:
    for done, job in enumerate(jobs, 1):
        yield work(job)
        if done % _FILES_PER_MESSAGE == 0:
            gc.collect(1)  # a syntax tree is held by a cycle, and Python cannot see its size


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.freeze()  # the collector would otherwise visit, and so copy, all the parent's objects
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would hold the index's lock for ever."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(jobs: Sequence[Job]) -> list[Any]:
    return list(_in_turn(_work, jobs))
