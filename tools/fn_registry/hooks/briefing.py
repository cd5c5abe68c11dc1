"""The lines that come with each prompt, and with the start of a subagent."""

from __future__ import annotations

import time
from itertools import islice

from fn_registry.clients.shared.client import SKILLS
from fn_registry.clients.shared.event import PROMPT
from fn_registry.hooks import hint, liveness
from fn_registry.match.judge import is_oversized
from fn_registry.match.result import Options
from fn_registry.usage_log import recent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.hooks.context import Context
    from fn_registry.store.reader import Entry

MAX_CHARS = 1000
_PER_LINE = 5
_RELEVANT = 3
_PURPOSE_CHARS = 110
_LOOKED_UP = 40  # ids from the log may be gone or muted


def text(context: Context) -> str:
    if is_oversized(context.event.prompt) or context.event.prompt.startswith(hint.REVIEW):
        return ""
    today = time.strftime("%F")
    fresh = [function_id for function_id, until in context.index.meta("fresh") if until >= today]
    top, rewritten = recent.summary(context.repo, context.event.session)
    lines = {"FRESH": _live_ids(context, fresh), "TOP": _live_ids(context, top)}
    if context.event.kind == PROMPT:
        lines["VIOLATIONS"] = [f"{i} (rewritten inline)" for i in _live_ids(context, rewritten)]
        lines["RELEVANT"] = [_described(entry) for entry in _relevant(context)]
    while len(whole := _joined(lines)) > MAX_CHARS:
        max(lines.values(), key=len).pop()
    return whole


def _joined(lines: dict[str, list[str]]) -> str:
    return hint.labelled({label: ", ".join(items) for label, items in lines.items()})


def _live_ids(context: Context, ids: list[str]) -> list[str]:
    entries = {entry.id: entry for entry in context.index.by_id(ids[:_LOOKED_UP])}
    live = (i for i in ids if i in entries and _may_name(context, entries[i]))
    return list(islice(live, _PER_LINE))


def _relevant(context: Context) -> list[Entry]:
    prompt = context.event.prompt
    if prompt.startswith(tuple(SKILLS), 1) or len(prompt) < context.settings.min_chars:
        return []
    from fn_registry.match.commands import matcher

    result = matcher.match(context.index, prompt, "prompt", options=Options(top=_RELEVANT))
    return [hit.entry for hit in result.hits if result.confident and _may_name(context, hit.entry)]


def _may_name(context: Context, entry: Entry) -> bool:
    return not (entry.deprecated or context.judge.muted.has(entry)) and liveness.still_exists(
        context, entry
    )


def _described(entry: Entry) -> str:
    purpose = hint.clipped(entry.description or entry.usage, _PURPOSE_CHARS).rstrip(".")
    return f"{entry.id} ({purpose})" if purpose else entry.id
