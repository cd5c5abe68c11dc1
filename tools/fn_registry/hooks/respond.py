"""Answers one event, for the command hook and the resident server alike. It never raises."""

from __future__ import annotations

import os

from fn_registry import clients, hooks
from fn_registry.clients.shared import launcher
from fn_registry.clients.shared.event import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, STOP, SUBAGENT
from fn_registry.core import system
from fn_registry.core.repo import Repo
from fn_registry.hooks import authorship, is_probe
from fn_registry.hooks.context import Context, Settings
from fn_registry.hooks.deadline import Deadline, PastDeadline
from fn_registry.store import staleness
from fn_registry.store.reader import Index
from fn_registry.store.resident import ResidentIndex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fn_registry.clients.shared.event import Event

PROBE_OK, PROBE_OFF_HERE = "ok", "off here"

# A hook in the background, or at the end of a turn, may wait for an indexer.
_PATIENT_MS = 20_000
_SQLITE_STEPS_PER_CHECK = 20_000
# How many times `deadline_ms` the work may take that parses code.
_FOR_A_FILE, _FOR_A_TURN = 10, 75
_SHARE_OF_TIMEOUT = 0.85  # the rest is for starting and replying


def respond(
    client_name: str,
    read_payload: Callable[[], dict[str, Any]],
    resident: bool = False,
    scope: str = "",
    send_early: Callable[[str], None] | None = None,
) -> str:
    """The reply to the payload that `read_payload` gives, or "" for silence."""
    if hooks.are_off():
        return ""
    deadline, event, repo, reply = Deadline(), None, None, ""
    try:
        try:
            deadline.allow(deadline.longest_ms)
            event = clients.get(client_name).event(read_payload())
            if not event or not system.isabs(event.cwd) or not os.path.isdir(event.cwd):
                return ""
            # One client may run another's hooks.
            found, client = Repo.find(event.cwd), event.client
            if scope and not hooks.serves_user_in(found):
                return ""
            if found.git_dir and os.path.exists(hooks.off_mark(found)):
                return PROBE_OFF_HERE if is_probe() else ""
            repo, event.scope, event.send_early = found, scope, send_early
            seconds = client.resident_seconds if resident else client.seconds_allowed(event.name)
            deadline.longest_ms = 1000 * seconds * _SHARE_OF_TIMEOUT
            if is_probe() or _begin(event, repo, deadline, f"{client_name} {scope} {resident}"):
                reply = _answer(event, repo, deadline, ResidentIndex if resident else Index)
        finally:
            deadline.cancel()
    except (Exception, PastDeadline) as error:
        from fn_registry.hooks import faults

        fault = faults.LATE if deadline.passed else faults.kind_of(error)
        if is_probe():
            return fault
        if event and repo:
            _after_fault(event, repo, fault)
    if is_probe():
        return PROBE_OK
    return reply or (event.client.context(event, event.block) if event and event.block else "")


def _begin(event: Event, repo: Repo, deadline: Deadline, source: str) -> bool:
    """Does what needs no index. False if another hook answers this event."""
    has_rivals = os.path.exists(launcher.user_script()) and os.path.isfile(repo.index_path)
    is_ours = True
    if event.scope or has_rivals:
        from fn_registry.hooks import once

        is_ours = once.is_ours(repo, event, source)
    if event.kind == START:
        from fn_registry.hooks import session

        session.start(event, repo, is_ours)
    if event.scope and event.kind in (START, PROMPT, SUBAGENT):
        from fn_registry.hooks import opening

        deadline.cancel()
        event.block = opening.text(repo, event, source)
        deadline.restart()
    return is_ours


def _answer(event: Event, repo: Repo, deadline: Deadline, reader: type[Index]) -> str:
    is_awaited = event.client.waits_after_tool
    is_patient = event.kind == STOP or (event.kind == AFTER_TOOL and not is_awaited)
    if event.kind == AFTER_TOOL and event.action and event.action.command and not is_probe():
        try:  # first of all, as the agent may be making its next call
            _settle_command(repo, event, event.action.command)
        except OSError:
            pass
    if is_patient:
        from fn_registry.hooks import refresh

        deadline.allow(_PATIENT_MS)
        refresh.wait_for_indexer(repo)
    elif event.kind == AFTER_TOOL and (held := _held_hint(event, repo)):
        return held  # the next event will see what this call changed
    else:
        # Until the repository's own setting is known.
        deadline.limit(deadline.longest_ms, _FOR_A_TURN)
    with reader.of(repo) as index:
        # Python runs a signal's handler only when SQLite calls back into it.
        index.db.set_progress_handler(lambda: deadline.passed, _SQLITE_STEPS_PER_CHECK)
        context = Context(event, repo, index, deadline)
        if event.kind != AFTER_TOOL or is_awaited:
            deadline.limit(context.settings.deadline_ms, _slowness(event))
        reply = _handle(context)
        deadline.cancel()
        if event.kind == PROMPT and event.prompt and context.settings.review and not is_probe():
            _begin_turn(context)
        is_behind = context.is_stale or staleness.signals_changed(index, repo)
    if is_behind and context.settings.auto_index and not is_probe():
        from fn_registry.hooks import refresh

        refresh.start_indexer(repo, bool(event.scope))
    return reply


def _begin_turn(context: Context) -> None:
    from fn_registry.hooks.authorship import calls

    try:
        calls.before_turn(context.repo, context.event, context.index)
    except OSError:  # the prompt's lines do not depend on it
        pass


def _slowness(event: Event) -> int:
    writes = event.kind == BEFORE_TOOL and event.action and event.action.changes
    return _FOR_A_TURN if event.kind == STOP else _FOR_A_FILE if writes else 1


def _held_hint(event: Event, repo: Repo) -> str:
    if event.client.hints_before_tool:
        return ""
    from fn_registry.clients.shared import conversation

    hint = conversation.take_held(repo, event)
    return event.client.context(event, hint) if hint else ""


def _handle(context: Context) -> str:
    """Each event imports only its own handler."""
    event = context.event
    if event.kind == BEFORE_TOOL and event.action:
        from fn_registry.hooks import tool_call

        return tool_call.handle(context, event.action)
    if event.kind == STOP and context.settings.review and not event.is_continued:
        from fn_registry.hooks import review

        return review.handle(context)
    if event.kind in (PROMPT, START) or (event.kind == AFTER_TOOL and event.action):
        from fn_registry.hooks import refresh

        context.is_stale = context.settings.auto_index and refresh.may_have_changed(context)
    if event.kind in (PROMPT, SUBAGENT) and context.settings.mode != "observe":
        from fn_registry.hooks import briefing

        lines = "\n\n".join(filter(None, (event.block, briefing.text(context))))
        return event.client.context(event, lines) if lines else ""
    return ""


def _after_fault(event: Event, repo: Repo, fault: str) -> None:
    """Count the call, have the index mended, and leave the reason where `fn doctor` looks."""
    from contextlib import suppress

    from fn_registry.hooks import faults, refresh, tool_call

    with suppress(OSError):
        faults.record(repo, event.name, fault)
    with suppress(Exception):
        if not (event.scope or refresh.is_wanted_in(repo)):
            return
        settings = Settings.current(repo, None)
        if settings.auto_index and fault in (faults.NO_INDEX, faults.DAMAGED):
            refresh.start_indexer(repo, bool(event.scope))
        if not refresh.is_wanted_in(repo):
            return
        if settings.log and event.kind == BEFORE_TOOL:
            tool_call.log_late(repo, event)
        if settings.review and event.kind == BEFORE_TOOL:
            tool_call.note_late(repo, event, settings)


def _settle_command(repo: Repo, event: Event, command: str) -> None:
    """Notes what a command wrote, if it was watched. Most are not, and load nothing here."""
    if not authorship.is_any_running(repo):
        return
    from fn_registry.hooks.authorship import calls

    if name := calls.running(repo, event, command):
        from fn_registry.hooks.authorship import outcome

        outcome.settle_at_end(repo, name, command)
