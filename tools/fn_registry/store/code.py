"""Reads the code matcher's tables. Hook path."""

from __future__ import annotations

import json
from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Final

    from fn_registry.core.function import Located
    from fn_registry.store.reader import Index
else:
    Located = object

VERSION = 4  # raise it when a fingerprint is drawn otherwise; part of the index format

EVERY = ""  # a term that every definition has, which counts them
POSTING: Final = "I"
SIZE_BITS = 6
SIZE_MASK = 2**SIZE_BITS - 1

_WANTED = "FROM json_each(?2) CROSS JOIN code_terms ON scope = ?1 AND term = value"
_LOCATED = ("id", "path", "symbol", "kind", "line", "end_line", "visibility")
_COLUMNS = (
    "SELECT code.rowid, scope, terms, header, about, sketch, body, is_distinct,"
    f" overrides, deprecated, {', '.join(_LOCATED)}"
)
_JOINED = "code CROSS JOIN functions ON functions.rowid = code.rowid"


class Stored(Located):
    """A definition in the index, with its `terms.fingerprint`."""

    line: int  # these two are corrected where the file has changed since it was indexed
    end_line: int

    def __init__(self, row: tuple[Any, ...]) -> None:
        self.rowid: int = row[0]
        self.scope: str = row[1]
        self.terms: set[str] = set(row[2].split())
        self.header: set[str] = set(row[3].split())
        self.about: set[str] = set(row[4].split())
        self.sketch: set[str] = set(row[5].split())
        self.body: str = row[6]
        self.is_distinct = bool(row[7])
        fields = vars(self)
        fields.update(zip(_LOCATED, row[10:], strict=True), overrides=bool(row[8]))
        fields.update(name=self.symbol.rpartition(".")[2], deprecated=bool(row[9]))


def posting(rowid: int, terms: int) -> int:
    """A row and its rough size in one number, so that rows are ranked without being read."""
    return rowid << SIZE_BITS | min(round(2 * sqrt(terms)), SIZE_MASK)


def counts(index: Index, scope: str, terms: Iterable[str]) -> dict[str, int]:
    """How many definitions have each term, for those that any has."""
    select = f"SELECT term, count {_WANTED}"
    return dict(index.db.execute(select, (scope, json.dumps(list(terms)))))


def postings(index: Index, scope: str, terms: Iterable[str]) -> dict[str, Sequence[int]]:
    rows = index.db.execute(f"SELECT term, postings {_WANTED}", (scope, json.dumps(list(terms))))
    return {term: memoryview(found).cast(POSTING) for term, found in rows}


def by_rowid(index: Index, rowids: Iterable[int]) -> list[Stored]:
    select = f"{_COLUMNS} FROM {_JOINED} WHERE code.rowid IN (SELECT value FROM json_each(?))"
    return list(map(Stored, index.db.execute(select, (json.dumps(list(rowids)),))))


def has_cards(index: Index, langs: Iterable[str]) -> bool:
    select = "SELECT 1 FROM functions WHERE card != '' AND lang IN (SELECT value FROM json_each(?))"
    return index.db.execute(select, (json.dumps(list(langs)),)).fetchone() is not None


def paths(index: Index) -> list[str]:
    return [path for (path,) in index.db.execute(f"SELECT DISTINCT path FROM {_JOINED} ORDER BY 1")]


def in_file(index: Index, path: str) -> list[Stored]:
    select = f"{_COLUMNS} FROM functions JOIN code ON code.rowid = functions.rowid WHERE path = ?"
    return list(map(Stored, index.db.execute(select, (path,))))


def by_sketch(index: Index) -> list[list[int]]:
    """The rows of each sketch that several in one scope have."""
    select = (
        "SELECT json_group_array(rowid) FROM code WHERE sketch != ''"
        " GROUP BY scope, sketch HAVING count(*) > 1"
    )
    return [sorted(json.loads(rows)) for (rows,) in index.db.execute(select)]


def versions(index: Index) -> dict[int, tuple[str, int]]:
    """By row, its path and a number that stays while its code does, in this process."""
    select = f"SELECT code.rowid, path, symbol, header, body, is_distinct FROM {_JOINED}"
    seen: dict[int, int] = {}
    found = {}
    for row, path, *rest in index.db.execute(f"{select} ORDER BY path, line"):
        key = hash((path, *rest))
        seen[key] = seen.get(key, 0) + 1  # a file may have one function twice
        found[row] = path, hash((key, seen[key]))
    return found
