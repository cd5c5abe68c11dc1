"""Looks into each library, through its own index, for what this repository's should have of it."""

import hashlib
import os
import sqlite3
from contextlib import suppress

from fn_registry.core import config, library_list, system
from fn_registry.core.errors import FnError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.indexer import update
from fn_registry.indexer.library_copies import Library, Shelf
from fn_registry.store import catalog, staleness
from fn_registry.store.reader import Index, NoIndexError

_WATCHED = 200  # files, and as many folders: a prompt has time for that many `stat` calls


def gather(repo: Repo) -> Shelf:
    """Call without the lock: two repositories may be each other's library."""
    shelf = Shelf(staleness.stamp(library_list.path()))
    try:
        listed = library_list.load()
    except FnError as error:
        shelf.problems.append(Problem.of(error, severity="warning"))
        return shelf
    for name, folder in listed.items():
        shelf.watched[folder] = staleness.stamp(folder)
        try:
            if not _is_same(repo, other := repo_at(folder)):
                shelf.libraries.append(_library(name, other, shelf.watched))
        except (FnError, OSError) as error:
            fix = f"`fn library add {name} PATH` says where it is now"
            shelf.problems.append(
                Problem("", 0, "note", f"the library `{name}` is left out ({error}); {fix}")
            )
    return shelf


def repo_at(folder: str) -> Repo:
    if not os.path.isdir(folder):
        raise FnError("no such folder", folder)
    return Repo(system.realpath(folder))


def _is_same(repo: Repo, other: Repo) -> bool:
    """Also in another worktree, where the functions would all be there twice."""
    below = repo.root.removeprefix(repo.top) == other.root.removeprefix(other.top)
    return repo.root == other.root or bool(
        below and repo.common_dir and repo.common_dir == other.common_dir
    )


def _library(name: str, repo: Repo, watched: dict[str, str]) -> Library:
    settings = config.load(repo)
    if not _is_current(repo):
        with suppress(update.UnwritableError):  # its last index has to do
            update.update(repo, settings)
    with Index.of(repo, update.WAIT_SECONDS) as index:
        shared = catalog.shared(index)
        files = sorted(index.stamps_of({path for f in shared for path in (f.path, f.origin)}))
        folders = list(index.folder_stamps(_WATCHED))
    watched.update((f"{repo.root}/{path}", stamp) for path, stamp in files[:_WATCHED] + folders)
    ids = {(function.origin, function.symbol): function.id for function in shared}
    version = repr((repo.root, settings.stamp, files, sorted(ids.values())))
    is_settled = all(stamp != staleness.UNSETTLED for _, stamp in files)
    return Library(
        name,
        repo,
        settings,
        ids,
        hashlib.sha256(os.fsencode(version)).hexdigest() if is_settled else "",
    )


def _is_current(repo: Repo) -> bool:
    try:
        with Index.of(repo, update.WAIT_SECONDS) as index:
            return staleness.is_sealed(repo) and not staleness.own_files_changed(index, repo)
    except (NoIndexError, sqlite3.DatabaseError):
        return False
