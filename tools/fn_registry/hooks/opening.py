"""The block, for a conversation in a repository whose files have none. The indexer writes it."""

from __future__ import annotations

import os
import time

from fn_registry.clients.shared import conversation
from fn_registry.clients.shared.event import START, SUBAGENT
from fn_registry.core import state
from fn_registry.hooks import once, refresh
from fn_registry.hooks.context import Settings
from fn_registry.store import sqlite, staleness
from fn_registry.store.reader import Index, NoIndexError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo

# After that a large repository's block comes with a later prompt.
_WAIT_SECONDS = 8
_POLL_SECONDS = 0.05
_MOST_STATS = 30_000
_OPENED, _TOLD = "opened", "block"


def path(repo: Repo) -> str:
    return f"{repo.state_dir}/block.md"


def text(repo: Repo, event: Event, source: str) -> str:
    """Once for each conversation and subagent, and again after a compaction."""
    if not event.takes_context or conversation.knows(repo, event, _TOLD):
        return ""
    if not once.is_ours(repo, event, source, _TOLD):
        return ""
    is_first = not conversation.knows(repo, event, _OPENED)
    if is_first and _client_reads_one(repo, event):
        conversation.claim(repo, event, _TOLD)
        return ""
    looks_anew = event.kind == START or (is_first and event.kind != SUBAGENT)
    if looks_anew and state.secret(repo) and not _is_current(repo):
        state.remove(repo, path(repo))
    # Only now, or a hook that runs beside this one would skip both looks.
    conversation.claim(repo, event, _OPENED)
    block = _read(repo)
    if block is None and Settings.current(repo, None).auto_index:
        # Copilot sends the first prompt while the start's hook is still waiting.
        opened = time.time() if looks_anew else conversation.claimed_at(repo, event, _OPENED)
        block = _made(repo, 0 if event.kind == SUBAGENT else opened + _WAIT_SECONDS - time.time())
    return block if block is not None and conversation.claim(repo, event, _TOLD) else ""


def _read(repo: Repo) -> str | None:
    """Only from a folder that was made here."""
    block = state.read(repo, path(repo)) if state.secret(repo) else None
    return None if block is None else block.decode(errors="replace")


def _made(repo: Repo, seconds: float) -> str | None:
    """An indexer that is running may not write it, so one more is started after that."""
    give_up, is_started = time.monotonic() + seconds, False
    while (block := _read(repo)) is None:
        if not refresh.is_indexing(repo):
            if is_started:
                return _read(repo)
            refresh.start_indexer(repo, is_unasked=True)
            is_started = True
        if time.monotonic() >= give_up:
            break
        time.sleep(_POLL_SECONDS)
    return block


def _is_current(repo: Repo) -> bool:
    try:
        with Index.of(repo) as index:
            return os.path.getmtime(path(repo)) >= os.path.getmtime(repo.index_path) and not (
                staleness.signals_changed(index, repo)
                or staleness.folders_changed(index, repo, _MOST_STATS)
                or staleness.files_changed(index, repo, _MOST_STATS)
            )
    except (NoIndexError, sqlite.Error, OSError):
        return False


def _client_reads_one(repo: Repo, event: Event) -> bool:
    from fn_registry.core.source import MAX_SOURCE_BYTES, Source

    def read(name: str) -> str | None:
        is_there = repo.inside(name) and os.path.isfile(repo.path(name))
        return Source.of_file(repo.path(name), MAX_SOURCE_BYTES).text if is_there else None

    lines = (line for name in event.client.loaded(read) for line in (read(name) or "").split("\n"))
    return any(line.strip() == "<!-- fn:capabilities:begin -->" for line in lines)
