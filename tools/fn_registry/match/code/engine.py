"""Finds the code that a change adds and that the repository has already. Hook path."""

from __future__ import annotations

from fn_registry.languages import reach
from fn_registry.match import succession
from fn_registry.match.code import evidence, model, rules
from fn_registry.match.code.changes import ChangedFile
from fn_registry.match.code.corpus import Corpus
from fn_registry.match.code.finding import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from fn_registry.core.action import Change
    from fn_registry.match.code.changes import Added
    from fn_registry.match.code.evidence import Pair
    from fn_registry.store.code import Stored
    from fn_registry.store.reader import Entry, Index

MAX_EXISTING = 3
_MIN_TERMS = 3
_NEARLY_AS_SURE = 0.8


def find(index: Index, changes: Sequence[Change]) -> list[Finding]:
    """The findings, by change and line.

    Give every changed file, deleted ones too: that is how moved code is told from a copy. The index
    may be behind for those files.
    """
    review = Review(index, changes)
    return [finding for change in changes for finding in review.findings(review.pairs(change))]


class Review:
    def __init__(self, index: Index, changes: Iterable[Change]) -> None:
        self._index = index
        self._read = {change: ChangedFile(change) for change in changes}
        self.files = {file.path: file for file in self._read.values()}
        self._removed = rules.Removed(list(self._read.values()))
        self.corpora: dict[str, Corpus] = {}
        self._muted = set(index.meta("settings")["muted"])

    def pairs(self, change: Change, limit: int | None = None) -> list[Pair]:
        """What it adds, beside all that comes near that. `limit` counts functions and blocks."""
        found = []
        for added in self._read[change].additions()[:limit]:
            if len(added.terms) >= _MIN_TERMS and not self._removed.has_lines_of(added):
                corpus = self.corpus(added.scope)
                found += evidence.pairs(added, self.nearest(added), corpus.rarity)
        for pair in found:
            pair.chance = model.chance(pair)
        return found

    def corpus(self, scope: str) -> Corpus:
        if scope not in self.corpora:
            self.corpora[scope] = Corpus(self._index, scope)
        return self.corpora[scope]

    def nearest(self, added: Added) -> list[Stored]:
        nearest = self.corpus(added.scope).nearest(added, added.parts())
        return [each for each in nearest if self._is_other_code(added, each)]

    def findings(self, pairs: list[Pair]) -> Iterator[Finding]:
        """For one file's pairs: a finding for each stretch of it that is a rewrite."""
        sure = [pair for pair in pairs if pair.chance >= model.needed(pair) and self.counts(pair)]
        blocks = {(p.added, p.stored.rowid): p.chance for p in sure if not p.is_whole}
        sure = [p for p in sure if p.chance >= blocks.get((p.added, p.stored.rowid), 0.0)]
        # A function stands for the blocks and the functions inside it.
        sure.sort(key=lambda p: (not p.is_whole, p.is_whole * (p.line - p.end_line), -p.chance))
        groups: list[list[Pair]] = []
        for pair in sure:
            group = next((each for each in groups if _overlap(each[0], pair)), None)
            if group is None:
                groups.append([pair])
            else:
                group.append(pair)
        return filter(None, map(self._finding, sorted(groups, key=lambda group: group[0].line)))

    def counts(self, pair: Pair) -> bool:
        """Whether no rule speaks against a finding."""
        added, stored = pair.added, pair.stored
        if stored.is_distinct or rules.is_by_design(pair):
            return False
        if self._is_muted(pair) or rules.was_a_copy(pair) or self._removed.has_likeness_of(pair):
            return False
        if not added.distinct_lines.isdisjoint(range(pair.line, pair.end_line + 1)):
            return False
        if not self.files[added.path].change.whole and self._has_namesake(pair):
            return False
        # Of two new copies, the later one is reported.
        is_later = (stored.path, stored.line) > (added.path, added.line)
        return not (pair.is_whole and is_later and self._is_new(stored))

    def _has_namesake(self, pair: Pair) -> bool:
        """An edit to a file that has its own function of that name is most likely to that one."""
        here = self._index.by_path([pair.added.path], unlisted=True)
        names = {entry.symbol.rpartition(".")[2] for entry in here if entry.kind != "class"}
        is_known = pair.is_whole and any(entry.symbol == pair.added.symbol for entry in here)
        return is_known or (pair.stored.name in names and not pair.is_whole)

    def _is_muted(self, pair: Pair) -> bool:
        if not self._muted:
            return False
        here = self._index.by_path([pair.added.path], unlisted=True)
        names = [(each.id, each.name) for each in here if each.symbol == pair.added.symbol]
        names.append((pair.stored.id, pair.stored.listed_name))
        return not all(map(self._muted.isdisjoint, names))

    def _is_other_code(self, added: Added, stored: Stored) -> bool:
        """Whether it is still there after the change, and is not the added code itself."""
        file = self.files.get(stored.path)
        if not file:
            return True
        if not file.change.whole:  # where in its file an edit lands is not known
            return stored.path != added.path
        if not (definition := file.defining(stored)):
            return False
        stored.line, stored.end_line = definition.line, definition.end_line
        stored.is_distinct = definition.is_distinct
        return added.is_apart_from(stored)

    def _is_new(self, stored: Stored) -> bool:
        file = self.files.get(stored.path)
        definition = file.defining(stored) if file and file.change.whole else None
        return bool(definition and definition.is_new)

    def _finding(self, group: list[Pair]) -> Finding | None:
        best = {pair.stored.rowid: pair for pair in sorted(group, key=lambda pair: pair.chance)}
        surest = max(pair.chance for pair in group)
        entries = {entry.rowid: entry for entry in self._index.by_rowid(best)}

        def preference(pair: Pair) -> tuple[tuple[bool, ...], float, str]:
            stored = pair.stored
            is_shared = stored.visibility == "public" and stored.kind == "function"
            is_less_sure = pair.chance < _NEARLY_AS_SURE * surest
            is_at_hand = reach.can_call(entries[stored.rowid], pair.added.path)
            drawbacks = is_less_sure, self._is_new(stored), not is_shared, not is_at_hand
            return drawbacks, -pair.chance, stored.path

        chosen: dict[int, tuple[Entry, float]] = {}
        for pair in sorted(best.values(), key=preference):
            entry = entries[pair.stored.rowid]
            entry.line, entry.end_line = pair.stored.line, pair.stored.end_line
            current = succession.current(self._index, entry)
            # A successor starts as a copy of what it replaces.
            if current and (current.path, current.symbol) != (pair.added.path, pair.added.symbol):
                chosen.setdefault(current.rowid, (current, pair.chance))
        first = list(chosen.values())[:MAX_EXISTING]
        return Finding(group[0], [e for e, _ in first], [c for _, c in first]) if first else None


def _overlap(one: Pair, other: Pair) -> bool:
    return one.line <= other.end_line and other.line <= one.end_line
