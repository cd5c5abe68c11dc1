"""Brings the index up to date, so that readers only ever see the old state or the new."""

import os
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from fn_registry.core import lock, state, system, worktrees
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.indexer import index_file, sync
from fn_registry.indexer.library_copies import Shelf
from fn_registry.indexer.sync import Request
from fn_registry.store import derived, staleness, writer
from fn_registry.store.reader import FORMAT, Index, NoIndexError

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


def update(
    repo: Repo,
    config: Config,
    rebuild: bool = False,
    shelf: Shelf | None = None,
    code_only: bool = False,
    compared: Collection[str] | None = None,
) -> Outcome:
    """With `code_only`, a new index may lack the rest; a whole one is still kept whole."""
    request = Request(repo, config, shelf, code_only, compared=compared)
    index_file.require_sqlite()
    try:
        if not staleness.is_sealed(repo):
            state.give_up_if_committed(repo)
        with lock.acquire(repo):
            path = index_file.choose(repo)
            outcome = None if rebuild else _update_in_place(request, path)
            outcome = outcome or _rebuild(request, path, from_nothing=rebuild)
            index_file.seal(repo, path)
            return outcome
    except (sqlite3.OperationalError, OSError) as error:
        if isinstance(error, sqlite3.Error) and not _is_not_damage(error):
            fix = "fn needs one with FTS5 and JSON"
            raise FnError(f"SQLite {sqlite3.sqlite_version} fails with `{error}`; {fix}") from error
        cause = error.strerror if isinstance(error, OSError) else error
        message = f"cannot be written ({cause}); check the folder's free space and permissions"
        raise UnwritableError(message, system.relpath(repo.index_path)) from error


def damage(repo: Repo) -> str:
    """What a full check of the file and its search tables finds wrong; "" for nothing."""
    with lock.acquire(repo):
        path = repo.index_path
        if system.islink(path) or index_file.has_companions(path):
            return "it was left half-written"
        if not os.path.isfile(path):
            return ""
        with closing(_connect(path)) as db:
            try:
                if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    return str(verdict)
                derived.check_integrity(db)
            except sqlite3.DatabaseError as error:
                return str(error)
    return ""


def _is_not_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE)


def _connect(path: str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)


def _update_in_place(request: Request, path: str) -> Outcome | None:
    """None if the index cannot be built upon."""
    repo = request.repo
    if not staleness.is_sealed(repo, path):
        return None
    index_file.remove_companions(repo, path)  # the seal shows that the file is whole without them
    try:
        with closing(_connect(path)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] != state.secret(repo):
                return None
            built_with = [writer.read_meta(db, key) for key in ("format", "reading")]
            code_only = bool(writer.read_meta(db, "code_only"))
            if built_with != [FORMAT, request.reading_settings] or code_only > request.code_only:
                return None
            return sync_all(db, replace(request, code_only=code_only), rebuilt=False)
    except sqlite3.DatabaseError as error:
        if _is_not_damage(error):
            raise
        return None


def _rebuild(request: Request, path: str, from_nothing: bool) -> Outcome:
    repo = request.repo
    aside = f"{path}.new"
    state.remove(repo, aside)
    index_file.remove_companions(repo, aside)
    try:
        with closing(_connect(aside)) as db:
            db.execute("PRAGMA journal_mode = OFF")  # nobody reads it until it is whole
            db.execute("PRAGMA synchronous = OFF")
            if not from_nothing and _copy_sibling(request, db):
                request = replace(request, code_only=False)
            else:
                writer.create_tables(db)
            db.execute(f"PRAGMA user_version = {state.secret(repo)}")
            outcome = sync_all(db, request, rebuilt=True)
        with open(aside, "r+b") as file:
            os.fsync(file.fileno())
        # A killed update's journal would be played into the new file, and without that journal
        # the old file is half-written. So both go, the file first.
        if index_file.has_companions(path) or os.path.isdir(path):
            state.remove(repo, path)
            index_file.remove_companions(repo, path)
        system.replace(aside, path)
    finally:
        state.remove(repo, aside)
    return outcome


def _copy_sibling(request: Request, db: sqlite3.Connection) -> bool:
    """A new worktree starts from the newest index of another, in which most files read the same."""
    repo = request.repo
    others = [Repo(root) for root in worktrees.roots(repo) - {repo.root}]
    usable = [o for o in others if o.common_dir == repo.common_dir and staleness.is_sealed(o)]
    for other in sorted(usable, key=lambda other: -os.path.getmtime(other.index_path)):
        with suppress(sqlite3.DatabaseError):
            if start_from(other, request, db):
                return True
    return False


def start_from(
    repo: Repo, request: Request, db: sqlite3.Connection, wait: float = 0.0, code_only: bool = False
) -> bool:
    """Copy that repository's index into `db`, if it is sound and was read with these settings."""
    with suppress(NoIndexError), Index.of(repo, wait, code_only) as index:
        if staleness.is_sealed(repo) and index.meta("reading") == request.reading_settings:
            index.db.backup(db)
            return True
    return False


def sync_all(db: sqlite3.Connection, request: Request, rebuilt: bool) -> Outcome:
    # Once an update's changes outgrow the cache, SQLite locks the hooks out until it commits.
    db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
    db.execute("BEGIN IMMEDIATE")
    files_read = sync.sync(db, request)
    db.execute("COMMIT")
    return Outcome(writer.read_meta(db, "size"), files_read, rebuilt, writer.read_problems(db))
