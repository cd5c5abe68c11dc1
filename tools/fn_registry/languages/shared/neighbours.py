"""The other files that a language consults to spell an import. Hook path."""

from __future__ import annotations

import json
import os
import posixpath
from functools import lru_cache

from fn_registry.core.source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterator
    from typing import Any, TypeVar

    from fn_registry.core.repo import Repo
    from fn_registry.core.tree import Tree

    T = TypeVar("T")

_MAX_BYTES = 200_000
_IMPORTS_BYTES = 6000
_MAX_FOLDERS = 300
_MAX_PROJECT_FOLDERS = 1500
_NOT_SOURCE = ("node_modules", "dist", "build", "target", "vendor", "venv", "__pycache__")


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

    def manifests(self, name: str) -> list[str]:
        """The repository's files of this name, such as `package.json`, from the root down."""
        return []

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """An answer that one piece of advice needs several times."""
        return work_out()

    def json(self, path: str) -> dict[str, Any]:
        """Comments and trailing commas are allowed, as in a tsconfig.json. Empty for no object."""
        return _parsed_json(self.text(path), is_strict=path.endswith("package.json"))

    def toml(self, path: str, *keys: str) -> dict[str, Any]:
        """The table under these keys; empty for none."""
        text = self.text(path)
        return table(_parsed_toml(text), *keys) if text else {}

    def nearest(self, path: str, *names: str) -> str:
        """The closest file above `path` that has one of these names; "" for none."""
        while path.strip("/"):  # a manifest may name an absolute path
            path = posixpath.dirname(path)
            for name in names:
                if self.exists(found := posixpath.join(path, name)):
                    return found
        return ""


class OnDisk(Neighbours):
    """It does not notice a change to a file, so one serves only one piece of advice."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._answers: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._answers:
            self._answers[key] = work_out()
        answer: T = self._answers[key]
        return answer

    def text(self, path: str, limit: int = _MAX_BYTES) -> str:
        if not self.exists(path):
            return ""
        return self.remembered(("text", path, limit), lambda: self._read(path, limit))

    def _read(self, path: str, limit: int) -> str:
        try:
            return Source.of_file(self._repo.path(path), limit).text
        except OSError:
            return ""

    def exists(self, path: str) -> bool:
        def is_our_file() -> bool:
            return os.path.isfile(self._repo.path(path)) and self._repo.inside(path) is not None

        return self.remembered(("exists", path), is_our_file)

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

    def manifests(self, name: str) -> list[str]:
        found, folders = [], [""]
        for folder in folders:  # it grows
            paths, inner = self._listing(folder)
            if (manifest := posixpath.join(folder, name)) in paths:
                found.append(manifest)
                inner = [path for path in inner if not (folder and path.endswith("/src"))]
            folders += inner[: _MAX_PROJECT_FOLDERS - len(folders)]
        return found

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
        return self._tree.text_if_any(path)[:limit] if self.exists(path) else ""

    def exists(self, path: str) -> bool:
        return bool(path) and self._tree.exists(path)


def table(value: object, *keys: str) -> dict[str, Any]:
    """What a manifest has under these keys; empty unless that is a table."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """The strings in a manifest's list; none if it is something else."""
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def joined(folder: str, path: str) -> str:
    whole = posixpath.normpath(posixpath.join(folder, path))
    return "" if whole == "." else whole


@lru_cache(maxsize=32)
def _parsed_json(text: str, is_strict: bool) -> dict[str, Any]:
    try:
        if is_strict or not text:
            return table(json.loads(text))
        from fn_registry.core import jsonc  # only a hint about TypeScript or PHP needs it

        return table(jsonc.loads(text))
    except (ValueError, RecursionError):
        return {}


@lru_cache(maxsize=32)
def _parsed_toml(text: str) -> dict[str, Any]:
    import tomllib  # heavy, and only an import line between two projects or in Rust needs it

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def of(repo: Repo | Neighbours | None) -> Neighbours:
    if isinstance(repo, Neighbours):
        return repo
    return OnDisk(repo) if repo else Neighbours()
