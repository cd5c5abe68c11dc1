"""Where a repository is, and what lies inside it. Hook path: found by `stat`, not by git."""

from __future__ import annotations

import os

from fn_registry import __version__
from fn_registry.core import state, system
from fn_registry.core.state import STATE_DIR, stamp_of

CONFIG_FILE = "fn.toml"
INDEX_FILE = "registry.db"
# Where the index is while another release of fn keeps its own under the usual name.
OWN_INDEX_FILE = f"registry-{__version__}.db"


class Repo:
    __slots__ = ("common_dir", "git_dir", "root", "top")

    def __init__(self, root: str) -> None:
        self.root = root = system.slashed(root)
        # git's own root, which lies above ours where fn.toml marks a subfolder. "" without git.
        self.top, self.git_dir = _git_dirs(root)
        self.common_dir = _common_dir(self.git_dir) if self.git_dir else ""

    @classmethod
    def find(cls, folder: str) -> Repo:
        """The nearest folder upward with git's `.git` or `fn.toml`, else `folder` itself."""
        start = system.realpath(folder)
        for parent in _upward(start):
            if is_checkout(parent) or os.path.isfile(f"{parent}/{CONFIG_FILE}"):
                return cls(parent)
        return cls(start)

    @property
    def state_dir(self) -> str:
        """This worktree's cache. Open what is in it through `core.state`."""
        return state.locate(self)

    @property
    def shared_dir(self) -> str:
        """User data that all worktrees share and that cannot be committed."""
        return system.join(self.common_dir, "fn") if self.common_dir else self.state_dir

    @property
    def worktree_dir(self) -> str:
        """User data of this worktree alone, which moves with it."""
        return f"{self.git_dir}/fn" if self.git_dir else self.state_dir

    @property
    def index_path(self) -> str:
        folder = self.state_dir
        own = f"{folder}/{OWN_INDEX_FILE}"
        return own if os.path.lexists(own) else f"{folder}/{INDEX_FILE}"

    @property
    def asked_mark(self) -> str:
        """A file that is there once more than a hook for all repositories has indexed this one."""
        return f"{self.state_dir}/asked"

    @property
    def config_stamp(self) -> str:
        """Changes whenever fn.toml or the user's own settings do."""
        stamps = []
        for path in (self.path(CONFIG_FILE), user_config_file()):
            try:
                stamps.append(stamp_of(os.stat(path)))
            except OSError:
                stamps.append("")
        return " ".join(stamps)

    def path(self, relative: str) -> str:
        return system.join(self.root, relative)

    def relative(self, path: str) -> str | None:
        """`path` relative to the root, links followed: "" for the root, None outside it."""
        if path in ("", self.root, f"{self.root}/"):
            return ""
        if self._is_as_spelt(path):
            return path
        if system.is_remote(path, self.root):
            return None
        real = system.realpath(self.path(path))
        if real == self.root:
            return ""
        prefix = system.join(self.root, "")
        below = real[len(prefix) :]
        is_inside = real.startswith(prefix) and all(map(system.is_plain_name, below.split("/")))
        return below if is_inside else None

    def inside(self, path: str) -> str | None:
        """Like `relative`, but None for git's files and fn's too.

        This decides whether fn may read or write a path that the repository had a say in.
        """
        relative = self.relative(path)
        if not relative:
            return relative
        parts = relative.lower().split("/")  # some file systems ignore case
        in_git_dir = self.common_dir and f"{self.path(relative)}/".startswith(f"{self.common_dir}/")
        return None if ".git" in parts or parts[0] == STATE_DIR or in_git_dir else relative

    def _is_as_spelt(self, path: str) -> bool:
        """Nearly every path is, and this takes a fifth of the time that resolving it does."""
        if system.IS_WINDOWS:  # where a file has many spellings
            return False
        step = self.root
        for part in path.split("/"):
            step = f"{step}/{part}"
            if part in ("", ".", "..") or system.islink(step):
                return False
        return True


def user_config_file() -> str:
    return f"{state.user_config_dir()}/config.toml"


def is_checkout(folder: str) -> bool:
    """An empty `.git` does not make one: a sandbox mounts that wherever it is started."""
    dot_git = f"{folder}/.git"
    if os.path.isdir(dot_git):
        # Another owner's may be closed to us, and git will say so.
        return os.path.lexists(f"{dot_git}/HEAD") or not os.access(dot_git, os.X_OK)
    return os.path.isfile(dot_git) and os.path.getsize(dot_git) > 0


def _upward(folder: str) -> list[str]:
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def _git_dirs(root: str) -> tuple[str, str]:
    for folder in filter(is_checkout, _upward(root)):
        dot_git = system.join(folder, ".git")
        if os.path.isdir(dot_git):
            return folder, dot_git
        target = _first_line(dot_git).removeprefix("gitdir: ")
        return folder, system.normpath(system.join(folder, target))
    return "", ""


def _common_dir(git_dir: str) -> str:
    pointer = system.join(git_dir, "commondir")
    if not os.path.isfile(pointer):
        return git_dir
    return system.normpath(system.join(git_dir, _first_line(pointer)))


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(8192).rstrip(b"\r\n"))
