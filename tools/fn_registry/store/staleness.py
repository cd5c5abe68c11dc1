"""Tells from `stat` alone whether the index may be behind the files. Hook path."""

from __future__ import annotations

import os
import time

from fn_registry.core.repo import CONFIG_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.core.repo import Repo
    from fn_registry.store.reader import Index


def stamp_of(status: os.stat_result) -> str:
    # The change time cannot be set back, so a file swapped for an older one still shows.
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}:{status.st_ino}"


def stamp(path: str) -> str:
    """A file's state; "" if there is no such file."""
    try:
        return stamp_of(os.lstat(path))
    except OSError:
        return ""


def config_stamp(repo: Repo) -> str:
    try:
        return stamp_of(os.stat(repo.path(CONFIG_FILE)))
    except OSError:
        return ""


def signals(repo: Repo) -> dict[str, str]:
    """The few things that change with a pull, a checkout, a new setting or a new day."""
    return {
        "config": config_stamp(repo),
        "git": stamp(os.path.join(repo.git_dir, "index")) if repo.git_dir else "",
        "day": time.strftime("%F"),
    }


def signals_changed(index: Index, repo: Repo) -> bool:
    return bool(index.meta("signals") != signals(repo))


def folders_changed(index: Index, repo: Repo, limit: int = -1) -> bool:
    """Whether a file was added, removed or renamed."""
    return _any_changed(repo, index.folder_stamps(limit))


def files_changed(index: Index, repo: Repo, limit: int = -1) -> bool:
    """Whether a file that the index was read from was edited."""
    return _any_changed(repo, index.file_stamps(limit))


def paths_changed(index: Index, repo: Repo, paths: Iterable[str]) -> bool:
    return _any_changed(repo, index.stamps_of(paths))


def _any_changed(repo: Repo, stamps: Iterable[tuple[str, str]]) -> bool:
    return any(stamp(f"{repo.root}/{path}") != known for path, known in stamps)


def seal_path(repo: Repo) -> str:
    return f"{repo.index_path}.seal"


def is_sealed(repo: Repo) -> bool:
    """Whether the index file is as the last writer left it: a check for damage at no cost."""
    try:
        with open(seal_path(repo), "rb") as file:
            return file.read() == (stamp(repo.index_path) or "missing").encode()
    except OSError:
        return False
