"""What a user's file was like before fn first wrote into it, so that it can be given back so.

Taking fn's text out does not tell whether the file, or an empty list in it, was there before. A
note in this clone does. In any other clone, git's history does. A note holds no value of the
user's, since settings can hold secrets.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from fn_registry.clients.shared import json_layout
from fn_registry.core import git, state, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

# A hook line, the resident hook, a begin marker, or the comment in git's list of excludes.
_OUR_TEXT = re.compile(
    r'": fn-registry;|"fn_hook"|^[\ufeff \t]*<!-- fn:\w+:begin -->|^# fn-registry: ', re.MULTILINE
)
_BLANKS = " \t\r\n\ufeff"
_HISTORY_DAYS, _HISTORY_COMMITS = 3650, 5000


@dataclass(frozen=True)
class Original:
    length: int  # without the ending
    ending: str  # the white space at the file's end
    outline: dict[str, str | None]  # of a JSON file


def find(repo: Repo, path: str) -> Original | None:
    """None if fn created the file, for all that can be told."""
    with suppress(ValueError, TypeError):  # no note, or a damaged one
        noted = json.loads(state.read(repo, _note_path(repo, path)) or b"")
        return None if noted is None else Original(**noted)
    with suppress(FnError):  # a history that cannot be read must not keep fn installed
        return _described(path, _last_committed_without_ours(repo, path))
    return None


def restored(repo: Repo, path: str, text: str) -> str | None:
    """`text`, which fn's lines were cut from, with its old ending; None if the file is to go."""
    original, body = find(repo, path), text.rstrip(_BLANKS)
    if original is None:
        return text if body or system.islink(repo.path(path)) else None
    return body + original.ending if len(body) == original.length else text


def is_noted_as_created(repo: Repo, path: str) -> bool:
    return state.read(repo, _note_path(repo, path)) == b"null"


def was_there(repo: Repo, folder: str) -> bool:
    """Whether an empty folder is the user's own."""
    return os.path.exists(_note_path(repo, folder))


def note(repo: Repo, edits: Iterable[Edit]) -> None:
    """Before these are made. Where no note can be written, git's history has to do."""
    notes: dict[str, Original | None] = {}
    for edit in edits:
        if _has_ours(edit.new) and not _has_ours(edit.old):
            notes[edit.path] = _described(edit.path, edit.old)
    folders = {_nearest_folder(repo, edit.path) for edit in edits if edit.action == "created"}
    with suppress(OSError):
        notes |= {path: _described(path, "") for path in folders if not os.listdir(path)}
        for path, original in notes.items():
            noted = json.dumps(original and asdict(original))
            state.write(repo, _note_path(repo, path), noted.encode())


def tidy_after(repo: Repo, edits: Iterable[Edit]) -> None:
    """Remove the folders that fn made and these edits emptied, and the notes that are used up."""
    for edit in edits:
        if edit.action == "removed" and not edit.is_outside:
            for folder in map(system.slashed, Path(edit.path).parents[:-1]):
                with suppress(OSError):  # not empty
                    if not was_there(repo, folder):
                        os.rmdir(repo.path(folder))
        is_only_emptied = edit.new == ""  # `fn uninstall --all` has yet to ask who made it
        if edit.action != "unchanged" and not _has_ours(edit.new) and not is_only_emptied:
            with suppress(OSError):
                state.remove(repo, _note_path(repo, edit.path))


def _has_ours(text: str | None) -> bool:
    return bool(_OUR_TEXT.search(text or ""))


def _described(path: str, text: str | None) -> Original | None:
    if text is None:
        return None
    length = len(text.rstrip(_BLANKS))
    outline = json_layout.outline(text) if path.endswith(".json") else {}
    return Original(length, text[length:], outline)


def _nearest_folder(repo: Repo, path: str) -> str:
    return next(str(folder) for folder in Path(repo.path(path)).parents if folder.is_dir())


def _note_path(repo: Repo, path: str) -> str:
    """Each worktree has its own notes, and they move with it."""
    place = system.relpath(system.realpath(repo.path(path)), repo.top or repo.root)
    return f"{repo.worktree_dir}/originals/{hashlib.sha256(os.fsencode(place)).hexdigest()[:16]}"


def _last_committed_without_ours(repo: Repo, path: str) -> str | None:
    real = repo.inside(path)
    if not real or not git.tracked(repo, [real]):
        return None
    versions = [f":./{real}", f"HEAD:./{real}"]
    for change in _history(repo, git.head(repo)):
        if change.path == real:
            if not change.old_blob:
                break
            versions.append(change.old_blob)
    texts = (data.decode("utf-8", "surrogateescape") for _, data in git.raw_blobs(repo, versions))
    return next((text for text in texts if not _has_ours(text)), None)


@lru_cache(maxsize=1)
def _history(repo: Repo, head: str) -> list[git.Change]:
    try:
        commits = git.changes_by_commit(repo, _HISTORY_DAYS, _HISTORY_COMMITS) if head else []
    except git.NotInCloneError:
        return []
    return [change for commit in commits for change in commit]
