"""A repository's files as the readers see them."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

MAX_SOURCE_BYTES = 2_000_000

# Marks a dependency on a file's presence alone, and one on which files share a stem.
PRESENCE = "//present/"
SIBLINGS = "//siblings/"


class UnparsableError(FnError):
    """A source file with a syntax error. It may be half-written, so its entries are kept."""


class Tree:
    """Readers ask for every file through here, so the indexer learns what a result depends on.

    A reader must therefore not cache an answer across files without asking again.
    """

    def __init__(self, repo: Repo, paths: Collection[str]) -> None:
        self.repo = repo
        self.paths = frozenset(paths)
        self.consulted: set[str] = set()

    def exists(self, path: str) -> bool:
        """Whether the repository has this file. One that git ignores does not count."""
        self.consulted.add(PRESENCE + path)
        return path in self.paths

    def with_stem(self, stem: str) -> list[str]:
        """The files whose path, less any suffix, is `stem`."""
        self.consulted.add(SIBLINGS + stem)
        return self._by_stem.get(stem, [])

    def is_executable(self, path: str) -> bool:
        self.consulted.add(path)
        return bool(os.stat(self.repo.path(path)).st_mode & 0o100)

    def size(self, path: str) -> int:
        self.consulted.add(path)
        return os.path.getsize(self.repo.path(path))

    def head(self, path: str, count: int) -> bytes:
        """The first bytes of a file, to tell what it is without reading it all."""
        self.consulted.add(path)
        with open(self.repo.path(path), "rb") as file:
            return file.read(count)

    def text(self, path: str) -> str:
        """A source file's text, with "\\n" line ends and no byte order mark."""
        if self.size(path) > MAX_SOURCE_BYTES:
            raise FnError("skipped, because it is over 2 MB", path)
        with open(self.repo.path(path), encoding="utf-8-sig", errors="replace") as file:
            return file.read()

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in sorted(self.paths):
            groups[posixpath.splitext(path)[0]].append(path)
        return groups
