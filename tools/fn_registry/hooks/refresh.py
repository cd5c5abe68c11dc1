"""Keeps the index current by starting an ordinary `fn index` in the background."""

from __future__ import annotations

import os
import time

from fn_registry import clients, hooks
from fn_registry.clients.shared import launcher
from fn_registry.clients.shared.event import AFTER_TOOL
from fn_registry.core import lock, state, system
from fn_registry.core.errors import GitError
from fn_registry.store import staleness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.hooks.context import Context

_BACKGROUND_LOCK = "background"
_ATTEMPT_FILE = "last-attempt"

# How many `stat` calls an event has time for: a prompt waits for its hook, a finished call not.
_STATS_WHILE_WAITING = 2_000
_STATS_IN_BACKGROUND = 30_000
# A repository too large to check at a prompt is simply indexed again, this often at most.
_UNCHECKED_SECONDS = 120
# An indexer that changed nothing may be failing, and must not be started on every call.
_RETRY_SECONDS = 10
_TOO_LARGE_SECONDS = 86_400


def is_wanted_in(repo: Repo) -> bool:
    """The agent may `cd` anywhere, and a folder where nobody installed fn gets no index."""
    has_been_used = os.path.isfile(repo.index_path) or os.path.isfile(launcher.hook_script(repo))
    return has_been_used or bool(clients.installed(repo))


def may_have_changed(context: Context) -> bool:
    event, repo, index = context.event, context.repo, context.index
    action = event.action if event.kind == AFTER_TOOL else None
    written = None
    if action and action.command is None:
        paths = (repo.relative(system.join(event.cwd, change.path)) for change in action.changes)
        written = list(filter(None, paths))
        if not written:
            return False
        if staleness.paths_changed(index, repo, written):
            return True
    is_awaited = not action or event.client.waits_after_tool
    if is_awaited and index.meta("watched") > _STATS_WHILE_WAITING:
        return _age(f"{repo.state_dir}/{_ATTEMPT_FILE}") > _UNCHECKED_SECONDS
    return staleness.folders_changed(index, repo, _STATS_IN_BACKGROUND) or (
        not written and staleness.files_changed(index, repo, _STATS_IN_BACKGROUND)
    )


def wait_for_indexer(repo: Repo) -> None:
    """One that is running may have listed the files before the change we came about."""
    if os.path.isdir(repo.state_dir):
        lock.acquire(repo, _BACKGROUND_LOCK).close()
        lock.acquire(repo).close()


def is_indexing(repo: Repo) -> bool:
    try:
        lock.acquire(repo, _BACKGROUND_LOCK, wait=False).close()
    except BlockingIOError:
        return True
    return False


def too_large_mark(repo: Repo) -> str:
    return f"{repo.state_dir}/too-large"


def start_indexer(repo: Repo, is_unasked: bool = False) -> None:
    """Start one unless one is running. Failing to is no reason to hold back a reply."""
    is_too_large = _age(too_large_mark(repo)) < _TOO_LARGE_SECONDS
    if is_unasked and is_too_large and not os.path.exists(repo.asked_mark):
        return
    env = {**system.environment(), hooks.UNASKED_VARIABLE: "1" * is_unasked}
    try:
        with lock.acquire(repo, _BACKGROUND_LOCK, wait=False) as held:
            if _claim_attempt(repo, is_unasked):
                system.start_detached(
                    [launcher.executable(), "index"], repo.root, env, held.fileno()
                )
    except (OSError, GitError):
        pass


def _claim_attempt(repo: Repo, is_unasked: bool) -> bool:
    seen = f"{staleness.stamp(repo.index_path)} {staleness.signals(repo)} {is_unasked}".encode()
    path = system.join(repo.state_dir, _ATTEMPT_FILE)
    if _age(path) < _RETRY_SECONDS and state.read(repo, path) == seen:
        return False
    state.write(repo, path, seen)
    return True


def _age(path: str) -> float:
    try:
        return abs(time.time() - os.path.getmtime(path))
    except OSError:
        return float("inf")
