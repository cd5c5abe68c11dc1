"""Keeps the search tables in step with `functions`."""

import sqlite3

from fn_registry.function import Function
from fn_registry.match.words import words

TABLES = """
CREATE VIRTUAL TABLE functions_fts USING fts5(name, tags, signature, description, body);
CREATE TABLE replaces (program TEXT NOT NULL, command TEXT NOT NULL, function INTEGER NOT NULL);
"""


class SearchWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, rowid: int, function: Function) -> None:
        f = function
        fields = (f.name, " ".join(f.tags), f.signature, f.description, f.body)
        self._db.execute(
            "INSERT INTO functions_fts (rowid, name, tags, signature, description, body)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (rowid, *(" ".join(set(words(field))) for field in fields)),
        )

    def remove(self, rowid: int) -> None:
        self._db.execute("DELETE FROM functions_fts WHERE rowid = ?", (rowid,))

    def finish(self) -> None:
        """Call before the commit."""


def check_integrity(db: sqlite3.Connection) -> None:
    """Raises `sqlite3.DatabaseError` if the search tables are damaged."""
    db.execute("INSERT INTO functions_fts (functions_fts) VALUES ('integrity-check')")
