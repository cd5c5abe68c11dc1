"""A copy of the index for long work: a reader of the real one holds up indexer and hooks."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from fn_registry.indexer.workspace import Workspace


@contextmanager
def index_copy(workspace: Workspace) -> Iterator[str]:
    """Its path, which each worker opens for itself."""
    from tempfile import TemporaryDirectory  # slow to import, and most checks are short

    with TemporaryDirectory(prefix="fn-") as folder:
        path = os.path.join(folder, "index.db")
        with workspace.index() as index, closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            index.db.backup(copy)
        yield path
