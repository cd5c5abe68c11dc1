"""Before a command runs or a file is written: is the agent rewriting something?"""

from __future__ import annotations

import os
import time

from fn_registry.core import system
from fn_registry.core.action import Action
from fn_registry.hooks import authorship, is_probe
from fn_registry.usage_log import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo
    from fn_registry.hooks.context import Context, Settings
    from fn_registry.hooks.hint import Hint
    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Index

MAX_HINTS = 3


def handle(context: Context, given: Action) -> str:
    action = _placed(context.repo, context.event, context.settings, given)
    verdict = context.judge.action(action, context.settings.min_chars)
    hints: list[Hint] = []
    if verdict.rewrites or verdict.outdated:
        from fn_registry.hooks import hint, liveness

        verdict.rewrites = [
            each for each in verdict.rewrites if liveness.still_exists(context, each.hit.entry)
        ]
        if context.settings.mode != "observe":
            hints = hint.for_verdict(context, verdict, action)
    # From here on a hint is recorded as given, so nothing may cut it off.
    context.deadline.cancel()
    if is_probe():
        return ""
    try:
        told = _untold(context, hints) if hints else []
        reply = _reply(context, told) if told else ""
    except OSError:  # where a hint cannot be remembered, it would be given at every call
        from contextlib import suppress

        from fn_registry.hooks import faults

        told, reply = [], ""
        with suppress(OSError):
            faults.record(context.repo, context.event.name, faults.CANNOT_WRITE)
    if context.settings.review:
        try:
            _watch(context.repo, context.event, action, verdict.commands, context.index)
        except OSError:  # a hint does not depend on it
            pass
    if context.event.send_early:  # the call need not wait for the log, or for an indexer to start
        context.event.send_early(reply)
    if context.settings.log:
        hinted = [each.rewrite for each in told if each.rewrite]
        verdict.rewrites, event = hinted or verdict.rewrites, context.event
        logged = log.of_verdict(given, verdict, time.time(), event.session, bool(hinted))
        if logged.tool == log.SHELL or logged.code or logged.used or logged.match:
            _log(context.repo, event, logged)
    return reply


def log_late(repo: Repo, event: Event) -> None:
    """A command that could not be judged in time is still a call."""
    if event.action and event.action.command is not None:
        runs_fn = "fn run " in event.action.command  # which counts itself
        late = log.Event(time.time(), log.SHELL, session=event.session, runs_fn=runs_fn, late=True)
        _log(repo, event, late)


def note_late(repo: Repo, event: Event, settings: Settings) -> None:
    """A call that could not be judged still gets its review."""
    if event.action:
        from fn_registry.shell import parser

        action = _placed(repo, event, settings, event.action)
        _watch(repo, event, action, parser.commands(action.command or ""), None)


def _watch(
    repo: Repo, event: Event, action: Action, commands: list[Command], index: Index | None
) -> None:
    """Notes how the code stands before a call. One that cannot write code loads little."""
    reach = None
    if commands:
        from fn_registry.hooks.authorship.commands import Reach

        reach = Reach(repo, action.folder, commands, action.command or "")
    may_write = reach and (reach.files or reach.makes_others)
    watches_turns = os.path.isdir(authorship.place(repo, authorship.UNHOOKED))
    if not (may_write or action.changes or watches_turns):
        return
    from fn_registry.hooks.authorship import calls

    calls.stop_watching_turns(repo, event)
    if action.changes:
        calls.before_write(repo, event, action)
    elif reach and may_write:
        calls.before_command(repo, event, action, reach, index)


def _placed(repo: Repo, event: Event, settings: Settings, given: Action) -> Action:
    """With its paths relative to the root, and its files as they are before and after."""
    folder = repo.relative(system.join(event.cwd, given.folder))
    if given.command is None:
        from fn_registry.hooks import writes

        changes = writes.placed(repo, event.cwd, given.changes, settings.min_chars)
        return Action(changes=changes, folder=folder or "")
    return Action("" if folder is None else given.command, folder=folder or "")


def _untold(context: Context, hints: list[Hint]) -> list[Hint]:
    """The best of those that the conversation has not had. They count as told from now on."""
    from fn_registry.clients.shared import conversation

    told: list[Hint] = []
    for each in hints:
        if len(told) < MAX_HINTS and conversation.claim(context.repo, context.event, each.subject):
            told.append(each)
            for finding in each.findings[:1]:
                conversation.claim(context.repo, context.event, finding)
    return told


def _reply(context: Context, told: list[Hint]) -> str:
    from fn_registry.clients.shared import conversation
    from fn_registry.hooks import hint

    event, text = context.event, "\n\n".join(each.text for each in told)
    if context.settings.mode == "intercept" and any(each.is_worth_a_denial for each in told):
        return event.client.denial(event, f"{text}\n{hint.RETRY}")
    if event.client.hints_before_tool:
        return event.client.context(event, text)
    conversation.hold(context.repo, event, text)
    return ""


def _log(repo: Repo, event: Event, logged: log.Event) -> None:
    logged.client = event.client.name
    logged.runs_fn = logged.runs_fn and not event.client.unlogged_shell_variable
    try:
        log.append(repo, logged)
    except OSError:  # a hint does not depend on the log
        pass
