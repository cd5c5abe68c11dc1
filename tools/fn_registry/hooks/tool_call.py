"""Before a command runs or a file is written: is the agent rewriting something?"""

from __future__ import annotations

import os
import time

from fn_registry.clients.claude import hook_protocol as protocol
from fn_registry.core.action import Action, Change
from fn_registry.core.repo import Repo
from fn_registry.hooks.context import is_probe
from fn_registry.match import judge
from fn_registry.usage_log import events, log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.hooks.context import Context


def handle(context: Context) -> str:
    action = _action(context)
    verdict = judge.judge(context.index, action, min_chars=context.settings.min_chars)
    if verdict.rewrites:
        from fn_registry.hooks import liveness

        verdict.rewrites = [
            each for each in verdict.rewrites if liveness.still_exists(context, each.hit.entry)
        ]
    # From here on a hint is recorded as given, so nothing may cut it off.
    context.deadline.cancel()
    if is_probe():
        return ""
    reply = ""
    try:
        if verdict.rewrites:
            reply = _reply(context, verdict.rewrites[0])
    finally:
        if context.settings.log:
            session = context.event.session
            _log(context, events.of_verdict(action, verdict, time.time(), session, bool(reply)))
    return reply


def _action(context: Context) -> Action:
    event, repo = context.event, context.repo
    if event.tool == "Bash":
        return Action(event.text, folder=context.folder)
    path = os.path.join(event.cwd, event.file_path)
    inside = repo.inside(path)
    # A file outside, or in a worktree or repository nested inside, cannot import from here.
    if not inside or Repo.find(os.path.dirname(path)).root != repo.root:
        return Action(folder=context.folder)
    is_whole = event.tool == "Write"
    old = _current_text(path) if is_whole else event.replaced
    return Action(changes=[Change(inside, old, event.text, is_whole)], folder=context.folder)


def _current_text(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(judge.MAX_TEXT_BYTES)


def _reply(context: Context, rewrite: judge.Rewrite) -> str:
    from fn_registry.clients import conversation
    from fn_registry.hooks import hint

    event, mode, entry = context.event, context.settings.mode, rewrite.hit.entry
    if mode == "observe" or context.is_muted(entry.id, entry.name):
        return ""
    if not conversation.claim_hint(context.repo, event, entry.id):
        return ""
    text = hint.text(entry, context.folder, rewrite.path)
    if mode == "intercept":
        return protocol.denial(event, f"{text}\n{hint.RETRY}")
    return protocol.context(event, text)


def _log(context: Context, event: log.Event) -> None:
    if event.tool == "Bash" or event.used or event.match:  # any other changes no figure
        try:
            log.append(context.repo, event)
        except OSError:  # a hint does not depend on the log
            pass
