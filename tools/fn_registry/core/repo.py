"""Where a repository and fn's own files are. Hook path: found with `stat`, never by running git."""

from __future__ import annotations

import os

CONFIG_FILE = "fn.toml"
STATE_DIR = ".fn"


class Repo:
    __slots__ = ("common_dir", "git_dir", "root")

    def __init__(self, root: str) -> None:
        self.root = root
        self.git_dir = _git_dir(root)  # "" without git
        self.common_dir = _common_dir(self.git_dir) if self.git_dir else ""

    @classmethod
    def find(cls, folder: str) -> Repo:
        """The nearest folder upward with `.git` or `fn.toml`, else `folder` itself."""
        start = os.path.realpath(folder)
        for parent in _upward(start):
            if os.path.exists(f"{parent}/.git") or os.path.isfile(f"{parent}/{CONFIG_FILE}"):
                return cls(parent)
        return cls(start)

    @property
    def state_dir(self) -> str:
        """This worktree's cache."""
        return self.path(STATE_DIR)

    @property
    def shared_dir(self) -> str:
        """User data that all worktrees share and that cannot be committed."""
        return os.path.join(self.common_dir, "fn") if self.common_dir else self.state_dir

    @property
    def index_path(self) -> str:
        return os.path.join(self.state_dir, "registry.db")

    def path(self, relative: str) -> str:
        return os.path.join(self.root, relative)

    def relative(self, path: str) -> str | None:
        """`path` relative to the root, links followed: "" for the root, None outside it."""
        real = os.path.realpath(self.path(path))
        if real == self.root:
            return ""
        prefix = os.path.join(self.root, "")
        return real[len(prefix) :] if real.startswith(prefix) else None

    def make_state_dir(self) -> None:
        ignore = os.path.join(self.state_dir, ".gitignore")
        if not os.path.exists(ignore) or not os.path.getsize(ignore):
            os.makedirs(self.state_dir, exist_ok=True)
            with open(ignore, "w", encoding="utf-8") as file:
                file.write("*\n")


def _upward(folder: str) -> list[str]:
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def _git_dir(root: str) -> str:
    for folder in _upward(root):
        dot_git = os.path.join(folder, ".git")
        if os.path.isdir(dot_git):
            return dot_git
        if os.path.isfile(dot_git):
            target = _first_line(dot_git).removeprefix("gitdir: ")
            return os.path.normpath(os.path.join(folder, target))
    return ""


def _common_dir(git_dir: str) -> str:
    pointer = os.path.join(git_dir, "commondir")
    if not os.path.isfile(pointer):
        return git_dir
    return os.path.normpath(os.path.join(git_dir, _first_line(pointer)))


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline().rstrip(b"\r\n"))
