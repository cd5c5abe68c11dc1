"""Which transcripts are a repository's, and what their paths mean in it."""

import os
from pathlib import Path, PurePosixPath

from fn_registry.clients.claude import paths
from fn_registry.clients.claude.transcripts import Transcript
from fn_registry.core.repo import Repo

CLIENT_WORKTREES = (".claude", "worktrees")  # the client makes its own, and removes them, here


class Checkouts:
    """The repository's root in each of its worktrees."""

    def __init__(self, repo: Repo) -> None:
        self.root = PurePosixPath(repo.root)
        tops = _worktrees(repo)
        # With an fn.toml in a subfolder, the root lies below the top of each worktree.
        own_top = _nearest(self.root, tops) or self.root
        self.roots = {self.root, *(top / self.root.relative_to(own_top) for top in tops)}

    def transcripts(self) -> list[Path]:
        """Those of conversations started in a root, or in a folder below one."""
        slugs = {paths.project_slug(str(root)) for root in self.roots}
        prefixes = tuple(f"{slug}-"[: paths.SLUG_LIMIT] for slug in slugs)
        return [
            path
            for folder in sorted(transcripts_dir().glob("*"))
            if folder.name in slugs or folder.name.startswith(prefixes)
            for path in files_under(folder)
            if self._is_ours(path, folder.name if folder.name in slugs else "")
        ]

    def _is_ours(self, path: Path, own_slug: str) -> bool:
        """A slug cannot tell `app/web` from a sibling `app-web`; the records' `cwd` can."""
        try:
            cwd = Transcript(path).read_first_cwd()
        except OSError:
            cwd = ""
        if cwd and _nearest(PurePosixPath(os.path.normpath(cwd)), self.roots):
            return True
        return bool(own_slug) and paths.project_slug(cwd) != own_slug

    def relative(self, path: str, started_in: str) -> str | None:
        """`path` from the root of the checkout it was in, or None if it was in none.

        A transcript may come from another machine. Its root is then the folder named like ours,
        or else the one that the conversation started in.
        """
        target = PurePosixPath(os.path.normpath(os.path.join(started_in, path)))
        start = PurePosixPath(started_in)
        root = _nearest(target, self.roots)
        if not root and not _nearest(start, self.roots):
            namesakes = (p for p in (start, *start.parents) if p.name == self.root.name)
            root = _nearest(target, {next(namesakes, start)})
        if not root:
            return None
        parts = target.relative_to(root).parts
        return "/".join(parts[3:] if parts[:2] == CLIENT_WORKTREES else parts)


def transcripts_dir() -> Path:
    return paths.config_dir() / "projects"


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.jsonl") if path.is_file())


def _nearest(path: PurePosixPath, folders: set[PurePosixPath]) -> PurePosixPath | None:
    return next((folder for folder in (path, *path.parents) if folder in folders), None)


def _worktrees(repo: Repo) -> set[PurePosixPath]:
    """From git's own pointers, which outlive a worktree's folder until they are pruned."""
    if not repo.common_dir:
        return set()
    common = Path(repo.common_dir)
    dot_gits = [common] if common.name == ".git" else []
    for pointer in common.glob("worktrees/*/gitdir"):
        dot_gits.append(pointer.parent / os.fsdecode(pointer.read_bytes().rstrip(b"\r\n")))
    return {PurePosixPath(dot_git.parent.resolve()) for dot_git in dot_gits}
