"""Which hints a conversation has had: one empty file each, so parallel calls need no lock."""

from __future__ import annotations

import os
import time
import zlib

from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.claude.hook_protocol import Event
    from fn_registry.core.repo import Repo

_KEPT_SECONDS = 30 * 86_400


def claim_hint(repo: Repo, event: Event, function_id: str) -> bool:
    """True the first time only. Raises `OSError` where that cannot be remembered."""
    path = f"{_folder(repo, event)}/{_file_name(function_id)}"
    try:
        os.close(state.open_file(repo, path, os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return False
    return True


def forget(repo: Repo, event: Event) -> None:
    state.remove(repo, _folder(repo, event))


def prune(repo: Repo) -> None:
    root = _root(repo)
    for name in state.names_in(repo, root):
        if os.lstat(f"{root}/{name}").st_mtime < time.time() - _KEPT_SECONDS:
            state.remove(repo, f"{root}/{name}")


def _root(repo: Repo) -> str:
    # Shared, because a conversation may move to another worktree.
    return os.path.join(repo.shared_dir, "hinted")


def _folder(repo: Repo, event: Event) -> str:
    return os.path.join(_root(repo), _file_name(f"{event.session}/{event.agent}"))


def _file_name(text: str) -> str:
    readable = "".join(char for char in text[:80] if char.isascii() and char.isalnum())
    return f"{readable}-{zlib.crc32(text.encode()):08x}"
