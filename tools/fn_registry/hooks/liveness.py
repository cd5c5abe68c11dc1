"""The index may be seconds behind the files, and a deleted function is never suggested."""

from __future__ import annotations

import os
import re

from fn_registry.languages.shared.invocation import language_of
from fn_registry.store import staleness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.hooks.context import Context
    from fn_registry.store.reader import Entry


def still_exists(context: Context, entry: Entry) -> bool:
    repo = context.repo
    if entry.library:
        return all(map(os.path.isfile, filter(None, (entry.path, entry.card))))
    if entry.kind == "missing" or staleness.any_absent(context.index, [entry.path]):
        return False
    if not staleness.paths_changed(context.index, repo, [entry.path, entry.card]):
        return True
    from fn_registry.hooks.writes import current_text

    context.is_stale = True
    paths = filter(None, (entry.path, entry.card))
    if not all(repo.inside(path) and os.path.isfile(repo.path(path)) for path in paths):
        return False
    if entry.card and not _has(
        current_text(repo.path(entry.card)), r"\bname\W*:\W*{0}(?![\w-])", entry.name
    ):
        return False
    if entry.kind == "script" or entry.path == entry.card:
        return True
    text, name = current_text(repo.path(entry.path)), entry.symbol.rpartition(".")[2]
    if entry.kind == "task":
        return _has(text, r'"{0}"\s*:|^(?:[\w.-]+ +)*@?{0}(?: [^\n:]*)?:', name)
    language = language_of(entry)
    return language.still_defines(text, name) if language else _has(text, r"\b{0}\b", name)


def _has(text: str, pattern: str, name: str) -> bool:
    return bool(re.search(pattern.format(re.escape(name)), text, re.MULTILINE | re.IGNORECASE))
