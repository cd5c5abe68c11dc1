"""Reads the table for searches in words."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.reader import Index

# `name` and `summary` keep their words' order. `place` is the class, the file and its folders.
FIELDS = ("name", "summary", "notes", "signature", "place", "body")


def any_of(stems: Iterable[str], prefixes: Iterable[str] = ()) -> str:
    """A condition for `rows`. No stem has a quote."""
    terms = [*(f'"{stem}"' for stem in stems), *(f'"{prefix}"*' for prefix in prefixes)]
    return f"({' OR '.join(terms)})"


def all_of(conditions: Iterable[str]) -> str:
    return f"({' AND '.join(conditions)})"


def either(conditions: Iterable[str]) -> str:
    return f"({' OR '.join(conditions)})"


def in_heading(condition: str) -> str:
    return f"{{name summary}}: {condition}"


def in_place(condition: str) -> str:
    return f"place: {condition}"


def rows(index: Index, condition: str, limit: int) -> list[int]:
    """The first definitions that meet a condition, by rowid."""
    select = "SELECT rowid FROM words_fts WHERE words_fts MATCH ? LIMIT ?"
    # One row of JSON crosses into Python five times as fast as a row for each.
    query = f"SELECT json_group_array(rowid) FROM ({select})"
    found: list[int] = json.loads(index.db.execute(query, (condition, limit)).fetchone()[0])
    return found


def counts(index: Index, stems: Iterable[str]) -> dict[str, int]:
    """How many definitions have each stem, for those that any has."""
    # A view of the index's own terms, which lives with this connection and stores nothing.
    view = "temp.words_terms USING fts5vocab(main, words_fts, row)"
    index.db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS {view}")
    select = "SELECT term, doc FROM json_each(?) CROSS JOIN temp.words_terms ON term = value"
    return dict(index.db.execute(select, (json.dumps(list(stems)),)))


def last_row(index: Index) -> int:
    return int(index.db.execute("SELECT max(rowid) FROM functions").fetchone()[0] or 0)


def stems_of(index: Index, rowids: Iterable[int]) -> dict[int, list[str]]:
    """For each definition, its `FIELDS`."""
    select = "SELECT w.rowid, w.* FROM json_each(?) CROSS JOIN words_fts w ON w.rowid = value"
    return {row: fields for row, *fields in index.db.execute(select, (json.dumps(list(rowids)),))}
