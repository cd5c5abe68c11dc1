"""Answers one event, for the command hook and the resident server alike. It never raises."""

from __future__ import annotations

import json
import os
import time

from fn_registry.clients.claude import hook_protocol as protocol
from fn_registry.core import state
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo
from fn_registry.hooks.context import Context, Settings, is_probe
from fn_registry.hooks.deadline import Deadline, PastDeadline
from fn_registry.store import sqlite, staleness
from fn_registry.store.reader import Index, NoIndexError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FAULT_FILE = "last-fault.json"
PROBE_OK = "ok"

# The hook after a tool call runs in the background, and may wait for an indexer.
_AFTER_TOOL_MS = 20_000
_SQLITE_STEPS_PER_CHECK = 20_000


def respond(read_payload: Callable[[], dict[str, Any]]) -> str:
    """The reply to the payload that `read_payload` gives, or "" for silence."""
    if os.environ.get("FN_HOOKS", "").lower() in ("off", "0", "false"):
        return "off" if is_probe() else ""
    deadline, event, repo = Deadline(), None, None
    try:
        try:
            deadline.start()
            event = protocol.Event(read_payload())
            if not os.path.isdir(event.cwd):
                return ""
            repo = Repo.find(event.cwd)
            reply = _answer(event, repo, deadline)
            return PROBE_OK if is_probe() else reply
        finally:
            deadline.cancel()
    except (Exception, PastDeadline) as error:
        fault = "deadline" if deadline.passed else _kind_of(error)
        if is_probe():
            return fault
        if event and repo and fault not in ("no index", "locked"):
            _record(repo, event.name, fault)
        return ""


def _answer(event: protocol.Event, repo: Repo, deadline: Deadline) -> str:
    if event.name == protocol.SESSION_START and not is_probe():
        from fn_registry.hooks import session

        session.start(event, repo)
    if event.name == protocol.AFTER_TOOL:
        from fn_registry.hooks import refresh

        deadline.allow(_AFTER_TOOL_MS)
        refresh.wait_for_indexer(repo)
    try:
        with Index.of(repo) as index:
            # Python runs a signal's handler only when SQLite calls back into it.
            index.db.set_progress_handler(lambda: deadline.passed, _SQLITE_STEPS_PER_CHECK)
            context = Context(event, repo, index, deadline)
            if event.name != protocol.AFTER_TOOL:
                deadline.limit(context.settings.deadline_ms)
            reply = _handle(context)
            deadline.cancel()
            if context.is_stale or staleness.signals_changed(index, repo):
                _start_indexer(repo, context.settings)
            return reply
    except (NoIndexError, sqlite.DatabaseError) as error:
        if not deadline.passed and _kind_of(error) != "locked":
            from fn_registry.hooks import refresh

            if refresh.is_wanted_in(repo):
                _start_indexer(repo, Settings.current(repo, None))
        raise


def _handle(context: Context) -> str:
    """Each event imports only its own handler."""
    name = context.event.name
    if name == protocol.BEFORE_TOOL and context.event.tool in protocol.TOOLS:
        from fn_registry.hooks import tool_call

        return tool_call.handle(context)
    if name in (protocol.PROMPT, protocol.SESSION_START, protocol.AFTER_TOOL):
        from fn_registry.hooks import refresh

        context.is_stale = context.settings.auto_index and refresh.may_have_changed(context)
    if name in (protocol.PROMPT, protocol.SUBAGENT_START) and context.settings.mode != "observe":
        from fn_registry.hooks import briefing

        return protocol.context(context.event, briefing.text(context))
    return ""


def _start_indexer(repo: Repo, settings: Settings) -> None:
    if settings.auto_index and not is_probe():
        from fn_registry.hooks import refresh

        refresh.start_indexer(repo)


def _kind_of(error: BaseException) -> str:
    """A few fixed words. An exception's message may quote the user's text, and is never kept."""
    if isinstance(error, NoIndexError):
        return "no index"
    if isinstance(error, sqlite.DatabaseError):
        is_busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        return "locked" if is_busy else "damaged index"
    if isinstance(error, FnError):
        return "bad fn.toml"
    return "cannot write" if isinstance(error, OSError) else type(error).__name__


def _record(repo: Repo, event: str, fault: str) -> None:
    """Leave the reason for this silence where `fn doctor` looks."""
    try:
        record = json.dumps({"time": time.time(), "event": event, "fault": fault})
        if state.secret(repo):
            state.write(repo, os.path.join(repo.state_dir, FAULT_FILE), record.encode())
    except OSError:
        pass
