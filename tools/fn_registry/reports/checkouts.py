"""Which transcripts are a repository's, and what their paths mean in it."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from fn_registry import clients
from fn_registry.core import system, worktrees
from fn_registry.core.repo import Repo


class Checkouts:
    """The repository's root in each of its worktrees."""

    def __init__(self, repo: Repo) -> None:
        self.root = PurePosixPath(repo.root)
        self.roots = worktrees.roots(repo)
        self._nearest_first = sorted(self.roots, key=len, reverse=True)
        self._foreign = cache(self._foreign_root)

    def transcripts(self) -> list[Path]:
        """Every client's, of conversations started in a root or in a folder below one."""
        return [path for client in clients.every() for path in client.transcript_files(self.roots)]

    def relative(self, path: str, started_in: str) -> str | None:
        """`path` from the root of the checkout it was in, or None if it was in none."""
        target = system.normpath(system.join(started_in, path))
        root = _holder(target, self._nearest_first)
        if not root and not _holder(started_in, self._nearest_first):
            root = _holder(target, [self._foreign(PurePosixPath(started_in))])
        return target[len(root) :].lstrip("/") if root else None

    def _foreign_root(self, start: PurePosixPath) -> str:
        """For a transcript from another machine, where a conversation may start in a subfolder.

        Below a folder named like ours, that is the first under which the rest is a folder here too:
        people keep worktrees in such a folder.
        """
        above = [start, *start.parents]
        namesake = next((at for at, each in enumerate(above) if each.name == self.root.name), 0)
        for each in reversed(above[: namesake + 1]):
            if os.path.isdir(self.root / start.relative_to(each)):
                return str(each)
        return str(start)


def transcripts_dirs() -> list[str]:
    return [str(folder) for client in clients.every() if (folder := client.transcripts_dir())]


def _holder(path: str, folders: Iterable[str]) -> str:
    return next((each for each in folders if f"{path}/".startswith(f"{each.rstrip('/')}/")), "")
