"""Locks that the system releases when their holder dies. Hook path."""

from __future__ import annotations

import fcntl
import os

from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedWriter

    from fn_registry.core.repo import Repo


def acquire(repo: Repo, name: str = "write", wait: bool = True) -> BufferedWriter:
    """An open file that holds the lock until closed. Raises `BlockingIOError` if not waiting."""
    state.prepare(repo)
    descriptor = state.open_file(repo, f"{repo.state_dir}/{name}.lock", os.O_WRONLY | os.O_CREAT)
    file = open(descriptor, "ab")  # noqa: SIM115
    try:
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BaseException:
        file.close()
        raise
    return file
