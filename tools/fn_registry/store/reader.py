"""Read-only access to the index. Hook path."""

from __future__ import annotations

import json
import os

from fn_registry import __version__
from fn_registry.core import state, system
from fn_registry.core.errors import FnError
from fn_registry.store import code, search, sqlite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from fn_registry.core.function import Record
    from fn_registry.core.repo import Repo
else:
    Record = object

# An index with another stamp is rebuilt. Raise the number when the tables change.
FORMAT = f"{__version__}/10/{search.VERSION}/{code.VERSION}"

ENTRY_COLUMNS = (
    "rowid, id, name, lang, kind, symbol, description, signature, path, card, line, end_line,"
    " usage, native, runner, owner, visibility, listed, is_test_helper, overrides, deprecated,"
    " replaced_by, module, package, form, library"
)
_ENTRY_FIELDS = ENTRY_COLUMNS.split(", ")


class NoIndexError(FnError):
    """The index is missing, damaged or from another release."""


class Entry(Record):
    """A row with the fields of a `Record`, without the cost of importing dataclasses."""

    rowid: int
    line: int  # these two are corrected where the file has changed since it was indexed
    end_line: int

    def __init__(self, row: tuple[Any, ...]) -> None:
        fields = vars(self)
        fields.update(zip(_ENTRY_FIELDS, row, strict=True))
        for flag in ("listed", "is_test_helper", "overrides", "deprecated"):
            fields[flag] = bool(fields[flag])


class Index:
    unseen: frozenset[int] = frozenset()  # rows that the search tables are read without

    def __init__(self, db: sqlite.Connection, root: str, secret: int = 0) -> None:
        self.db, self.root = db, root
        # One snapshot for the connection's life, so that no answer mixes two states.
        self.db.execute("BEGIN")
        # Read from the header, before anything that a planted file could define is run.
        if secret and self.db.execute("PRAGMA user_version").fetchone()[0] != secret:
            self.close()
            raise NoIndexError("the index was not made here by this release; run `fn index`")
        self._meta = dict(self.db.execute("SELECT key, value FROM meta"))
        if self._meta.get("format") != json.dumps(FORMAT):
            self.close()
            raise NoIndexError("the index is from another release of fn; run `fn index`")

    @classmethod
    def of(cls, repo: Repo, wait_seconds: float = 0.0, code_only: bool = False) -> Index:
        """The repository's index, read-only, and only if it was made on this machine.

        With no wait, a writer's lock raises `sqlite3.OperationalError`.
        """
        path, secret = repo.index_path, state.secret(repo)
        if not secret or system.islink(path) or os.path.lexists(f"{path}-wal"):
            raise NoIndexError("no index has been made here yet; run `fn index`")
        if not os.path.isfile(path):
            raise NoIndexError("there is no index yet; run `fn index`")
        index = cls._open(path, wait_seconds, repo.root, secret)
        if index.meta("code_only") and not code_only:
            index.close()
            raise NoIndexError("the index has only what `fn check` needs; run `fn index`")
        return index

    @classmethod
    def _open(cls, path: str, wait_seconds: float, root: str, secret: int) -> Index:
        return cls(connect(path, wait_seconds), root, secret)

    def __enter__(self) -> Index:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def meta(self, key: str) -> Any:
        """A value that the indexer compiled: "size", "settings", "fresh" and so on."""
        return json.loads(self._meta[key])

    def by_rowid(self, rowids: Iterable[int]) -> list[Entry]:
        return self._entries("rowid", rowids)

    def by_id(self, ids: Iterable[str]) -> list[Entry]:
        return self._entries("id", ids)

    def by_name(self, names: Iterable[str]) -> list[Entry]:
        return self._entries("name", names, unlisted=False)

    def by_symbol(self, symbols: Iterable[str], *, unlisted: bool = False) -> list[Entry]:
        return self._entries("symbol", symbols, unlisted)

    def by_path(self, paths: Iterable[str], *, unlisted: bool = False) -> list[Entry]:
        return self._entries("path", paths, unlisted)

    def file_stamps(self, limit: int) -> Iterable[tuple[str, str]]:
        # Keys that start with a slash stand for questions, not files: see `Tree`.
        query = "SELECT path, stamp FROM stamps WHERE path < '/' OR path >= '0' LIMIT ?"
        return self.db.execute(query, (limit,))

    def folder_stamps(self, limit: int) -> Iterable[tuple[str, str]]:
        return self.db.execute("SELECT path, stamp FROM folders LIMIT ?", (limit,))

    def latest_folders(self, limit: int) -> list[str]:
        """Those in which a file last came or went. A stamp starts with that time."""
        query = "SELECT path FROM folders ORDER BY stamp DESC LIMIT ?"
        return [path for (path,) in self.db.execute(query, (limit,))]

    def stamps_of(self, paths: Iterable[str]) -> Iterable[tuple[str, str]]:
        query = "SELECT path, stamp FROM stamps WHERE path IN (SELECT value FROM json_each(?))"
        return self.db.execute(query, (json.dumps(list(paths)),))

    def _entries(
        self, column: str, values: Iterable[str | int], unlisted: bool = True
    ) -> list[Entry]:
        rows = self.db.execute(
            f"SELECT {ENTRY_COLUMNS} FROM functions"
            f" WHERE {column} IN (SELECT value FROM json_each(?)) AND (listed OR ?) ORDER BY id",
            (json.dumps(list(values)), unlisted),
        )
        return [Entry(row) for row in rows]


def connect(path: str, wait_seconds: float) -> sqlite.Connection:
    path = path if path.startswith("/") else f"/{path}"  # before a drive
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    return sqlite.connect(f"file://{escaped}?mode=ro", timeout=wait_seconds, uri=True)
