"""An index for one command alone. SQLite gives its file no name, so even a kill leaves nothing."""

import sqlite3
from dataclasses import replace

from fn_registry.core.listing import Inventory
from fn_registry.indexer import update
from fn_registry.indexer.sync import Request
from fn_registry.indexer.workspace import Workspace
from fn_registry.store import writer
from fn_registry.store.reader import Index


def copy(workspace: Workspace) -> Index:
    """For long work: a reader of the real one holds up the indexer, and with it the hooks."""
    db = _nameless()
    with workspace.index() as index:
        index.db.backup(db)
    return Index(db, workspace.repo.root)


def build(workspace: Workspace, files: Inventory | None) -> Index:
    """Of other `files` than the work tree's, or where the real one cannot be written."""
    db = _nameless()
    request = Request(
        workspace.repo, workspace.config, None, workspace.code_only, files, workspace.compared
    )
    if update.start_from(workspace.repo, request, db, update.WAIT_SECONDS, workspace.code_only):
        request = replace(request, code_only=writer.read_meta(db, "code_only"))
    else:
        writer.create_tables(db)
    update.sync_all(db, request, rebuilt=True)
    return Index(db, workspace.repo.root)


def empty() -> sqlite3.Connection:
    writer.create_tables(db := _nameless())
    return db


def move_to(db: sqlite3.Connection, workspace: Workspace, files: Inventory) -> Index:
    """Has it hold the code of these files, reading only those that differ."""
    db.commit()  # the reader of the last files is done
    request = Request(
        workspace.repo, workspace.config, code_only=True, files=files, with_dependents=False
    )
    update.sync_all(db, request, rebuilt=False)
    return Index(db, workspace.repo.root)


def _nameless() -> sqlite3.Connection:
    return sqlite3.connect("", isolation_level=None)
