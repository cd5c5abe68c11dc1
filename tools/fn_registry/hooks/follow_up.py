"""Whether what the last review told a conversation of is gone by the next one."""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from fn_registry.clients.shared import conversation
from fn_registry.core import state
from fn_registry.hooks.context import Context
from fn_registry.match.code.finding import Finding
from fn_registry.usage_log import log

FindingsIn = Callable[[str, list[str]], list[Finding]]  # since a commit, in some files


def outcome(context: Context, findings_in: FindingsIn) -> log.Event:
    """It changes nothing, so a deadline may cut it off."""
    event = log.Event(time.time(), log.REVIEW, session=context.event.session)
    with suppress(ValueError, TypeError):
        start, told = json.loads(state.read(context.repo, _path(context)) or b"")
        left = list(map(_subject, findings_in(start, sorted({path for path, _ in told}))))
        event.rechecked, event.gone = len(told), sum(subject not in left for subject in told)
    return event


def note(context: Context, event: log.Event, start: str, told: list[Finding]) -> None:
    """Logs the `outcome`, and keeps what is told now for the next review."""
    repo, event.client = context.repo, context.event.client.name
    with suppress(OSError):  # a review does not depend on it
        if told:
            state.write(repo, _path(context), json.dumps([start, [*map(_subject, told)]]).encode())
        elif event.rechecked:
            state.remove(repo, _path(context))
        if event.rechecked:
            log.append(repo, event)


def _subject(finding: Finding) -> list[str]:
    """A copy that is renamed or moved within its file is still there."""
    return [finding.path, finding.existing[0].id]


def _path(context: Context) -> str:
    return f"{conversation.folder(context.repo, context.event)}/reviewed.json"
