"""The code matcher's tables for any commit of a mirrored repository, without a checkout."""

import sqlite3
import subprocess
from pathlib import Path

from fn_registry import languages
from fn_registry.core.function import Function
from fn_registry.sources import discovery
from fn_registry.store import code_writer
from fn_registry.terms import fingerprint

_FUNCTIONS = """
CREATE TABLE functions (
    rowid INTEGER PRIMARY KEY, path, symbol, kind, line, end_line, overrides, visibility,
    id DEFAULT '', name DEFAULT '', deprecated DEFAULT 0
)
"""


class Snapshots:
    """Stands in for an `Index`. Going from one commit to another reads only what differs."""

    def __init__(self, mirror: Path, repo: str) -> None:
        folder = mirror / repo.replace("/", "+")
        self._git = [
            "git",
            f"--git-dir={folder / 'repo' if (folder / 'repo').is_dir() else folder}",
        ]
        self._objects = subprocess.Popen(
            [*self._git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._files: dict[str, tuple[str, list[int]]] = {}  # each one's blob and rows
        self.db = sqlite3.connect(":memory:")
        self.db.executescript(code_writer.TABLES + _FUNCTIONS)

    def meta(self, key: str) -> dict[str, list[str]]:
        return {"muted": []}

    def text(self, name: str) -> str:
        """Of a blob or of `COMMIT:PATH`; empty for one that is not there."""
        self._objects.stdin.write(f"{name}\n".encode())
        self._objects.stdin.flush()
        size = self._objects.stdout.readline().split()[-1]
        data = self._objects.stdout.read(int(size) + 1)[:-1] if size.isdigit() else b""
        return data.decode(errors="replace").replace("\r\n", "\n")

    def go_to(self, commit: str, like: list[str]) -> None:
        """Only the files whose definitions code at the paths `like` is compared with."""
        listing = subprocess.check_output([*self._git, "ls-tree", "-rz", commit], text=True)
        entries = (entry.split("\t", 1) for entry in listing.split("\0")[:-1])
        blobs = {path: about.split()[2] for about, path in entries}
        kinds = set(map(_kind, like))
        sources = [path for path in blobs if languages.of_path(path) and _kind(path) in kinds]
        wanted = discovery.select(sources, [], [], unlisted=True)
        writer = code_writer.CodeWriter(self.db)
        for path in [path for path, (blob, _) in self._files.items() if blobs.get(path) != blob]:
            for rowid in self._files.pop(path)[1]:
                writer.remove(rowid)
                self.db.execute("DELETE FROM functions WHERE rowid = ?", (rowid,))
        for path in wanted:
            if path not in self._files:
                self._files[path] = blobs[path], self._add(writer, path, self.text(blobs[path]))
        writer.finish()

    def _add(self, writer: code_writer.CodeWriter, path: str, text: str) -> list[int]:
        parsed = None if languages.is_generated(path, text) else languages.parse(path, text)
        rows = []
        for each in parsed.definitions if parsed else ():
            if each.is_test_case or each.kind == "class":
                continue
            description = parsed.language.doc(each).description
            function = Function(
                name="", lang="", path=path, description=description, definition=each
            )
            if found := fingerprint.of(function):
                row = (path, each.symbol, each.kind, each.line, each.end_line, each.overrides)
                insert = "INSERT INTO functions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, '', '', 0)"
                rows.append(self.db.execute(insert, (*row, each.visibility)).lastrowid)
                writer.add(rows[-1], found)
        return rows


def _kind(path: str) -> tuple[str, bool]:
    return languages.family(languages.of_path(path)), languages.is_test(path)
