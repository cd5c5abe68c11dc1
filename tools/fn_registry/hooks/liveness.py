"""The index may be seconds behind the files, and a deleted function is never suggested."""

from __future__ import annotations

import os
import re

from fn_registry.hooks.context import MAX_TEXT_BYTES
from fn_registry.store import staleness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.hooks.context import Context
    from fn_registry.store.reader import Entry


def still_exists(context: Context, entry: Entry) -> bool:
    repo = context.repo
    if entry.kind == "missing" or staleness.any_absent(context.index, [entry.path]):
        return False
    if not staleness.paths_changed(context.index, repo, [entry.path, entry.card]):
        return True
    context.is_stale = True
    paths = filter(None, (entry.path, entry.card))
    if not all(repo.inside(path) and os.path.isfile(repo.path(path)) for path in paths):
        return False
    if entry.card and not _has(repo.path(entry.card), r"\bname\W*:\W*{0}(?![\w-])", entry.name):
        return False
    if entry.kind == "script" or entry.path == entry.card:
        return True
    return _has(repo.path(entry.path), _definition(entry), entry.symbol.rpartition(".")[2])


def _definition(entry: Entry) -> str:
    """How a definition of `{0}` starts, as parsing is too slow here. A call must not fit."""
    if entry.kind == "task":
        return r'"{0}"\s*:|^(?:[\w.-]+ +)*@?{0}(?: [^\n:]*)?:'
    if entry.lang == "bash":
        return r"^[ \t]*(?:function +{0}\b|{0} *\(\))"
    if entry.lang in ("py", "go", "ts", "js"):
        keyword = r"\b(?:def|class|func|function\*?|const|let|var|as) +"
        return rf"(?:{keyword}|\bfunc \([^)\n]*\) |exports\.){{0}}\b"
    return r"\b{0}\b"


def _has(path: str, pattern: str, name: str) -> bool:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read(2 * MAX_TEXT_BYTES)
    return bool(re.search(pattern.format(re.escape(name)), text, re.MULTILINE | re.IGNORECASE))
