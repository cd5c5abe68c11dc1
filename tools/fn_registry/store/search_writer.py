"""Keeps the search tables in step with `functions`."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import repeat

from fn_registry.core.function import Function
from fn_registry.terms import background, passages
from fn_registry.terms.passage import MARKS
from fn_registry.terms.words import words

# Each column holds ready-made terms between spaces, so the tokeniser must leave them whole.
TABLES = f"""
CREATE VIRTUAL TABLE functions_fts USING fts5(
    name, tags, signature, description, notes, words, actions,
    sequence UNINDEXED,
    totals UNINDEXED,  -- sums of rarity: see `search.Candidate`
    lang UNINDEXED,
    tokenize = "ascii tokenchars '{MARKS}:._'"
);

CREATE TABLE terms (
    term TEXT PRIMARY KEY,
    rarity REAL NOT NULL,  -- in everyday work
    functions INTEGER NOT NULL  -- how many have it
) WITHOUT ROWID;
"""

_SEARCHED = "name, tags, signature, description, notes, words, actions"
_INSERT = (
    f"INSERT INTO functions_fts (rowid, {_SEARCHED}, sequence, totals, lang) VALUES (?{', ?' * 10})"
)
_MAX_BODY_CHARS = 6000  # what is longer is not rewritten in one go
_MAX_CARD_NOTES_CHARS = 20_000
_MAX_COMMENT_CHARS = 400
_COMMON_SEQUENCE = 0.6  # a rarity; about one definition in a hundred


_rarities = cache(background.rarities)


def prepare(function: Function) -> tuple[str, ...] | None:
    if not function.listed:
        return None
    body = passages.whole(function.body[:_MAX_BODY_CHARS], function.lang)
    name, tags = words(function.name), words(" ".join(function.tags))
    description = words(function.description)
    searched = (
        *(name, tags, words(function.signature), description, words(_notes(function))),
        *(body.words, body.actions),
    )
    totals = (name, tags | description, description & body.words, body.words, body.actions)
    return (
        *map(" ".join, (*searched, body.sequence - _common_sequences())),
        " ".join(f"{_weight(terms):.3f}" for terms in totals),
        body.lang,
    )


@cache
def _common_sequences() -> set[str]:
    return {term for term, rarity in _rarities().items() if rarity < _COMMON_SEQUENCE}


def _weight(terms: set[str]) -> float:
    return sum(map(_rarities().get, terms, repeat(1.0)))


def _terms_in(searched: Iterable[str]) -> set[str]:
    return set(" ".join(searched).split())


class SearchWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._changes = Counter[str]()

    def add(self, rowid: int, row: tuple[str, ...]) -> None:
        self._db.execute(_INSERT, (rowid, *row))
        self._changes.update(_terms_in(row[: _SEARCHED.count(",") + 1]))

    def remove(self, rowid: int) -> None:
        select = f"SELECT {_SEARCHED} FROM functions_fts WHERE rowid = ?"
        if row := self._db.execute(select, (rowid,)).fetchone():
            self._changes.subtract(_terms_in(row))
            self._db.execute("DELETE FROM functions_fts WHERE rowid = ?", (rowid,))

    def finish(self) -> None:
        changes = {term: change for term, change in self._changes.items() if change}
        if not self._db.execute("SELECT 1 FROM terms LIMIT 1").fetchone():
            changes = dict.fromkeys(_rarities(), 0) | changes
        self._db.executemany(
            "INSERT INTO terms VALUES (?1, ?2, ?3)"
            " ON CONFLICT (term) DO UPDATE SET functions = functions + ?3",
            ((term, _rarities().get(term, 1.0), n) for term, n in sorted(changes.items())),
        )
        self._db.executemany(
            "DELETE FROM terms WHERE term = ? AND functions = 0",
            ((term,) for term, n in changes.items() if n < 0 and term not in _rarities()),
        )


def _notes(function: Function) -> str:
    if not function.card:
        return function.notes[:_MAX_COMMENT_CHARS]
    parameters = (f"{name} {description}" for name, description in function.params)
    return " ".join([*parameters, function.output, function.notes])[:_MAX_CARD_NOTES_CHARS]
