"""What whoever gets the next commit has already: the last one, and the repository's name."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property

from fn_registry.core import git
from fn_registry.core.repo import Repo

# Larger files are data, lock files and word lists, which hold any word by chance.
_MOST_FILE_BYTES = 200_000
_MOST_BYTES = 64_000_000
_BATCH = 2000  # files
_OWNER_AND_NAME = re.compile(r"[^/@]+(?::|//[^/]+/(?:.*/)?)([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class Published:
    """The work tree is never read: an edit of a tracked file can hold a secret too."""

    def __init__(self, repo: Repo | None = None) -> None:
        self._repo = repo
        self.has = cache(self._has)

    def _has(self, text: str) -> bool:
        """Exactly, and not as a part of a longer word."""
        wanted = re.escape(text.encode(errors="replace"))
        return bool(re.search(rb"%b(?<!\w%b)(?!\w)" % (wanted, wanted), self._text))

    @cached_property
    def _text(self) -> bytes:
        if not self._repo or not self._repo.git_dir:
            return b""
        remotes = filter(None, map(_OWNER_AND_NAME.fullmatch, git.remote_urls(self._repo)))
        paths = sorted(git.list_files(self._repo).tracked)
        names = map(os.fsencode, (*(remote[1] for remote in remotes), *paths))
        return b"\0".join((*names, *_committed(self._repo, paths)))


def _committed(repo: Repo, paths: list[str]) -> Iterator[bytes]:
    """The text files, the smallest first."""
    sizes, entries = {}, git.entries_of(repo, git.head(repo))
    for path in (path for path in paths if path in entries and entries[path].is_file):
        with suppress(OSError):  # outside a sparse checkout, git may lack it too
            sizes[path] = os.lstat(repo.path(path)).st_size
    small = sorted(
        (path for path in sizes if sizes[path] <= _MOST_FILE_BYTES), key=sizes.__getitem__
    )
    room = _MOST_BYTES
    for start in range(0, len(small), _BATCH):
        names = (entries[path].blob for path in small[start : start + _BATCH])
        for _, text in git.raw_blobs(repo, names):
            if (room := room - len(text)) < 0:
                return
            if b"\0" not in text:
                yield text
