"""Whether what the last review told a conversation of is gone by the next one."""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from fn_registry import languages
from fn_registry.clients.shared import conversation
from fn_registry.core import git, state
from fn_registry.core.repo import Repo
from fn_registry.hooks.context import Context
from fn_registry.match.code.finding import Finding
from fn_registry.usage_log import log

FindingsIn = Callable[[str, list[str]], list[Finding]]  # since a commit, in some files

_MAX_OTHER_FILES = 20  # that a copy may have moved to; the review waits for this


def outcome(context: Context, written: list[str], findings_in: FindingsIn) -> log.Event:
    """It changes nothing, so a deadline may cut it off."""
    event = log.Event(time.time(), log.REVIEW, session=context.event.session)
    with suppress(ValueError, TypeError):
        start, told = json.loads(state.read(context.repo, _path(context)) or b"")
        others = dict.fromkeys([*written, *_new_files(context.repo, start)])
        paths = {*(path for path, _ in told), *list(others)[:_MAX_OTHER_FILES]}
        left = findings_in(start, sorted(paths))
        # By name alone, since either of the two may have moved.
        repeated = Counter(name for one in left for name in {e.symbol for e in one.existing})
        gone = Counter(name for _, name in told) - repeated
        event.rechecked, event.gone = len(told), gone.total()
    return event


def _new_files(repo: Repo, start: str) -> list[str]:
    if not start:
        return []
    added = (one.path for one in git.changes_since(repo, start) if one.status == "A")
    paths = sorted({*added, *git.list_files(repo).untracked})
    return [path for path in paths if languages.is_read_by_name(path)]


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
    return [finding.path, finding.existing[0].symbol]


def _path(context: Context) -> str:
    return f"{conversation.folder(context.repo, context.event)}/reviewed.json"
