"""Brings the index up to date, so that readers only ever see the old state or the new."""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from fn_registry.core import lock
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.indexer import sync
from fn_registry.store import search_writer, staleness, writer
from fn_registry.store.reader import FORMAT

WAIT_SECONDS = 60.0

_CACHE_KB = 32_000
_NOT_DAMAGE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_CANTOPEN")


class UnwritableError(FnError):
    """The index is as it was, because its folder is full or read-only."""


@dataclass(frozen=True)
class Outcome:
    functions: int
    files_read: int
    rebuilt: bool
    problems: list[Problem]


def update(repo: Repo, config: Config, rebuild: bool = False) -> Outcome:
    try:
        with lock.acquire(repo):
            outcome = None if rebuild else _update_in_place(repo, config)
            outcome = outcome or _rebuild(repo, config)
            if not staleness.is_sealed(repo):
                Path(staleness.seal_path(repo)).write_text(staleness.stamp(repo.index_path))
            return outcome
    except (sqlite3.OperationalError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        message = f"cannot be written ({cause}); check the folder's free space and permissions"
        raise UnwritableError(message, os.path.relpath(repo.index_path)) from error


def damage(repo: Repo) -> str:
    """What a full check of the file and its search tables finds wrong; "" for nothing."""
    with lock.acquire(repo), closing(_connect(repo.index_path)) as db:
        return _damage(db)


def _damage(db: sqlite3.Connection) -> str:
    try:
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            return str(verdict)
        search_writer.check_integrity(db)
    except sqlite3.DatabaseError as error:
        return str(error)
    finally:
        db.rollback()
    return ""


def _connect(path: str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)


def _update_in_place(repo: Repo, config: Config) -> Outcome | None:
    """None if the index cannot be built upon."""
    if not staleness.is_sealed(repo):
        return None
    try:
        with closing(_connect(repo.index_path)) as db:
            built_with = [writer.read_meta(db, key) for key in ("format", "reading")]
            if built_with != [FORMAT, sync.reading_settings(config)]:
                return None
            return _sync(db, repo, config, rebuilt=False)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            raise
        return None


def _rebuild(repo: Repo, config: Config) -> Outcome:
    aside = Path(f"{repo.index_path}.new")
    aside.unlink(missing_ok=True)
    try:
        with closing(_connect(str(aside))) as db:
            db.execute("PRAGMA journal_mode = OFF")  # nobody reads it until it is whole
            db.execute("PRAGMA synchronous = OFF")
            writer.create_tables(db)
            outcome = _sync(db, repo, config, rebuilt=True)
        with aside.open("rb") as file:
            os.fsync(file.fileno())
        # A killed update's journal would be played into the new file, and without that journal
        # the old file is half-written. So both go, the file first.
        journal = Path(f"{repo.index_path}-journal")
        if journal.exists():
            Path(repo.index_path).unlink(missing_ok=True)
            journal.unlink()
        aside.replace(repo.index_path)
    finally:
        aside.unlink(missing_ok=True)
    return outcome


def _sync(db: sqlite3.Connection, repo: Repo, config: Config, rebuilt: bool) -> Outcome:
    # Once an update's changes outgrow the cache, SQLite locks the hooks out until it commits.
    db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
    db.execute("BEGIN IMMEDIATE")
    files_read = sync.sync(db, repo, config)
    db.execute("COMMIT")
    return Outcome(writer.read_meta(db, "size"), files_read, rebuilt, writer.read_problems(db))
