"""The tables that are drawn from each function: one module each, all with the same three parts."""

import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from fn_registry.core.function import Function
from fn_registry.store import code_writer, commands_writer, search_writer, words_writer
from fn_registry.terms import fingerprint


class Writer(Protocol):
    def add(self, rowid: int, prepared: Any, /) -> None: ...

    def remove(self, rowid: int, /) -> None:
        """Also called for a function that has nothing in these tables."""

    def finish(self) -> None:
        """Called before the commit."""


class Derived(NamedTuple):
    tables: str  # the SQL that creates them
    # The slow part, which may run in another process. None if the function has no place there.
    prepare: Callable[[Function], Any]
    writer: Callable[[sqlite3.Connection], Writer]
    is_of_code: bool = False


ALL = (
    Derived(search_writer.TABLES, search_writer.prepare, search_writer.SearchWriter),
    Derived(commands_writer.TABLES, commands_writer.prepare, commands_writer.CommandsWriter),
    Derived(code_writer.TABLES, fingerprint.of, code_writer.CodeWriter, is_of_code=True),
    Derived(words_writer.TABLES, words_writer.prepare, words_writer.WordsWriter),
)


def check_integrity(db: sqlite3.Connection) -> None:
    """Raises `sqlite3.DatabaseError` if a full-text table is damaged."""
    for table in ("functions_fts", "words_fts"):
        db.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")
