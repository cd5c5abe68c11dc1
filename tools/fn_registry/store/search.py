"""Reads the search tables. Hook path."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.reader import Index

VERSION = 6  # raise it when terms are drawn or weighed otherwise; part of the index format

# BM25's weight for name, tags, signature, description, notes, words and actions.
_FIELD_WEIGHTS = "3, 2, 1.5, 1, 0.5, 1, 1.5"
_MAX_SCORED = 2000  # rows; bounds a query that has only common terms


class Candidate:
    """A function's terms by where they stand, and the summed rarity of some of these sets."""

    def __init__(self, rowid: int, *columns: str) -> None:
        self.rowid = rowid
        self.name, self.tags, self.signature, self.description, self.notes = map(
            str.split, columns[:5]
        )
        self.words, self.actions, self.sequence, totals = map(
            str.split, columns[5:9]
        )  # of the body
        self.lang = columns[9]
        self.name_total = float(totals[0])
        self.about_total = float(totals[1])  # tags and description
        self.promised_total = float(totals[2])  # words in both the description and the body
        self.words_total = float(totals[3])
        self.actions_total = float(totals[4])

    @property
    def terms(self) -> set[str]:
        stated = (*self.name, *self.tags, *self.signature, *self.description, *self.notes)
        return {*stated, *self.words, *self.actions}


def size(index: Index) -> int:
    listed: int = index.meta("size")
    return listed - len(candidates(index, index.unseen)) if index.unseen else listed


def term_counts(index: Index, terms: Iterable[str]) -> list[tuple[str, float, int]]:
    """Each known term, its rarity in everyday work, and how many functions have it."""
    select = "SELECT term, rarity, functions FROM json_each(?) CROSS JOIN terms ON term = value"
    counts = index.db.execute(select, (json.dumps(list(terms)),)).fetchall()
    if not index.unseen:
        return counts
    unseen = [function.terms for function in candidates(index, index.unseen).values()]
    left = ((term, rarity, n - sum(term in held for held in unseen)) for term, rarity, n in counts)
    # A term of the greatest rarity is not from everyday work: only a function brings it.
    return [(term, rarity, count) for term, rarity, count in left if count or rarity < 1]


def best_rows(index: Index, terms: Iterable[str], limit: int) -> list[int]:
    """By BM25, among the functions that have any of the terms."""
    select = (
        f"SELECT row FROM (SELECT rowid AS row, bm25(functions_fts, {_FIELD_WEIGHTS}) AS score"
        f" FROM functions_fts WHERE functions_fts MATCH ? LIMIT {_MAX_SCORED})"
        " ORDER BY score LIMIT ?"
    )
    any_term = " OR ".join(f'"{term}"' for term in terms)  # no term has a quote
    rows = index.db.execute(select, (any_term, limit + len(index.unseen)))
    return [row for (row,) in rows if row not in index.unseen][:limit]


def candidates(index: Index, rows: Iterable[int]) -> dict[int, Candidate]:
    select = "SELECT f.rowid, f.* FROM json_each(?) CROSS JOIN functions_fts f ON f.rowid = value"
    return {row[0]: Candidate(*row) for row in index.db.execute(select, (json.dumps(list(rows)),))}
