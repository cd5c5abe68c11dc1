"""Writes a merge so that a kill cannot leave half of it, and keeps the last one for `--undo`."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fn_registry.core import files, lock, state, swap, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

_PENDING, _LAST = "pending.json", "last.json"


def recover(repo: Repo) -> list[Edit]:
    """Takes back a merge that was cut short, as by a power cut."""
    if not _read(repo, _PENDING):
        return []
    with lock.acquire(repo, "merge"):
        return _take_back_pending(repo)


def apply(repo: Repo, edits: list[Edit]) -> None:
    with _transaction(repo, edits):
        system.replace(_path(repo, _PENDING), _path(repo, _LAST))


def undo(repo: Repo, is_dry_run: bool = False) -> list[Edit]:
    if not (last := _read(repo, _LAST)):
        raise FnError("there is no merge to take back")
    back = [Edit(edit.path, edit.new, edit.old) for edit in last]
    for edit in back:
        if files.read(repo, edit.path) != edit.old:
            raise FnError("has changed since the merge, so nothing was taken back", edit.path)
    if not is_dry_run:
        with _transaction(repo, back):
            os.unlink(_path(repo, _PENDING))
        state.remove(repo, _path(repo, _LAST))
        _remove_empty_folders(repo, back)
    return back


@contextmanager
def _transaction(repo: Repo, edits: list[Edit]) -> Iterator[None]:
    """The body runs when all files are changed, and ends it by moving the pending record away."""
    with lock.acquire(repo, "merge") as held, ExitStack() as ending:
        ending.callback(system.start_guardian(_clean_up, repo.root, held.fileno()))
        _take_back_pending(repo)
        _write_pending(repo, edits)
        with files.tentatively(repo, edits):
            yield


def _clean_up(root: str) -> None:
    _take_back_pending(Repo(root))


def _take_back_pending(repo: Repo) -> list[Edit]:
    """A file that somebody has changed since is left as it is."""
    pending = _read(repo, _PENDING)
    done = [edit for edit in pending if files.read(repo, edit.path) == edit.new]
    back = [Edit(edit.path, edit.new, edit.old) for edit in done]
    files.apply(repo, back)
    for folder in {Path(repo.path(edit.path)).parent for edit in pending}:
        swap.clear_leftovers(folder)
    _remove_empty_folders(repo, [Edit(e.path, e.new, e.old) for e in pending])
    state.remove(repo, _path(repo, _PENDING))
    return back


def _remove_empty_folders(repo: Repo, edits: list[Edit]) -> None:
    for edit in (edit for edit in edits if edit.new is None):
        with suppress(OSError):  # at the first that holds something
            for folder in Path(edit.path).parents[:-1]:
                os.rmdir(repo.path(str(folder)))


def _write_pending(repo: Repo, edits: list[Edit]) -> None:
    path = _path(repo, _PENDING)
    try:
        state.make_folder(repo, os.path.dirname(path))
    except OSError as error:
        raise FnError(
            f"cannot be made ({error.strerror}); every file is as it was", path
        ) from error
    files.write_text(path, json.dumps([(edit.path, edit.old, edit.new) for edit in edits]))


def _read(repo: Repo, name: str) -> list[Edit]:
    try:
        return [Edit(*row[:3]) for row in json.loads(state.read(repo, _path(repo, name)) or "[]")]
    except (ValueError, TypeError) as error:
        raise FnError("is damaged; delete it, and use git to go back", _path(repo, name)) from error


def _path(repo: Repo, name: str) -> str:
    return f"{repo.worktree_dir}/merge/{name}"
