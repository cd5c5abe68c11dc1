"""Keeps the code matcher's tables in step with `functions`."""

import sqlite3
from array import array
from collections import defaultdict
from itertools import filterfalse

from fn_registry.store.code import EVERY, POSTING, posting
from fn_registry.terms.fingerprint import Fingerprint

TABLES = """
-- A row of `functions` that new code is compared with: see `terms.fingerprint`.
CREATE TABLE code (
    rowid INTEGER PRIMARY KEY,
    scope TEXT NOT NULL,
    terms TEXT NOT NULL,
    header TEXT NOT NULL,
    about TEXT NOT NULL,
    sketch TEXT NOT NULL,
    body TEXT NOT NULL,
    is_distinct INTEGER NOT NULL
);

CREATE INDEX functions_carded ON functions (lang) WHERE card != '';

CREATE TABLE code_terms (
    scope TEXT NOT NULL,
    term TEXT NOT NULL,
    count INTEGER NOT NULL,
    postings BLOB NOT NULL  -- the rows of `code` that have it: see `code.posting`
);

-- Most terms are only counted, and then no page of postings is read.
CREATE INDEX code_terms_counted ON code_terms (scope, term, count);
"""

_MAX_PENDING = 12_000  # rows whose terms wait in memory

_Postings = defaultdict[str, defaultdict[str, "array[int]"]]  # by scope and term


class CodeWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._added: dict[int, tuple[str, ...]] = {}
        self._removed: dict[int, tuple[str, ...]] = {}

    def add(self, rowid: int, fingerprint: Fingerprint) -> None:
        self._db.execute("INSERT INTO code VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (rowid, *fingerprint))
        self._added[rowid] = fingerprint[:5]
        if len(self._added) >= _MAX_PENDING:
            self.finish()

    def remove(self, rowid: int) -> None:
        """Does nothing for a row that has no fingerprint."""
        select = "SELECT scope, terms, header, about, sketch FROM code WHERE rowid = ?"
        if row := self._db.execute(select, (rowid,)).fetchone():
            self._db.execute("DELETE FROM code WHERE rowid = ?", (rowid,))
            if not self._added.pop(rowid, None):
                self._removed[rowid] = row

    def finish(self) -> None:
        """Call before the commit."""
        for rowid in self._added.keys() & self._removed.keys():
            if self._added[rowid] == self._removed[rowid]:
                del self._added[rowid], self._removed[rowid]
        added, removed = _postings(self._added), _postings(self._removed)
        self._added, self._removed = {}, {}
        for scope in sorted({*added, *removed}):
            self._merge(scope, added[scope], removed[scope])

    def _merge(
        self, scope: str, added: "dict[str, array[int]]", removed: "dict[str, array[int]]"
    ) -> None:
        select = "SELECT postings, rowid FROM code_terms WHERE scope = ? AND term = ?"
        if self._db.execute(select, (scope, EVERY)).fetchone():
            for term in {*added, *removed}:
                if row := self._db.execute(select, (scope, term)).fetchone():
                    self._db.execute("DELETE FROM code_terms WHERE rowid = ?", (row[1],))
                    kept = array(POSTING, row[0])
                    if term in removed:
                        kept = array(POSTING, filterfalse(set(removed[term]).__contains__, kept))
                    added[term] = kept + added[term]
        self._db.executemany(
            "INSERT INTO code_terms VALUES (?, ?, ?, ?)",
            ((scope, t, len(added[t]), added[t].tobytes()) for t in sorted(added) if added[t]),
        )


def _postings(rows: dict[int, tuple[str, ...]]) -> _Postings:
    found: _Postings = defaultdict(lambda: defaultdict(lambda: array(POSTING)))
    for rowid, (scope, *fields, sketch) in rows.items():
        terms = {EVERY, *" ".join(fields).split()}
        value, of_term = posting(rowid, len(terms)), found[scope]
        for term in (*terms, *sketch.split()):
            of_term[term].append(value)
    return found
