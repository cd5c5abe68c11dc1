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


class CommandsWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, rowid: int, function: Function) -> None:
        for commands, declared in exact_commands.of_function(function):
            row = (commands[0][0], json.dumps(commands), declared, rowid)
            self._db.execute("INSERT INTO replaces VALUES (?, ?, ?, ?)", row)

    def remove(self, rowid: int) -> None:
        self._db.execute("DELETE FROM replaces WHERE function = ?", (rowid,))

    def finish(self) -> None:
        """Call before the commit."""
