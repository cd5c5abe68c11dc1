"""A repository's files as the readers see them."""

import bisect
import errno
import fnmatch
import glob
import os
import posixpath
import stat
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from fn_registry.core import git
from fn_registry.core.errors import FnError, SkippedError
from fn_registry.core.function import Function
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.core.source import MAX_SOURCE_BYTES, Source

# Dependencies on a file's presence alone, on which files share a stem, and on git's run bit.
PRESENCE = "//present/"
SIBLINGS = "//siblings/"
NAMESAKES = "//namesakes/"
RUN_BIT = "//run-bit/"
PATTERN = "//pattern/"  # and on which files fit a pattern

_BLOBS_AT_ONCE = 200
_BLOB_BYTES_KEPT = 16_000_000
_ANSWERS_KEPT = 64

T = TypeVar("T")


class UnparsableError(FnError):
    """A source file with a syntax error. It may be half-written, so its entries are kept."""

    found: Sequence[Function] = ()  # what is around the error
    damaged: Collection[str] | None = None  # the symbols that it hides; None for any


class NotFetchedError(SkippedError):
    """A file that is not in the work tree, and whose text this partial clone does not have."""

    REASON = "this partial clone has not fetched it"


class Tree:
    """Readers ask for every file through here, so the indexer learns what a result depends on.

    A reader must therefore not keep an answer across files, other than through `remembered`.
    """

    def __init__(
        self, repo: Repo, paths: Collection[str], inventory: Inventory | None = None
    ) -> None:
        self.repo = repo
        self.paths = frozenset(paths)
        self.consulted: set[str] = set()
        self.inventory = inventory or Inventory(set(paths), set())
        self._blobs: dict[str, bytes] = {}
        self._answers: dict[Hashable, tuple[Any, set[str]]] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """A recent answer again, and with it all that it depended on."""
        if key not in self._answers:
            before, self.consulted = self.consulted, set()
            try:
                self._answers[key] = (work_out(), self.consulted)
            finally:
                before |= self.consulted  # in place: the indexer holds that set
                self.consulted = before
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        answer: T
        answer, consulted = self._answers[key] = self._answers.pop(key)  # now the most recent
        self.consulted |= consulted
        return answer

    def exists(self, path: str) -> bool:
        """Whether the repository has this file. One that git ignores does not count."""
        self.consulted.add(PRESENCE + path)
        return path in self.paths

    def with_stem(self, stem: str) -> list[str]:
        """The files whose path, less any suffix, is `stem`."""
        self.consulted.add(SIBLINGS + stem)
        return self._by_stem.get(stem, [])

    def matching(self, pattern: str, folder: str = "") -> list[str]:
        """The files that a shell's pattern fits. A `*` stays inside one folder."""
        pattern = posixpath.join(glob.escape(folder), pattern)
        self.consulted.add(PATTERN + pattern)
        found = fnmatch.filter(self.paths, pattern)
        return sorted(path for path in found if path.count("/") == pattern.count("/"))

    def named(self, file_name: str) -> list[str]:
        """The files of this name, in any folder."""
        self.consulted.add(NAMESAKES + file_name)
        return self._by_name.get(file_name, [])

    def is_plain_file(self, path: str) -> bool:
        """Not a link, whose target is read under its own name or is not the repository's."""
        self.consulted.add(path)
        is_on_disk = self.repo.inside(path) == path and os.path.isfile(self.repo.path(path))
        return is_on_disk or path in self.inventory.absent

    def is_executable(self, path: str) -> bool:
        """As git would commit it, so that every clone agrees."""
        self.consulted.update((path, RUN_BIT + path))
        recorded = self.inventory.executable
        if recorded is not None and path in self.inventory.absent:
            return path in recorded
        on_disk = bool(os.stat(self._on_disk(path)).st_mode & 0o100)
        if recorded is None or on_disk == (path in recorded) or self._trusts_run_bits:
            return on_disk
        return path in recorded

    def size(self, path: str) -> int:
        self.consulted.add(path)
        is_absent = path in self.inventory.absent
        return len(self._blob(path)) if is_absent else os.path.getsize(self._on_disk(path))

    def head(self, path: str, count: int) -> bytes:
        """The first bytes of a file, to tell what it is without reading it all."""
        self.consulted.add(path)
        if path in self.inventory.absent:
            return self._blob(path)[:count]
        with open(self._on_disk(path), "rb") as file:
            # Asking for more than there is would still allocate it.
            return file.read(min(count, os.fstat(file.fileno()).st_size))

    def source(self, path: str) -> Source:
        data = self.head(path, MAX_SOURCE_BYTES + 1)
        if len(data) > MAX_SOURCE_BYTES:
            raise SkippedError("it is over 2 MB", path)
        return Source(data)

    def text(self, path: str) -> str:
        return self.source(path).text

    def text_if_any(self, path: str) -> str:
        """For a look at another file: whatever is wrong with that is told when it is read."""
        try:
            return self.text(path)
        except (SkippedError, OSError):
            return ""

    @staticmethod
    def reading_order(path: str) -> tuple[str, str]:
        """By suffix first, so that a batch of sources from git brings no images along."""
        return posixpath.splitext(path)[1], path

    def _on_disk(self, path: str) -> str:
        """A link counts only if it leads to another of the repository's files."""
        target = self.repo.inside(path)
        if target != path and target not in self.paths:
            raise SkippedError("it is a link to a file outside the repository", path)
        file = self.repo.path(path)
        if not stat.S_ISREG(os.stat(file).st_mode):
            raise OSError(errno.EINVAL, "not a plain file", file)
        return file

    def _blob(self, path: str) -> bytes:
        """Files are mostly read in order, so those that follow are fetched with this one.

        Earlier ones are kept, since a reader also looks at manifests and at what is imported.
        """
        absent = self.inventory.absent
        if absent[path] not in self._blobs:
            at = bisect.bisect_left(self._absent_in_order, self.reading_order(path))
            batch = [absent[each] for _, each in self._absent_in_order[at : at + _BLOBS_AT_ONCE]]
            if sum(map(len, self._blobs.values())) > _BLOB_BYTES_KEPT:
                self._blobs.clear()
            self._blobs.update(git.raw_blobs(self.repo, set(batch).difference(self._blobs)))
        if absent[path] not in self._blobs:
            raise NotFetchedError(NotFetchedError.REASON, path)
        return self._blobs[absent[path]]

    @cached_property
    def _absent_in_order(self) -> list[tuple[str, str]]:
        return sorted(map(self.reading_order, self.inventory.absent))

    @cached_property
    def _trusts_run_bits(self) -> bool:
        return git.trusts_run_bits(self.repo)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return self._grouped(posixpath.basename)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        return self._grouped(lambda path: posixpath.splitext(path)[0])

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in sorted(self.paths):
            groups[key(path)].append(path)
        return groups
