"""Remembers how the code stood when the user's prompt came, for the review at the turn's end.

The prompt waits only for a mark with the time and the commit. Uncommitted code, the drafts, is
noted by a process in the background, as a checksum for each line and no text.
"""

from __future__ import annotations

import json
import os
import zlib

from fn_registry.clients import conversation
from fn_registry.core import state
from fn_registry.store import staleness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.event import Event
    from fn_registry.core.repo import Repo

_LATEST_DRAFTS = "drafts"


class Turn:
    def __init__(self, repo: Repo, event: Event) -> None:
        self._repo = repo
        # Beside the conversation's folder, which a compaction removes in the middle of a turn.
        self._mark = f"{conversation.folder(repo, event)}.turn"
        self._drafts = f"{conversation.folder(repo, event)}.drafts"

    def begin(self, index_is_current: bool) -> None:
        """No database may be open, as this can fork."""
        repo = self._repo
        commit = _head(repo)
        state.write(repo, self._mark, commit.encode())
        # While the index is current and unchanged, so are the drafts that were noted with it.
        key = f"{staleness.stamp(repo.index_path)} {commit}\n".encode() if index_is_current else b""
        latest = state.read(repo, f"{repo.state_dir}/{_LATEST_DRAFTS}") if key else None
        if latest and latest.startswith(key):
            state.write(repo, self._drafts, latest[len(key) :])
            return
        state.remove(repo, self._drafts)
        if not os.fork():
            try:
                _detach()
                self._note_drafts(key)
            finally:
                os._exit(0)

    @property
    def began_ns(self) -> int:
        """By the file system's clock; 0 if no prompt was seen."""
        is_marked = state.read(self._repo, self._mark) is not None
        return os.lstat(self._mark).st_mtime_ns if is_marked else 0

    @property
    def commit(self) -> str:
        """HEAD at the prompt; "" if there was none, or it could not be read quickly."""
        return _as_commit(state.read(self._repo, self._mark) or b"")

    def drafts(self) -> dict[str, list[int]]:
        drafts: dict[str, list[int]] = json.loads(state.read(self._repo, self._drafts) or b"{}")
        return drafts

    def _note_drafts(self, key: bytes) -> None:
        from fn_registry.check import change
        from fn_registry.core import git

        repo, began = self._repo, self.began_ns
        found = change.in_work_tree(repo, self.commit or git.head(repo), lambda problem: None)
        # What the agent has changed already is no draft of the user's.
        early = [each for each in found if not is_touched(repo, each.path, began)]
        data = json.dumps({each.path: checksums(each.new) for each in early}).encode()
        state.write(repo, self._drafts, data)
        if key and len(early) == len(found):
            state.write(repo, f"{repo.state_dir}/{_LATEST_DRAFTS}", key + data)


def checksums(text: str) -> list[int]:
    return [zlib.crc32(line.encode(errors="replace")) for line in text.split("\n")]


def is_touched(repo: Repo, path: str, since_ns: int) -> bool:
    """False for a file that is not there. The change time cannot be set back."""
    try:
        return os.lstat(repo.path(path)).st_ctime_ns >= since_ns
    except OSError:
        return False


def _detach() -> None:
    """The client waits until everything that holds the hook's streams has closed them."""
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.closerange(3, 256)
    os.nice(5)


def _head(repo: Repo) -> str:
    """Without starting git, which would take longer than the rest of the hook."""
    if not repo.git_dir:
        return ""
    head = state.read(repo, f"{repo.git_dir}/HEAD") or b""
    if head.startswith(b"ref: refs/") and b".." not in head:
        head = state.read(repo, f"{repo.common_dir}/{os.fsdecode(head[5:].strip())}") or b""
    return _as_commit(head)


def _as_commit(data: bytes) -> str:
    name = data.strip()
    return name.decode() if len(name) in (40, 64) and not name.strip(b"0123456789abcdef") else ""
