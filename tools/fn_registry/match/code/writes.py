"""The verdict on each of some changed files, for hooks, the review and `fn check`. Hook path."""

from __future__ import annotations

import os
from functools import cached_property

from fn_registry import languages
from fn_registry.core import system
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.languages.shared import stand_alone
from fn_registry.match.code import ranking, second_opinion
from fn_registry.match.code.engine import Review
from fn_registry.match.code.selection import Selection, without_mirrors
from fn_registry.match.code.sources import Sources
from fn_registry.match.result import Options, Result
from fn_registry.store import code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.code.sources import InGit
    from fn_registry.match.result import Muted
    from fn_registry.store.reader import Entry, Index

_MAX_ADDITIONS = 150  # in a file that the agent is waiting to write


class PartialIndexError(Exception):
    """The index has only the code matcher's tables, and the second opinion needs the rest."""


class Writes:
    def __init__(
        self,
        index: Index,
        changes: list[Change],
        muted: Muted,
        by_others: Mapping[str, Iterable[int]] | None = None,
        in_git: InGit | None = None,
    ) -> None:
        """All are read together, so that code which goes from one file to another is not new."""
        self._index, self._muted, self._by_others = index, muted, by_others
        self._sources = Sources(Repo(index.root), changes, in_git)
        self._as_code = {change: found for change in changes if (found := _as_code(change))}

    @cached_property
    def review(self) -> Review:
        return Review(self._index, self._as_code.values(), self._sources, self._by_others)

    @cached_property
    def _selection(self) -> Selection:
        return Selection(self.review, self._muted)

    def to_tell(self, changes: Iterable[Change]) -> list[Finding]:
        """The findings in files that have been written, by path and line.

        A library is one user's own, so it may give a hint but never holds up a change.
        """
        results = (self._judged(change, Options(), is_pending=False) for change in changes)
        found = without_mirrors([finding for result in results for finding in result.findings])
        told = (f for f in found if not f.is_muted and not f.existing[0].library)
        return sorted(told, key=lambda finding: (finding.path, finding.line))

    def ranked(self, change: Change, options: Options) -> Result:
        """For a write that is yet to happen. Its `used` holds only what the change newly calls."""
        result = self._judged(change, options, is_pending=True)
        result.used = _newly_called(self._index, change)
        return result

    def _judged(self, change: Change, options: Options, is_pending: bool) -> Result:
        if stands_alone(self._index, change.path):
            return Result("a sample or a migration stands alone")
        if not (as_code := self._as_code.get(change)):  # such as a Makefile, which holds commands
            return second_opinion.by_words(self._index, change, options)
        pairs = self.review.pairs(as_code, _MAX_ADDITIONS if is_pending else None)
        result = ranking.ranked(self._selection, pairs, options, is_pending)
        if result.confident or result.is_move:
            return result
        return self._reworded(change, as_code, pairs, options, result)

    def _reworded(
        self, change: Change, as_code: Change, pairs: list[Pair], options: Options, by_code: Result
    ) -> Result:
        candidates = second_opinion.Candidates(self._index, as_code, pairs)
        if not candidates.exist or not (open_part := self.review.unexcused(as_code)):
            return by_code
        if self._index.meta("code_only"):
            raise PartialIndexError
        open_part.path = change.path
        # The new code must not be its own best match, nor make its words seem common.
        self._index.unseen = self.review.new_rows
        try:
            result = second_opinion.by_words(self._index, open_part, options)
        finally:
            self._index.unseen = frozenset()
        if not result.confident:
            return by_code if by_code.hits or not result.hits else result
        hit = result.hits[0]
        is_new_job = candidates.include(hit.entry) and not self._was_done_elsewhere(
            as_code, hit.entry
        )
        finding = self._selection.for_hit(as_code, hit, pairs) if is_new_job else None
        result.findings = [finding] if finding else []
        return result if finding else by_code

    def _was_done_elsewhere(self, change: Change, entry: Entry) -> bool:
        """Whether code that another file loses did the entry's job too, and so has only moved."""
        losing = (f for f in self.review.files.values() if f.removed and f.path != change.path)
        lost = (Change(change.path, "", file.change.old) for file in losing)
        results = (second_opinion.by_words(self._index, old, Options()) for old in lost)
        return any(result.confident and result.hits[0].entry.id == entry.id for result in results)


def _newly_called(index: Index, change: Change) -> list[Entry]:
    from fn_registry.match import uses

    called = uses.in_code(index, change.new, change.path)
    before = uses.in_code(index, change.old, change.path) if called and change.old else []
    known = {entry.id for entry in before}

    def is_named_more(entry: Entry) -> bool:
        name = entry.symbol.rpartition(".")[2] or entry.path.rpartition("/")[2]
        return change.whole and change.new.count(name) > change.old.count(name)

    return [entry for entry in called if entry.id not in known or is_named_more(entry)]


def _as_code(change: Change) -> Change | None:
    """The change with a path that tells its language; None for what is not read."""
    path = change.path
    if not path:
        from fn_registry.terms import query_kind

        path = "-" + languages.SUFFIXES[query_kind.code_language(change.new) or "py"][0]
    if not languages.is_read(languages.of_text(path, change.new or change.old)):
        return None
    return change if change.path else Change(path, change.old, change.new, change.whole)


def stands_alone(index: Index, path: str) -> bool:
    """Whether it is a sample or a migration, whose copies are meant.

    The index has code from such a folder only where `include` asks for it.
    """

    def is_indexed(folder: str) -> bool:
        return any(known.startswith(f"{folder}/") for known in code.paths(index))

    def is_package(folder: str) -> bool:
        return os.path.exists(system.join(index.root, folder, "__init__.py"))

    kind, folder = stand_alone.kind_of(path, is_package)
    return bool(kind) and not is_indexed(folder)
