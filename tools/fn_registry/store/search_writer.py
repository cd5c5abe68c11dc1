"""Keeps the search tables in step with `functions`."""

import sqlite3
from collections import Counter
from functools import cached_property
from itertools import repeat

from fn_registry.core.function import Function
from fn_registry.store import commands_writer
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
{commands_writer.TABLES}"""

_SEARCHED = "name, tags, signature, description, notes, words, actions"
_INSERT = (
    f"INSERT INTO functions_fts (rowid, {_SEARCHED}, sequence, totals, lang) VALUES (?{', ?' * 10})"
)
_MAX_BODY_CHARS = 6000  # what is longer is not rewritten in one go
_MAX_CARD_NOTES_CHARS = 20_000
_MAX_COMMENT_CHARS = 400
_COMMON_SEQUENCE = 0.6  # a rarity; about one definition in a hundred


class SearchWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._changes = Counter[str]()
        self._commands = commands_writer.CommandsWriter(db)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        return background.rarities()

    @cached_property
    def _common_sequence(self) -> set[str]:
        return {term for term, rarity in self._rarities.items() if rarity < _COMMON_SEQUENCE}

    def add(self, rowid: int, function: Function) -> None:
        body = passages.whole(function.body[:_MAX_BODY_CHARS], function.lang)
        name, tags = words(function.name), words(" ".join(function.tags))
        description = words(function.description)
        searched = (
            *(name, tags, words(function.signature), description, words(_notes(function))),
            *(body.words, body.actions),
        )
        totals = (name, tags | description, description & body.words, body.words, body.actions)
        self._db.execute(
            _INSERT,
            (
                rowid,
                *map(" ".join, (*searched, body.sequence - self._common_sequence)),
                " ".join(f"{self._weight(terms):.3f}" for terms in totals),
                body.lang,
            ),
        )
        self._changes.update(set().union(*searched))
        self._commands.add(rowid, function)

    def _weight(self, terms: set[str]) -> float:
        return sum(map(self._rarities.get, terms, repeat(1.0)))

    def remove(self, rowid: int) -> None:
        select = f"SELECT {_SEARCHED} FROM functions_fts WHERE rowid = ?"
        self._changes.subtract(set(" ".join(self._db.execute(select, (rowid,)).fetchone()).split()))
        self._db.execute("DELETE FROM functions_fts WHERE rowid = ?", (rowid,))
        self._commands.remove(rowid)

    def finish(self) -> None:
        """Call before the commit."""
        self._commands.finish()
        changes = {term: change for term, change in self._changes.items() if change}
        if not self._db.execute("SELECT 1 FROM terms LIMIT 1").fetchone():
            changes = dict.fromkeys(self._rarities, 0) | changes
        self._db.executemany(
            "INSERT INTO terms VALUES (?1, ?2, ?3)"
            " ON CONFLICT (term) DO UPDATE SET functions = functions + ?3",
            ((term, self._rarities.get(term, 1.0), n) for term, n in sorted(changes.items())),
        )
        self._db.executemany(
            "DELETE FROM terms WHERE term = ? AND functions = 0",
            ((term,) for term, n in changes.items() if n < 0 and term not in self._rarities),
        )


def _notes(function: Function) -> str:
    if not function.card:
        return function.notes[:_MAX_COMMENT_CHARS]
    parameters = (f"{name} {description}" for name, description in function.params)
    return " ".join([*parameters, function.output, function.notes])[:_MAX_CARD_NOTES_CHARS]


def check_integrity(db: sqlite3.Connection) -> None:
    """Raises `sqlite3.DatabaseError` if the search tables are damaged."""
    db.execute("INSERT INTO functions_fts (functions_fts) VALUES ('integrity-check')")
