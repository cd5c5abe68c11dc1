"""Which file the index is kept in, and whether it can be built upon."""

import os
import sqlite3
import time
from contextlib import closing

from fn_registry import __version__
from fn_registry.core import state, system
from fn_registry.core.errors import FnError
from fn_registry.core.repo import INDEX_FILE, OWN_INDEX_FILE, Repo
from fn_registry.store import staleness, writer

OLDEST_SQLITE = (3, 31)

# A release in use touches its index daily.
_UNUSED_SECONDS = 7 * 86_400
# SQLite would play these into the index, whoever left them.
_COMPANIONS = ("-journal", "-wal", "-shm")


def require_sqlite() -> None:
    fix = "install fn with a Python that has a later one, such as python.org's or uv's"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest, found = (
            ".".join(map(str, version)) for version in (OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise FnError(f"fn needs SQLite {oldest} or later, and this Python has {found}; {fix}")


def choose(repo: Repo) -> str:
    """The usual file, unless another release is using it. Call with the lock held."""
    usual, own = f"{repo.state_dir}/{INDEX_FILE}", f"{repo.state_dir}/{OWN_INDEX_FILE}"
    if not os.path.lexists(own):
        return own if _is_another_releases(repo, usual) else usual
    if _was_used_lately(usual):
        return own
    was_sealed = staleness.is_sealed(repo, own)
    for path in (usual, own):
        remove_companions(repo, path)
    state.remove(repo, usual)
    system.replace(own, usual)
    state.remove(repo, staleness.seal_path(own))
    if was_sealed:
        seal(repo, usual)
    return usual


def seal(repo: Repo, path: str) -> None:
    if not staleness.is_sealed(repo, path):
        state.write(repo, staleness.seal_path(path), staleness.stamp(path).encode())


def has_companions(path: str) -> bool:
    return any(os.path.lexists(path + ending) for ending in _COMPANIONS)


def remove_companions(repo: Repo, path: str) -> None:
    for ending in _COMPANIONS:
        state.remove(repo, path + ending)


def _is_another_releases(repo: Repo, path: str) -> bool:
    if not staleness.is_sealed(repo, path) or not _was_used_lately(path) or has_companions(path):
        return False
    try:
        with closing(sqlite3.connect(path)) as db:
            return str(writer.read_meta(db, "format")).partition("/")[0] != __version__
    except sqlite3.DatabaseError:
        return False


def _was_used_lately(path: str) -> bool:
    return os.path.isfile(path) and os.path.getmtime(path) > time.time() - _UNUSED_SECONDS
