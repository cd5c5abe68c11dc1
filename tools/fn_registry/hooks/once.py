"""Lets one hook answer an event that several get: the repository's, the user's, a plugin's.

No file tells which of them a client runs, as that depends on its trust and on where it started.
So the first to come notes the event, and the others find the note.
"""

from __future__ import annotations

import time
import zlib

from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo

_NOTES_KEPT, _NOTE_BYTES = 256, 16
# A client may run its hooks one after the other, and a review may take half of this.
_SECONDS = 60


def is_ours(repo: Repo, event: Event, source: str, matter: str = "") -> bool:
    """False if another `source` has just taken it. For the same one, the call is a repeat."""
    key, ours, now = _checksum(_told_by(event, matter)), _checksum([source]), int(time.time())
    try:
        with open(state.open_locked(repo, f"{repo.shared_dir}/answered"), "r+b", 0) as file:
            notes = file.read((_NOTES_KEPT - 1) * _NOTE_BYTES)  # the newest first
            noted = notes.partition(key)[2][: _NOTE_BYTES - len(key)]
            is_recent = abs(now - int.from_bytes(noted[4:])) < _SECONDS
            if is_recent and noted[:4] != ours:
                return False
            file.seek(0)
            file.write(key + ours + now.to_bytes(8) + notes)
    except OSError:  # twice is better than never
        pass
    return True


def _told_by(event: Event, matter: str) -> list[str]:
    parts = [event.session, event.agent, event.kind, event.prompt, matter]
    if event.action:
        parts += [event.action.command or "", *(f"{c.path} {c.new}" for c in event.action.changes)]
    return parts


def _checksum(parts: list[str]) -> bytes:
    return zlib.crc32("\0".join(parts).encode()).to_bytes(4)
