"""What a conversation has been told: one empty file each, so parallel calls need no lock.

Hook path.
"""

from __future__ import annotations

import os
import time
import zlib

from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo

_KEPT_SECONDS = 30 * 86_400


def claim(repo: Repo, event: Event, subject: str) -> bool:
    """True the first time only. Raises `OSError` where that cannot be remembered."""
    path = f"{folder(repo, event)}/{_file_name(subject)}"
    try:
        os.close(state.open_file(repo, path, os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return False
    return True


def knows(repo: Repo, event: Event, subject: str) -> bool:
    return os.path.lexists(f"{folder(repo, event)}/{_file_name(subject)}")


def claimed_at(repo: Repo, event: Event, subject: str) -> float:
    return os.lstat(f"{folder(repo, event)}/{_file_name(subject)}").st_mtime


def hold(repo: Repo, event: Event, hint: str) -> None:
    """Keep a hint until the call has run, for a client that takes none before."""
    state.write(repo, _held_path(repo, event), hint.encode())


def take_held(repo: Repo, event: Event) -> str:
    path = _held_path(repo, event)
    if hint := state.read(repo, path):
        state.remove(repo, path)
    return (hint or b"").decode(errors="replace")


def forget(repo: Repo, event: Event) -> None:
    state.remove(repo, folder(repo, event))


def prune(repo: Repo) -> None:
    root = _root(repo)
    for name in state.names_in(repo, root):
        if os.lstat(f"{root}/{name}").st_mtime < time.time() - _KEPT_SECONDS:
            state.remove(repo, f"{root}/{name}")


def folder(repo: Repo, event: Event) -> str:
    return f"{_root(repo)}/{_file_name(f'{event.session}/{event.agent}')}"


def _root(repo: Repo) -> str:
    # Shared, because a conversation may move to another worktree.
    return f"{repo.shared_dir}/hinted"


def _held_path(repo: Repo, event: Event) -> str:
    """Such a client gives its calls no id, so they are told apart by what they do."""
    action = event.action
    names = (os.path.basename(change.path) for change in action.changes) if action else ()
    call = (action and action.command) or " ".join(names)
    return f"{folder(repo, event)}/held.{zlib.crc32(call.encode()):08x}"


def _file_name(text: str) -> str:
    """Only the first word shows: a path may follow it, and that can hold a secret."""
    first = text.partition(" ")[0][:80]
    readable = "".join(char for char in first if char.isascii() and char.isalnum())
    return f"{readable}-{zlib.crc32(text.encode()):08x}"
