"""Keeps the search tables in step with `functions`."""

import json
import sqlite3
from collections import Counter
from functools import cached_property
from itertools import repeat

from fn_registry.core.function import Function
from fn_registry.match import same_commands
from fn_registry.terms import background, passages
from fn_registry.terms.passage import MARKS
from fn_registry.terms.words import words

# Each column holds ready-made terms between spaces, so the tokeniser must leave them whole.
TABLES = f"""
CREATE VIRTUAL TABLE functions_fts USING fts5(
    name, tags, signature, description, notes, words, actions,
    shape UNINDEXED,
    totals UNINDEXED,  -- sums of rarity: see `search.Candidate`
    lang UNINDEXED,
    tokenize = "ascii tokenchars '{MARKS}:._'"
);

CREATE TABLE terms (
    term TEXT PRIMARY KEY,
    rarity REAL NOT NULL,  -- in everyday work
    functions INTEGER NOT NULL  -- how many have it
) WITHOUT ROWID;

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

_SEARCHED = "name, tags, signature, description, notes, words, actions"
_INSERT = (
    f"INSERT INTO functions_fts (rowid, {_SEARCHED}, shape, totals, lang) VALUES (?{', ?' * 10})"
)
_MAX_BODY_CHARS = 6000  # what is longer is not rewritten in one go
_MAX_CARD_NOTES_CHARS = 20_000
_MAX_COMMENT_CHARS = 400
_COMMON_SHAPE = 0.6  # a rarity; about one definition in a hundred


class SearchWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._changes = Counter[str]()

    @cached_property
    def _rarities(self) -> dict[str, float]:
        return background.rarities()

    @cached_property
    def _common_shapes(self) -> set[str]:
        return {term for term, rarity in self._rarities.items() if rarity < _COMMON_SHAPE}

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
                *map(" ".join, (*searched, body.shape - self._common_shapes)),
                " ".join(f"{self._weight(terms):.3f}" for terms in totals),
                body.lang,
            ),
        )
        self._changes.update(set().union(*searched))
        for commands, declared in same_commands.of_function(function):
            row = (commands[0][0], json.dumps(commands), declared, rowid)
            self._db.execute("INSERT INTO replaces VALUES (?, ?, ?, ?)", row)

    def _weight(self, terms: set[str]) -> float:
        return sum(map(self._rarities.get, terms, repeat(1.0)))

    def remove(self, rowid: int) -> None:
        select = f"SELECT {_SEARCHED} FROM functions_fts WHERE rowid = ?"
        self._changes.subtract(set(" ".join(self._db.execute(select, (rowid,)).fetchone()).split()))
        self._db.execute("DELETE FROM functions_fts WHERE rowid = ?", (rowid,))
        self._db.execute("DELETE FROM replaces WHERE function = ?", (rowid,))

    def finish(self) -> None:
        """Call before the commit."""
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
