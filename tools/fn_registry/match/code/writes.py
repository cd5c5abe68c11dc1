"""Judges writes and edits: code by its own matcher, shell and cards by their words. Hook path."""

from __future__ import annotations

import re
from functools import cached_property

from fn_registry import languages
from fn_registry.core.action import Change
from fn_registry.match.code.difference import difference
from fn_registry.match.code.stand_alone import stands_alone
from fn_registry.match.result import Result
from fn_registry.store import code
from fn_registry.terms.code_text import DISTINCT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.engine import Review
    from fn_registry.match.code.evidence import Pair
    from fn_registry.store.reader import Entry, Index

# Definitions in one language. The matcher for words was fitted on libraries of this size.
_SMALL_REPOSITORY = 100
_SHORT_FILE_LINES = 40  # in a longer one, some function shares a description's words by chance
_FAINT = 0.002  # a chance
_MAX_ADDITIONS = 150  # in one file; `fn check` has no such limit


class Writes:
    def __init__(
        self, index: Index, changes: list[Change], top: int, min_score: float, explain: bool
    ) -> None:
        self._index = index
        self._as_code = {change: found for change in changes if (found := _as_code(change))}
        self._top, self._min_score, self._explain = top, min_score, explain

    def ranked(self, change: Change) -> Result:
        """Its `used` holds only what the change newly calls."""
        if stands_alone(self._index, change.path):
            result = Result()
            result.reason = "a sample or a migration stands alone"
            result.used = self._newly_called(change, self._called_in(change.new, change.path))
            return result
        if not (as_code := self._as_code.get(change)):
            result = self._by_words(change)
            is_part = change.whole and change.old  # of which only the added lines were read
            called = self._called_in(change.new, change.path) if is_part else result.used
            result.used = self._newly_called(change, called)
            return result
        from fn_registry.match.code import ranking

        options = self._top, self._min_score, self._explain
        pairs = self._review.pairs(as_code, _MAX_ADDITIONS)
        result = ranking.ranked(self._index, self._review, pairs, *options)
        if not (result.confident or result.is_move) and DISTINCT not in change.new:
            result = self._reworded(change, as_code.path, pairs, result)
        result.used = self._newly_called(change, self._called_in(change.new, change.path))
        return result

    @cached_property
    def _review(self) -> Review:
        from fn_registry.match.code.engine import Review

        return Review(self._index, self._as_code.values())

    def _reworded(self, change: Change, path: str, pairs: list[Pair], by_code: Result) -> Result:
        """A general helper is often written again in other words, which its description has."""
        index, lang = self._index, languages.of_text(path, change.new)
        family = languages.family(lang)
        kin = [each for each in languages.SUFFIXES if languages.family(each) == family]
        is_written = _is_written_anew(change)
        is_small = is_written and self._review.corpus(family).size <= _SMALL_REPOSITORY
        is_short = is_written and change.new.count("\n") <= _SHORT_FILE_LINES
        helpers = self._general_helpers(pairs) if is_short and not is_small else set()
        if not (is_small or helpers or code.has_cards(index, kin)):
            return by_code
        result = self._by_words(change)
        if not result.confident:
            return by_code if by_code.hits or not result.hits else result
        entry = result.hits[0].entry
        is_described = bool(entry.description) and (is_small or entry.rowid in helpers)
        judged = [pair for pair in pairs if pair.stored.rowid == entry.rowid]
        is_ruled_out = bool(judged) and not any(map(self._review.counts, judged))
        return result if (entry.card or is_described) and not is_ruled_out else by_code

    def _general_helpers(self, pairs: list[Pair]) -> set[int]:
        """The rows of faintly alike public functions that name nothing else of the repository."""
        found = set()
        for pair in pairs:
            stored = pair.stored
            is_public = stored.visibility == "public" and stored.kind == "function"
            if is_public and stored.about and pair.chance >= _FAINT:
                names = set(re.findall(r"\w+", stored.body)) - {stored.name}
                telling = [name for name in names if "_" in name or not name[1:].islower()]
                named = self._index.by_symbol(telling, unlisted=True)
                if all(entry.path == stored.path for entry in named):
                    found.add(stored.rowid)
        return found

    def _by_words(self, change: Change) -> Result:
        if change.whole and not _is_written_anew(change):
            added, removed = difference(change.old, change.new)
            lines = (line for at, line in enumerate(change.new.split("\n"), 1) if at in added)
            change = Change(change.path, "\n".join(removed), "\n".join(lines), whole=False)
        result = self._match(change.new, change)
        # Mending code that did the job already is no rewrite.
        before = self._match(change.old, change) if result.confident and change.old else None
        if before and before.confident and before.hits[0].entry.id == result.hits[0].entry.id:
            result.confident, result.reason = False, "the code did that job before the change"
        return result

    def _match(self, text: str, change: Change) -> Result:
        from fn_registry.match.commands import matcher

        return matcher.match(
            self._index,
            text,
            "Write" if change.whole else "Edit",
            change.path,
            top=self._top,
            min_score=self._min_score,
            explain=self._explain,
        )

    def _newly_called(self, change: Change, called: list[Entry]) -> list[Entry]:
        before = self._called_in(change.old, change.path) if called and change.old else []
        known = {entry.id for entry in before}

        def is_named_more(entry: Entry) -> bool:
            name = entry.symbol.rpartition(".")[2] or entry.path.rpartition("/")[2]
            return change.whole and change.new.count(name) > change.old.count(name)

        return [entry for entry in called if entry.id not in known or is_named_more(entry)]

    def _called_in(self, text: str, path: str) -> list[Entry]:
        from fn_registry.match import uses

        return uses.in_code(self._index, text, path)


def _is_written_anew(change: Change) -> bool:
    """A new file, or one of which most is new."""
    return change.whole and len(change.old) <= len(change.new) / 2


def _as_code(change: Change) -> Change | None:
    """The change with a path that tells its language; None for shell, and for what is not read."""
    path = change.path
    if not path:
        from fn_registry.terms import query_kind

        path = "-" + languages.SUFFIXES[query_kind.code_language(change.new) or "py"][0]
    lang = languages.of_text(path, change.new or change.old)
    if lang == "bash" or not languages.is_read(lang):
        return None
    return change if change.path else Change(path, change.old, change.new, change.whole)
