"""The indexer's reads and writes, inside one transaction."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from dataclasses import astuple
from operator import attrgetter
from typing import Any, NamedTuple

from fn_registry.core.function import Function
from fn_registry.core.problems import Problem
from fn_registry.shell.jobs import Job
from fn_registry.store import derived, schema

COLUMNS = (
    *("id", "name", "lang", "domain", "kind", "symbol", "description", "signature", "path"),
    *("card", "line", "end_line", "usage", "native", "runner", "created"),
    *("owner", "visibility", "listed", "is_test_helper", "overrides", "deprecated"),
    *("replaced_by", "yields_id", "module", "package", "form", "submodule", "library"),
)
FLAGS = ("listed", "is_test_helper", "overrides", "deprecated", "yields_id")
_DETAILS = (
    *("groups", "tags", "params", "output", "version", "uses_functions", "replaces"),
    *("notes", "example", "extra"),
)
_INSERT = (
    f"INSERT INTO functions (base_id, origin, details, {', '.join(COLUMNS)})"
    f" VALUES (?, ?, ?{', ?' * len(COLUMNS)})"
)
_columns_of, _details_of = attrgetter(*COLUMNS), attrgetter(*_DETAILS)
OWN = "submodule = '' AND library = ''"
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class Claimant(NamedTuple):
    """One of the functions that want the same id."""

    rowid: int
    card: str
    path: str
    line: int
    listed: int
    yields_id: int
    submodule: str


class Record(NamedTuple):
    """A function as the tables take it: plain values, which pass cheaply between processes."""

    id: str
    symbol: str
    row: tuple[Any, ...]
    derived: tuple[Any, ...]


def record_of(function: Function, code_only: bool = False, **registered: str) -> Record:
    """`registered` stands in for fields that no derived table reads: a copy would cost more."""
    details = {
        key: value for key, value in zip(_DETAILS, _details_of(function), strict=True) if value
    }
    columns = dict(zip(COLUMNS, _columns_of(function), strict=True), **registered)
    row = (
        columns["id"],
        function.origin,
        json.dumps(details) if details else "{}",
        *columns.values(),
    )
    prepared = tuple(
        each.prepare(function) if each.is_of_code or not code_only else None for each in derived.ALL
    )
    return Record(columns["id"], function.symbol, row, prepared)


def create_tables(db: sqlite3.Connection) -> None:
    db.executescript(schema.TABLES + "".join(each.tables for each in derived.ALL))


def read_meta(db: sqlite3.Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row and json.loads(row[0])


def read_problems(db: sqlite3.Connection) -> list[Problem]:
    rows = db.execute("SELECT DISTINCT path, line, severity, message FROM problems")
    return sorted(Problem(*row) for row in rows)


class Store:
    def __init__(self, db: sqlite3.Connection, code_only: bool = False) -> None:
        self.db = db
        self.touched_ids: set[str] = set()
        self._derived = {
            at: each.writer(db)
            for at, each in enumerate(derived.ALL)
            if each.is_of_code or not code_only
        }

    def finish(self) -> None:
        for writer in self._derived.values():
            writer.finish()

    def meta(self, key: str) -> Any:
        return read_meta(self.db, key)

    def set_meta(self, **values: Any) -> None:
        known = dict(self.db.execute("SELECT key, value FROM meta"))
        rows = [(k, text) for k, v in values.items() if (text := json.dumps(v)) != known.get(k)]
        self.db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def set_instructed(self, told: Iterable[Job]) -> None:
        self.db.execute("DELETE FROM instructed")
        rows = ((job.tool, json.dumps(vars(job))) for job in told)
        self.db.executemany("INSERT OR IGNORE INTO instructed VALUES (?, ?)", rows)

    # Functions

    def size(self, listed_only: bool = True) -> int:
        query = "SELECT count(*) FROM functions" + " WHERE listed" * listed_only
        return int(self.db.execute(query).fetchone()[0])

    def add(self, record: Record) -> None:
        rowid = self.db.execute(_INSERT, record.row).lastrowid
        assert rowid is not None
        for at, writer in self._derived.items():
            if (prepared := record.derived[at]) is not None:
                writer.add(rowid, prepared)
        self.touched_ids.add(record.id)

    def remove_functions(self, origin: str, but: Collection[str] | None = ()) -> set[str]:
        """Returns the symbols that stay: those among `but`, or with None all."""
        kept = set()
        query = "SELECT rowid, base_id, symbol FROM functions WHERE origin = ?"
        for rowid, base_id, symbol in self.db.execute(query, (origin,)).fetchall():
            if but is None or symbol in but:
                kept.add(symbol)
                continue
            for writer in self._derived.values():
                writer.remove(rowid)
            self.db.execute("DELETE FROM functions WHERE rowid = ?", (rowid,))
            self.touched_ids.add(base_id)
        return kept

    def remove_library(self, name: str) -> None:
        for origin in self._column("SELECT origin FROM functions WHERE library = ?", name):
            self.remove_functions(origin)

    def sources_of(self, cards: Iterable[str]) -> set[str]:
        query = f"SELECT path FROM functions WHERE origin {_IN_LIST}"
        return self._column(query, json.dumps(list(cards)))

    def carded_symbols(self, paths: Iterable[str]) -> dict[str, set[str]]:
        query = f"SELECT path, symbol FROM functions WHERE path {_IN_LIST} AND card != ''"
        symbols: dict[str, set[str]] = {}
        for path, symbol in self.db.execute(query, (json.dumps(list(paths)),)):
            symbols.setdefault(path, set()).add(symbol)
        return symbols

    def card_with_id(self, function_id: str) -> str:
        query = "SELECT card FROM functions WHERE base_id = ? AND card != '' AND submodule = ''"
        return min(self._column(query, function_id), default="")

    def ids_to_settle(self) -> set[str]:
        """The touched ids that several functions want, or that a renamed one may take back."""
        query = (
            f"SELECT base_id FROM functions WHERE base_id {_IN_LIST}"
            " GROUP BY base_id HAVING count(*) > 1 OR max(id != base_id)"
        )
        return self._column(query, json.dumps(list(self.touched_ids)))

    def displaced_ids(self) -> set[str]:
        """The ids wanted by functions whose stand-in id is among the touched ones."""
        query = f"SELECT base_id FROM functions WHERE id != base_id AND id {_IN_LIST}"
        return self._column(query, json.dumps(list(self.touched_ids)))

    def claimants(self, base_id: str) -> list[Claimant]:
        query = (
            f"SELECT {', '.join(Claimant._fields)} FROM functions WHERE base_id = ? ORDER BY rowid"
        )
        return [Claimant(*row) for row in self.db.execute(query, (base_id,))]

    def is_wanted(self, function_id: str) -> bool:
        return bool(self._column("SELECT 1 FROM functions WHERE base_id = ?", function_id))

    def set_id(self, rowid: int, function_id: str) -> None:
        self.db.execute(
            "UPDATE functions SET id = ?1, domain = substr(?1, length(name || lang) + 3),"
            " usage = CASE usage WHEN 'fn run ' || id THEN 'fn run ' || ?1"
            " WHEN 'fn show ' || id THEN 'fn show ' || ?1 ELSE usage END"
            " WHERE rowid = ?2",
            (function_id, rowid),
        )

    # Files

    def origins(self) -> set[str]:
        return self._column("SELECT origin FROM dependencies WHERE path = origin")

    def origins_with_errors(self) -> set[str]:
        return self._column("SELECT origin FROM problems WHERE severity = 'error'")

    def dependents(self, paths: Iterable[str]) -> set[str]:
        query = f"SELECT origin FROM dependencies WHERE path {_IN_LIST}"
        return self._column(query, json.dumps(list(paths)))

    def set_reading(self, origin: str, consulted: set[str], problems: Iterable[Problem]) -> None:
        """Record what reading a file depended on and ran into. Nothing consulted forgets it."""
        self.db.execute("DELETE FROM dependencies WHERE origin = ?", (origin,))
        self.db.execute("DELETE FROM problems WHERE origin = ?", (origin,))
        dependencies = [(path, origin) for path in consulted]
        self.db.executemany("INSERT INTO dependencies VALUES (?, ?)", dependencies)
        rows = [(origin, *astuple(problem)) for problem in problems]
        self.db.executemany("INSERT INTO problems VALUES (?, ?, ?, ?, ?)", rows)

    def set_unread(self, problems: list[Problem]) -> None:
        """Record the problems of files that were not even opened."""
        if problems or self._column("SELECT 1 FROM problems WHERE origin = ''"):
            self.set_reading("", set(), problems)

    def count_problems(self, message: str) -> int:
        return len(self._column("SELECT path FROM problems WHERE message = ?", message))

    def consulted(self) -> set[str]:
        return self._column("SELECT DISTINCT path FROM dependencies")

    def stamps(self, table: str) -> dict[str, str]:
        return dict(self.db.execute(f"SELECT path, stamp FROM {table}"))

    def replace_stamps(self, table: str, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        gone = [(path,) for path in old if path not in new]
        changed = sorted((path, stamp) for path, stamp in new.items() if old.get(path) != stamp)
        self.db.executemany(f"DELETE FROM {table} WHERE path = ?", gone)
        self.db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", changed)

    def dated(self, since: str, undated_origins: Iterable[str]) -> list[Function]:
        """Functions created since a date, and the undated ones read from the given files."""
        fields = ("id", "name", "lang", "kind", "symbol", "path", "card", "created")
        select = f"SELECT {', '.join(fields)} FROM functions WHERE {OWN} AND NOT deprecated AND"
        rows = self.db.execute(
            f"{select} created >= ? AND created != ''"
            f" UNION ALL {select} created = '' AND listed AND origin {_IN_LIST}",
            (since, json.dumps(list(undated_origins))),
        )
        return [Function(**dict(zip(fields, row, strict=True))) for row in rows]

    def _column(self, query: str, *parameters: str) -> set[str]:
        return {row[0] for row in self.db.execute(query, parameters)}
