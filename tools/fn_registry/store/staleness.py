"""Tells from `stat` alone whether the index may be behind the files. Hook path."""

from __future__ import annotations

import os
import time

from fn_registry.core import library_list, state, system
from fn_registry.core.state import stamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.core.repo import Repo
    from fn_registry.store.reader import Index


# Starts the stamp of a file outside a sparse checkout, which was read from git.
ABSENT = "absent:"
# The stamp of a file that was written just as it was read.
UNSETTLED = "unsettled"

_STATS_AT_A_GLANCE = 400


def stamp(path: str) -> str:
    """A file's state; "" if there is no such file."""
    try:
        return stamp_of(os.lstat(path))
    except OSError:
        return ""


def signals(repo: Repo) -> dict[str, str]:
    """The few things that change with a pull, a checkout, a new setting or a new day."""
    return {
        "config": repo.config_stamp,
        "git": stamp(system.join(repo.git_dir, "index")) if repo.git_dir else "",
        "libraries": stamp(library_list.path()),
        "day": time.strftime("%F"),
    }


def signals_changed(index: Index, repo: Repo) -> bool:
    return bool(index.meta("signals") != signals(repo))


def changed_at_a_glance(index: Index, repo: Repo) -> bool:
    """In a large repository this misses an edit in place, which the next other command sees."""
    return (
        signals_changed(index, repo)
        or folders_changed(index, repo, _STATS_AT_A_GLANCE)
        or files_changed(index, repo, _STATS_AT_A_GLANCE)
    )


def folders_changed(index: Index, repo: Repo, limit: int = -1) -> bool:
    """Whether a file was added, removed or renamed, or a library has changed."""
    in_libraries = index.meta("library_stamps").items()
    return _any_changed(repo, index.folder_stamps(limit)) or any(
        stamp(path) != known for path, known in in_libraries
    )


def own_files_changed(index: Index, repo: Repo) -> bool:
    """Looks at every file, and at nothing but this repository."""
    known, now = index.meta("signals"), signals(repo)
    return (
        any(known[key] != now[key] for key in ("config", "git"))
        or _any_changed(repo, index.folder_stamps(-1))
        or files_changed(index, repo)
    )


def files_changed(index: Index, repo: Repo, limit: int = -1) -> bool:
    """Whether a file that the index was read from was edited."""
    return _any_changed(repo, index.file_stamps(limit))


def paths_changed(index: Index, repo: Repo, paths: Iterable[str]) -> bool:
    return _any_changed(repo, index.stamps_of(paths))


def _any_changed(repo: Repo, stamps: Iterable[tuple[str, str]]) -> bool:
    now = ((stamp(f"{repo.root}/{path}"), known) for path, known in stamps)
    return any(new != known and (new or not known.startswith(ABSENT)) for new, known in now)


def any_absent(index: Index, paths: Iterable[str]) -> bool:
    """Whether one of these lies outside a sparse checkout, where it cannot be run or imported."""
    return any(known.startswith(ABSENT) for _, known in index.stamps_of(paths))


def seal_path(index_path: str) -> str:
    return f"{index_path}.seal"


def is_sealed(repo: Repo, index_path: str = "") -> bool:
    """Whether the index file is as the last writer left it: a check for damage at no cost."""
    path = index_path or repo.index_path
    return state.read(repo, seal_path(path)) == (stamp(path) or "missing").encode()
