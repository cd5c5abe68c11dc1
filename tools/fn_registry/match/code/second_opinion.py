"""Finds a rewrite in other words, by the matcher for commands and descriptions. Hook path.

That matcher was fitted on small libraries of described functions, so it is asked only about such.
"""

from __future__ import annotations

import re

from fn_registry import languages
from fn_registry.match.code.difference import difference
from fn_registry.store import code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.action import Change
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.result import Options, Result
    from fn_registry.store.reader import Entry, Index

_SMALL_REPOSITORY = 100  # definitions in one language
_SHORT_FILE_LINES = 40  # in a longer one, some function shares a description's words by chance
_FAINT_CHANCE = 0.002  # below this the two have no code in common at all


def is_likely_asked(change: Change) -> bool:
    """As far as the change alone tells, before there is an index."""
    return _is_shell(change) or _is_short_and_new(change)


class Candidates:
    """The functions about which it may be asked, for one change."""

    def __init__(self, index: Index, change: Change, pairs: list[Pair]) -> None:
        family = languages.family(languages.of_text(change.path, change.new))
        kin = [lang for lang in languages.SUFFIXES if languages.family(lang) == family]
        size = code.counts(index, family, [code.EVERY]).get(code.EVERY, 0)
        self._any = _is_shell(change)
        self._any_described = _is_written_anew(change) and size <= _SMALL_REPOSITORY
        is_picked = _is_short_and_new(change) and not self._any_described
        self._helpers = _general_helpers(index, pairs) if is_picked else set()
        self.exist = (
            self._any or self._any_described or bool(self._helpers) or code.has_cards(index, kin)
        )

    def include(self, entry: Entry) -> bool:
        is_candidate = self._any_described or entry.rowid in self._helpers
        return self._any or bool(entry.card) or (is_candidate and bool(entry.description))


def by_words(index: Index, change: Change, options: Options) -> Result:
    """Of a file that was there, only the added lines are read."""
    old, new, tool = change.old, change.new, "Write" if _is_written_anew(change) else "Edit"
    if change.whole and not _is_written_anew(change):
        added, removed = difference(old, new)
        lines = (line for number, line in enumerate(new.split("\n"), 1) if number in added)
        old, new = "\n".join(removed), "\n".join(lines)

    def match(text: str) -> Result:
        from fn_registry.match.commands import matcher

        return matcher.match(index, text, tool, change.path, options=options)

    result = match(new)
    before = match(old) if result.confident and old else None
    if before and before.confident and before.hits[0].entry.id == result.hits[0].entry.id:
        result.confident, result.reason = False, "the code did that job before the change"
    return result


def _general_helpers(index: Index, pairs: list[Pair]) -> set[int]:
    """The rows of faintly alike public functions that name nothing else of the repository."""
    found = set()
    for pair in pairs:
        stored = pair.stored
        is_public = stored.visibility == "public" and stored.kind == "function"
        if is_public and stored.about and pair.chance >= _FAINT_CHANCE:
            names = set(re.findall(r"\w+", stored.body)) - {stored.name}
            telling = [name for name in names if "_" in name or not name[1:].islower()]
            if all(entry.path == stored.path for entry in index.by_symbol(telling, unlisted=True)):
                found.add(stored.rowid)
    return found


def _is_shell(change: Change) -> bool:
    return languages.of_text(change.path, change.new) == "bash"


def _is_short_and_new(change: Change) -> bool:
    return _is_written_anew(change) and change.new.count("\n") <= _SHORT_FILE_LINES


def _is_written_anew(change: Change) -> bool:
    """A new file, or one of which most is new."""
    return change.whole and len(change.old) <= len(change.new) / 2
