"""The other files that a language consults to spell an import. Hook path."""

from __future__ import annotations

import json
import os
import posixpath
import re

from fn_registry.core.errors import FnError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fn_registry.core.repo import Repo
    from fn_registry.core.tree import Tree

_MAX_BYTES = 200_000
_IMPORTS_BYTES = 6000
_MAX_FOLDERS = 300
_NOT_SOURCE = ("node_modules", "dist", "build", "target", "vendor", "venv", "__pycache__")
_JSON_EXTRAS = r'("(?:[^"\\\n]|\\.)*+")|//.*|/\*(?s:.*?)(?:\*/|\Z)'


class Neighbours:
    """Knows no file. The two kinds below read the disk for a hint, and a `Tree` for the index."""

    def text(self, path: str, limit: int = _MAX_BYTES) -> str:
        """The start of a file; "" for one that is missing or cannot be read."""
        return ""

    def exists(self, path: str) -> bool:
        return False

    def beside(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """A folder's files. None for the index, whose text must not change with a new file."""
        return []

    def nearby(
        self, path: str, top: str, suffixes: tuple[str, ...], count: int
    ) -> Iterator[tuple[str, str]]:
        """Up to `count` files under `top`, the closest to `path` first, each with its opening."""
        return iter(())

    def says_nearby(self, path: str, top: str, suffixes: tuple[str, ...], text: str) -> bool:
        """Whether one of the files closest to `path` has `text` in its opening."""
        return any(text in opening for _, opening in self.nearby(path, top, suffixes, 40))

    def json(self, path: str) -> dict[str, Any]:
        """Comments and trailing commas are allowed, as in a tsconfig.json. Empty for no object."""
        text = self.text(path)
        if not path.endswith("package.json"):
            text = re.sub(r",(?=\s*[]}])", "", re.sub(_JSON_EXTRAS, r"\1", text))
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            return {}
        return value if isinstance(value, dict) else {}

    def nearest(self, path: str, *names: str) -> str:
        """The closest file above `path` that has one of these names; "" for none."""
        while path:
            path = posixpath.dirname(path)
            for name in names:
                if self.exists(found := posixpath.join(path, name)):
                    return found
        return ""


class OnDisk(Neighbours):
    def __init__(self, repo: Repo) -> None:
        self._repo = repo

    def text(self, path: str, limit: int = _MAX_BYTES) -> str:
        return self._read(path, limit) if self.exists(path) else ""

    def _read(self, path: str, limit: int) -> str:
        try:
            with open(self._repo.path(path), encoding="utf-8-sig", errors="replace") as file:
                return file.read(limit)
        except OSError:
            return ""

    def exists(self, path: str) -> bool:
        return os.path.isfile(self._repo.path(path)) and self._repo.inside(path) is not None

    def beside(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        return [path for path in self._listing(folder)[0] if path.endswith(suffixes)]

    def nearby(
        self, path: str, top: str, suffixes: tuple[str, ...], count: int
    ) -> Iterator[tuple[str, str]]:
        folders = [posixpath.dirname(path)]
        for folder in folders:  # it grows: down into each folder, and up as far as `top`
            found, inner = self._listing(folder)
            for each in sorted(found, key=lambda each: each != path):
                if each.endswith(suffixes):
                    if (count := count - 1) < 0:
                        return
                    yield each, self._read(each, _IMPORTS_BYTES)
            above = [posixpath.dirname(folder)] if folder not in (top, "") else []
            if len(folders) < _MAX_FOLDERS:
                folders += [each for each in (*above, *inner) if each not in folders]

    def _listing(self, folder: str) -> tuple[list[str], list[str]]:
        """A folder's plain files and its folders. No link is among them."""
        try:
            is_ours = self._repo.inside(folder) is not None
            entries = list(os.scandir(self._repo.path(folder))) if is_ours else []
        except OSError:
            return [], []
        found: tuple[list[str], list[str]] = ([], [])
        for entry in sorted(entries, key=lambda entry: entry.name):
            is_folder = entry.is_dir(follow_symlinks=False)
            is_wanted = entry.name not in _NOT_SOURCE and not entry.name.startswith(".")
            if is_wanted and (is_folder or entry.is_file(follow_symlinks=False)):
                found[is_folder].append(posixpath.join(folder, entry.name))
        return found


class InTree(Neighbours):
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def text(self, path: str, limit: int = _MAX_BYTES) -> str:
        try:
            return self._tree.text(path)[:limit] if self.exists(path) else ""
        except (FnError, OSError):
            return ""

    def exists(self, path: str) -> bool:
        return bool(path) and self._tree.exists(path)


def of(repo: Repo | None) -> Neighbours:
    return OnDisk(repo) if repo else Neighbours()
