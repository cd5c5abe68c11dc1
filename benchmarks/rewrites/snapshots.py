"""The code matcher's tables for any commit of a mirrored repository, without a checkout."""

import os
import sqlite3
from functools import cache
from pathlib import Path

from benchmarks.mirror import Clone
from fn_registry import languages
from fn_registry.core.action import Change
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.match.code.engine import Review
from fn_registry.match.code.sources import Sources
from fn_registry.sources import discovery
from fn_registry.store import code_writer
from fn_registry.terms import fingerprint

_FUNCTIONS = """
CREATE TABLE functions (
    rowid INTEGER PRIMARY KEY, path, symbol, kind, line, end_line, overrides, visibility,
    id DEFAULT '', name DEFAULT '', deprecated DEFAULT 0, lang DEFAULT '', card DEFAULT ''
);
"""


class _SourcesAt(Sources):
    def __init__(self, clone: Clone, blobs: dict[str, str]) -> None:
        text = cache(lambda path: clone.text(blobs[path]) if path in blobs else "")
        super().__init__(Repo(os.devnull), (), text)
        self._paths = blobs.keys()

    def beside(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        inside = (path for path in self._paths if path.rpartition("/")[0] == folder)
        return [path for path in inside if path.endswith(suffixes)]


class Snapshots:
    """Stands in for an `Index`. Going from one commit to another reads only what differs."""

    def __init__(self, mirror: Path, repo: str) -> None:
        self._clone = Clone(mirror, repo)
        self.text = self._clone.text
        self._files: dict[str, tuple[str, list[int]]] = {}  # each one's blob and rows
        self._blobs: dict[str, str] = {}
        self.db = sqlite3.connect(":memory:")
        self.db.executescript(_FUNCTIONS + code_writer.TABLES)

    def meta(self, key: str) -> dict[str, list[str]]:
        return {"muted": []}

    def review(self, *changes: Change) -> Review:
        """Of changes that the current commit holds."""
        return Review(self, changes, _SourcesAt(self._clone, self._blobs))

    def go_to(self, commit: str, like: list[str]) -> None:
        """Only the files whose definitions code at the paths `like` is compared with."""
        blobs = self._blobs = self._clone.blobs(commit)
        kinds = set(map(_kind, like))
        sources = [path for path in blobs if languages.of_path(path) and _kind(path) in kinds]
        wanted = discovery.select(sources, [], [], unlisted=True)
        writer = code_writer.CodeWriter(self.db)
        for path in [path for path, (blob, _) in self._files.items() if blobs.get(path) != blob]:
            for rowid in self._files.pop(path)[1]:
                writer.remove(rowid)
                self.db.execute("DELETE FROM functions WHERE rowid = ?", (rowid,))
        insert = "INSERT INTO functions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, '', '', 0, '', '')"
        for path in wanted:
            if path not in self._files:
                rows = []
                for columns, found in definitions(path, self.text(blobs[path])):
                    rows.append(self.db.execute(insert, columns).lastrowid)
                    writer.add(rows[-1], found)
                self._files[path] = blobs[path], rows
        writer.finish()


def definitions(path: str, text: str) -> list[tuple[tuple, fingerprint.Fingerprint]]:
    """For each that is compared, its columns of `functions` and its fingerprint."""
    parsed = None if languages.is_generated(path, text) else languages.parse(path, text)
    found = []
    for one in parsed.definitions if parsed else ():
        about = "" if one.is_test_case else parsed.language.doc(one).description
        function = Function(name="", lang="", path=path, description=about, definition=one)
        if drawn := fingerprint.of(function):
            place = (path, one.symbol, one.kind, one.line, one.end_line)
            found.append(((*place, one.overrides, one.visibility), drawn))
    return found


def _kind(path: str) -> tuple[str, bool]:
    return languages.family(languages.of_path(path)), languages.is_test(path)
