"""Keeps the tables of the commands that functions stand for in step with `functions`."""

import json
import sqlite3

from fn_registry.core.function import Function
from fn_registry.terms import exact_commands

TABLES = """
-- Commands that a function stands for: its card's `replaces`, or all that a task runs.
CREATE TABLE replaces (
    program TEXT NOT NULL,  -- of the first command
    commands TEXT NOT NULL,  -- JSON: the words of each
    declared INTEGER NOT NULL,  -- whether a card says so
    function INTEGER NOT NULL
);
CREATE INDEX replaces_program ON replaces (program);
CREATE INDEX replaces_function ON replaces (function);
"""


def prepare(function: Function) -> list[tuple[str, str, bool]] | None:
    stood_for = exact_commands.of_function(function)
    return [(each[0][0], json.dumps(each), declared) for each, declared in stood_for] or None


class CommandsWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, rowid: int, rows: list[tuple[str, str, bool]]) -> None:
        insert = "INSERT INTO replaces VALUES (?, ?, ?, ?)"
        self._db.executemany(insert, ((*row, rowid) for row in rows))

    def remove(self, rowid: int) -> None:
        self._db.execute("DELETE FROM replaces WHERE function = ?", (rowid,))

    def finish(self) -> None:
        """Call before the commit."""
