"""Why a hook was silent, in a few fixed words that `fn doctor` explains."""

from __future__ import annotations

import json
import time

from fn_registry.core import state
from fn_registry.core.errors import FnError, GitError
from fn_registry.store import sqlite
from fn_registry.store.reader import NoIndexError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

LATE = "deadline"
NO_INDEX = "no index"
LOCKED = "locked"
DAMAGED = "damaged index"
BAD_SETTINGS = "bad fn.toml"
GIT_FAILED = "git failed"
CANNOT_WRITE = "cannot write"

_FILE = "last-fault.json"


def kind_of(error: BaseException) -> str:
    """An exception's message may quote the user's text, and is never kept."""
    if isinstance(error, NoIndexError):
        return NO_INDEX
    if isinstance(error, sqlite.DatabaseError):
        is_busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        return LOCKED if is_busy else DAMAGED
    if isinstance(error, FnError):
        return GIT_FAILED if isinstance(error, GitError) else BAD_SETTINGS
    return CANNOT_WRITE if isinstance(error, OSError) else type(error).__name__


def record(repo: Repo, event: str, fault: str) -> None:
    if fault not in (NO_INDEX, LOCKED) and state.secret(repo):
        fields = {"time": time.time(), "event": event, "fault": fault}
        state.write(repo, f"{repo.state_dir}/{_FILE}", json.dumps(fields).encode())


def last(repo: Repo, within_seconds: float) -> tuple[float, str, str] | None:
    """Its time, event and kind, if the file holds just what `record` writes."""
    try:
        fields = json.loads(state.read(repo, f"{repo.state_dir}/{_FILE}") or b"")
        moment, event, fault = fields["time"], fields["event"], fields["fault"]
        is_recent = abs(time.time() - moment) < within_seconds
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return None
    is_known = fault in (LATE, DAMAGED, BAD_SETTINGS, CANNOT_WRITE) or _is_name(fault)
    return (moment, event, fault) if is_recent and is_known and _is_name(event) else None


def _is_name(value: object) -> bool:
    return isinstance(value, str) and len(value) < 40 and value.replace(".", "").isalnum()
