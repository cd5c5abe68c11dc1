"""Keeps the code matcher's tables in step with `functions`."""

import sqlite3
from array import array
from collections import defaultdict
from functools import partial
from itertools import chain, filterfalse, islice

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
_ROWS_PER_INSERT = 200  # SQLite 3.31 takes 999 values in a statement

_Postings = defaultdict[str, "array[int]"]  # by term


class CodeWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._pending: set[int] = set()  # the rows in `_added`
        # Filled as rows come, while the workers are still reading others.
        self._added = _by_scope()
        self._removed: dict[int, tuple[str, ...]] = {}

    def add(self, rowid: int, fingerprint: Fingerprint) -> None:
        self._db.execute("INSERT INTO code VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (rowid, *fingerprint))
        if self._removed.get(rowid) == fingerprint[:5]:
            del self._removed[rowid]
            return
        _post(self._added, rowid, fingerprint[:5])
        self._pending.add(rowid)
        if len(self._pending) >= _MAX_PENDING:
            self.finish()

    def remove(self, rowid: int) -> None:
        """Does nothing for a row that has no fingerprint."""
        if rowid in self._pending:
            self.finish()
        select = "SELECT scope, terms, header, about, sketch FROM code WHERE rowid = ?"
        if row := self._db.execute(select, (rowid,)).fetchone():
            self._db.execute("DELETE FROM code WHERE rowid = ?", (rowid,))
            self._removed[rowid] = row

    def finish(self) -> None:
        """Call before the commit."""
        removed = _by_scope()
        for rowid, row in self._removed.items():
            _post(removed, rowid, row)
        for scope in sorted({*self._added, *removed}):
            self._merge(scope, self._added[scope], removed[scope])
        for written in (self._pending, self._added, self._removed):
            written.clear()

    def _merge(self, scope: str, added: _Postings, removed: _Postings) -> None:
        select = "SELECT postings, rowid FROM code_terms WHERE scope = ? AND term = ?"
        if self._db.execute(select, (scope, EVERY)).fetchone():
            for term in {*added, *removed}:
                if row := self._db.execute(select, (scope, term)).fetchone():
                    self._db.execute("DELETE FROM code_terms WHERE rowid = ?", (row[1],))
                    kept = array(POSTING, row[0])
                    if term in removed:
                        kept = array(POSTING, filterfalse(set(removed[term]).__contains__, kept))
                    added[term] = kept + added[term]
        # Three times as quick as `executemany` with `bytes`, for which Python seeks an adapter.
        rows = ((scope, t, len(added[t]), bytearray(added[t])) for t in sorted(added) if added[t])
        while batch := list(islice(rows, _ROWS_PER_INSERT)):
            places = ", ".join(["(?, ?, ?, ?)"] * len(batch))
            self._db.execute(f"INSERT INTO code_terms VALUES {places}", list(chain(*batch)))


def _by_scope() -> defaultdict[str, _Postings]:
    return defaultdict(lambda: defaultdict(partial(array, POSTING)))


def _post(postings: defaultdict[str, _Postings], rowid: int, row: tuple[str, ...]) -> None:
    scope, *fields, sketch = row
    terms = {EVERY, *" ".join(fields).split()}
    value, of_term = posting(rowid, len(terms)), postings[scope]
    for term in (*terms, *sketch.split()):
        of_term[term].append(value)
