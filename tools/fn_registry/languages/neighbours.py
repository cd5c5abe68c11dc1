"""The other files that a language consults to spell an import. Hook path."""

from __future__ import annotations

import os
import posixpath

from fn_registry.core.errors import FnError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.core.tree import Tree

_MAX_BYTES = 200_000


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
        if not self.exists(path):
            return ""
        try:
            with open(self._repo.path(path), encoding="utf-8-sig", errors="replace") as file:
                return file.read(limit)
        except OSError:
            return ""

    def exists(self, path: str) -> bool:
        return os.path.isfile(self._repo.path(path)) and self._repo.inside(path) is not None

    def beside(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        if not os.path.isdir(place := self._repo.path(folder)) or self._repo.inside(folder) is None:
            return []
        names = sorted(name for name in os.listdir(place) if name.endswith(suffixes))
        return [posixpath.join(folder, name) for name in names]


class InTree(Neighbours):
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def text(self, path: str, limit: int = _MAX_BYTES) -> str:
        try:
            return self._tree.text(path)[:limit] if self._tree.exists(path) else ""
        except (FnError, OSError):
            return ""

    def exists(self, path: str) -> bool:
        return self._tree.exists(path)


def of(repo: Repo | None) -> Neighbours:
    return OnDisk(repo) if repo else Neighbours()
