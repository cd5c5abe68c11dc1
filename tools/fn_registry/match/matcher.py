"""Ranks the registry's functions for a text, and decides whether to speak up. Hook path."""

from __future__ import annotations

from fn_registry.index import search
from fn_registry.match import shell
from fn_registry.match.words import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.index.reader import Entry, Index


class Hit:
    def __init__(self, entry: Entry, score: float) -> None:
        self.entry = entry
        self.score = score  # relative to the best


class Result:
    def __init__(self) -> None:
        self.hits: list[Hit] = []
        self.confident = False
        self.significant = True  # False: the text has only stopwords
        self.used: list[Entry] = []  # functions that the text already calls
        self.explanation: dict[str, Any] | None = None


def match(
    index: Index,
    text: str,
    tool: str = "",
    file_path: str = "",
    *,
    folder: str = "",
    top: int = 3,
    min_score: float = 0.3,
    explain: bool = False,
) -> Result:
    result = Result()
    terms = list(dict.fromkeys(words(text)))[:100]
    result.significant = bool(terms)
    if explain:
        result.explanation = {"terms": terms}
    try:
        from fn_registry.match import reach, uses
    except ImportError:
        can_use = None
    else:
        can_use = reach.can_use
        if tool in ("Write", "Edit"):
            result.used = uses.in_code(index, text, file_path)
        elif tool != "prompt":
            result.used = uses.in_commands(index, shell.commands(text), folder)
    ranked = search.candidates(index, terms) if terms else []
    if not ranked:
        return result
    entries = {entry.rowid: entry for entry in index.by_rowid(row for row, _ in ranked)}
    hits = [Hit(entries[row], score / ranked[0][1]) for row, score in ranked]
    result.hits = [hit for hit in hits if hit.score >= min_score][:top]
    best = hits[0].entry
    result.confident = (
        (len(hits) == 1 or hits[1].score < 1 / 1.5)
        and best.id not in {entry.id for entry in result.used}
        and not (file_path and file_path in (best.path, best.card))
        and not (file_path and can_use and not can_use(best, file_path))
    )
    return result
