"""Locks that the system releases when their holder dies. Hook path."""

from __future__ import annotations

from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedWriter

    from fn_registry.core.repo import Repo


def acquire(repo: Repo, name: str = "write", wait: bool = True) -> BufferedWriter:
    """An open file that holds the lock until closed. Raises `BlockingIOError` if not waiting."""
    state.prepare(repo)
    return open(state.open_locked(repo, f"{repo.state_dir}/{name}.lock", wait), "wb")
