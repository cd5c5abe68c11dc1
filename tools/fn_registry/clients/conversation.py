"""Which hints a conversation has had: one empty file each, so parallel calls need no lock."""

from __future__ import annotations

import os
import time
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.claude.hook_protocol import Event
    from fn_registry.core.repo import Repo

_KEPT_SECONDS = 30 * 86_400


def claim_hint(repo: Repo, event: Event, function_id: str) -> bool:
    """True the first time only. Raises `OSError` where that cannot be remembered."""
    folder = _folder(repo, event)
    os.makedirs(folder, exist_ok=True)
    try:
        os.close(os.open(f"{folder}/{_file_name(function_id)}", os.O_CREAT | os.O_EXCL, 0o666))
    except FileExistsError:
        return False
    return True


def forget(repo: Repo, event: Event) -> None:
    _remove(_folder(repo, event))


def prune(repo: Repo) -> None:
    root = _root(repo)
    for name in os.listdir(root) if os.path.isdir(root) else ():
        if os.path.getmtime(f"{root}/{name}") < time.time() - _KEPT_SECONDS:
            _remove(f"{root}/{name}")


def _root(repo: Repo) -> str:
    # Shared, because a conversation may move to another worktree.
    return os.path.join(repo.shared_dir, "hinted")


def _folder(repo: Repo, event: Event) -> str:
    return os.path.join(_root(repo), _file_name(f"{event.session}/{event.agent}"))


def _file_name(text: str) -> str:
    readable = "".join(char for char in text[:80] if char.isascii() and char.isalnum())
    return f"{readable}-{zlib.crc32(text.encode()):08x}"


def _remove(folder: str) -> None:
    if os.path.isdir(folder):
        for name in os.listdir(folder):
            os.unlink(f"{folder}/{name}")
        os.rmdir(folder)
