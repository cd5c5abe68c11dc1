"""Lets a new worktree start from the index of another, in which most files read the same."""

import os
import sqlite3
from contextlib import suppress

from fn_registry.core import worktrees
from fn_registry.core.repo import Repo
from fn_registry.indexer.request import Request
from fn_registry.store import staleness
from fn_registry.store.reader import Index, NoIndexError


def copy_newest(request: Request, db: sqlite3.Connection) -> bool:
    """Whether one was found, and copied into the empty `db`."""
    repo = request.repo
    others = [Repo(root) for root in worktrees.roots(repo) - {repo.root}]
    usable = [o for o in others if o.common_dir == repo.common_dir and staleness.is_sealed(o)]
    for other in sorted(usable, key=lambda other: -os.path.getmtime(other.index_path)):
        with suppress(NoIndexError, sqlite3.DatabaseError), Index.of(other) as index:
            if index.meta("reading") == request.reading_settings:
                index.db.backup(db)
                return True
    return False
