"""Keeps the table for searches in words in step with `functions`. It has every definition."""

import sqlite3
from functools import lru_cache

from fn_registry.core.function import Function
from fn_registry.store.words import FIELDS
from fn_registry.terms import stems

# Each column holds stems between spaces, not text. FTS5 needs them to delete a row, and the
# ranking reads them. It asks for no positions or lengths, which halves the cost of writing.
TABLES = f"""
CREATE VIRTUAL TABLE words_fts USING fts5(
    {", ".join(FIELDS)}, tokenize = ascii, detail = column, columnsize = 0
);
"""

_INSERT = f"INSERT INTO words_fts (rowid, {', '.join(FIELDS)}) VALUES (?{', ?' * len(FIELDS)})"
_MAX_BODY_CHARS = 1200
_MAX_OPENING_CHARS = 300  # of a test helper, and of a class: its methods have rows of their own
_MAX_COMMENT_CHARS = 600
_MAX_CARD_CHARS = 4000


def prepare(function: Function) -> tuple[str, ...]:
    name = function.symbol.rpartition(".")[2] if function.owner else function.name
    body = function.definition.text if function.definition else function.body
    notes = function.notes[: _MAX_CARD_CHARS if function.card else _MAX_COMMENT_CHARS]
    if function.card:
        name = function.name
        notes = " ".join([notes, function.output, *map(" ".join, function.params)])
    is_brief = function.kind == "class" or function.is_test_helper
    limit = _MAX_OPENING_CHARS if is_brief else _MAX_BODY_CHARS
    return (
        " ".join(stems.in_order(name)),
        " ".join(stems.in_order(" ".join([function.description, *function.tags]))),
        " ".join(stems.distinct(notes)) if notes else "",
        " ".join(stems.distinct(function.signature)),
        _place(function.path, function.owner),
        " ".join(stems.distinct(body[:limit])),
    )


@lru_cache(maxsize=64)
def _place(path: str, owner: str) -> str:
    """Its class, file and folder."""
    *folders, file = path.split("/")
    return " ".join(stems.distinct(" ".join([owner, file.partition(".")[0], *folders[-2:]])))


class WordsWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, rowid: int, row: tuple[str, ...]) -> None:
        self._db.execute(_INSERT, (rowid, *row))

    def remove(self, rowid: int) -> None:
        self._db.execute("DELETE FROM words_fts WHERE rowid = ?", (rowid,))

    def finish(self) -> None:
        pass
