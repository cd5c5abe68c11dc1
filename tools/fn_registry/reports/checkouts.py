"""Which transcripts are a repository's, and what their paths mean in it."""

import os
from pathlib import Path, PurePosixPath

from fn_registry import clients
from fn_registry.core import worktrees
from fn_registry.core.repo import Repo


class Checkouts:
    """The repository's root in each of its worktrees."""

    def __init__(self, repo: Repo) -> None:
        self.root = PurePosixPath(repo.root)
        self.roots = worktrees.roots(repo)
        self._folders = set(map(PurePosixPath, self.roots))

    def transcripts(self) -> list[Path]:
        """Every client's, of conversations started in a root or in a folder below one."""
        return [path for client in clients.every() for path in client.transcript_files(self.roots)]

    def relative(self, path: str, started_in: str) -> str | None:
        """`path` from the root of the checkout it was in, or None if it was in none.

        A transcript may come from another machine. Its root is then the folder named like ours,
        or else the one that the conversation started in.
        """
        target = PurePosixPath(os.path.normpath(os.path.join(started_in, path)))
        start = PurePosixPath(started_in)
        root = _nearest(target, self._folders)
        if not root and not _nearest(start, self._folders):
            namesakes = (p for p in (start, *start.parents) if p.name == self.root.name)
            root = _nearest(target, {next(namesakes, start)})
        if not root or not target.is_relative_to(root):
            return None
        return "/".join(target.relative_to(root).parts)


def transcripts_dirs() -> list[str]:
    return [str(folder) for client in clients.every() if (folder := client.transcripts_dir())]


def _nearest(path: PurePosixPath, folders: set[PurePosixPath]) -> PurePosixPath | None:
    return next((folder for folder in (path, *path.parents) if folder in folders), None)
