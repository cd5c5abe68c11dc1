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
    id DEFAULT '', name DEFAULT '', deprecated DEFAULT 0, lang DEFAULT '', card DEFAULT ''
);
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
        self.db.executescript(_FUNCTIONS + code_writer.TABLES)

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
        insert = "INSERT INTO functions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, '', '', 0, '', '')"
        for path in wanted:
            if path not in self._files:
                rows = []
                for columns, found in self.definitions(path, blobs[path]):
                    rows.append(self.db.execute(insert, columns).lastrowid)
                    writer.add(rows[-1], found)
                self._files[path] = blobs[path], rows
        writer.finish()

    def definitions(self, path: str, blob: str) -> list[tuple[tuple, fingerprint.Fingerprint]]:
        text = self.text(blob)
        parsed = None if languages.is_generated(path, text) else languages.parse(path, text)
        found = []
        for each in parsed.definitions if parsed else ():
            about = "" if each.is_test_case else parsed.language.doc(each).description
            function = Function(name="", lang="", path=path, description=about, definition=each)
            if drawn := fingerprint.of(function):
                place = (path, each.symbol, each.kind, each.line, each.end_line)
                found.append(((*place, each.overrides, each.visibility), drawn))
        return found


def _kind(path: str) -> tuple[str, bool]:
    return languages.family(languages.of_path(path)), languages.is_test(path)
