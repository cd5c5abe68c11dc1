"""Reads the search tables. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.index.reader import Index

VERSION = 1  # of the stored terms; part of the index format


def candidates(index: Index, terms: list[str]) -> list[tuple[int, float]]:
    query = " OR ".join(f'"{term}"' for term in terms)
    select = (
        "SELECT rowid, -rank FROM functions_fts WHERE functions_fts MATCH ? ORDER BY rank LIMIT 50"
    )
    return index.db.execute(select, (query,)).fetchall()
