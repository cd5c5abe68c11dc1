"""The duplicates that stand in a repository, whatever change brought them."""

from collections.abc import Callable
from dataclasses import dataclass

from fn_registry.core import progress
from fn_registry.indexer import workers
from fn_registry.match.code import evidence, gate, rules
from fn_registry.match.code.changes import Added
from fn_registry.match.code.corpus import Corpus
from fn_registry.store import code
from fn_registry.store.reader import Entry, Index

# With every function a suspect, and not only the new ones, chance likenesses add up.
_THRESHOLD = 0.85
_THRESHOLD_IN_ONE_FILE = 0.98
_WORTH_SAVING = 3  # lines; a call and its import take two
_SHORT_TOKENS = 40


@dataclass(frozen=True)
class Group:
    members: list[Entry]  # the one to keep first

    @property
    def lines(self) -> int:
        """How many would go if only the longest were kept."""
        lengths = [each.end_line - each.line + 1 for each in self.members]
        return sum(lengths) - max(lengths)


def groups(index: Index, wanted: Callable[[str], bool]) -> list[Group]:
    """Those with a member in a wanted path; the ones that would save most lines first.

    The index must be a private one, as the workers are forks that go on reading it.
    """
    paths = list(filter(wanted, code.paths(index)))
    by_file = workers.each(_Comparison(index).links, paths)
    links = {}
    for found_links in progress.track(by_file, "Comparing", len(paths)):
        links.update(found_links)
    grouped: dict[int, list[int]] = {}
    for one, other in sorted(links, key=lambda link: (-links[link], link)):
        ours, theirs = grouped.get(one, [one]), grouped.get(other, [other])
        # Through their first members only, or a chain would join what is not alike.
        if ours is not theirs and not {one, other}.isdisjoint((ours[0], theirs[0])):
            larger, smaller = sorted((ours, theirs), key=len, reverse=True)
            larger += smaller
            grouped.update(dict.fromkeys([larger[0], *smaller], larger))
    entries = {entry.rowid: entry for entry in index.by_rowid(grouped)}
    muted = set(index.meta("settings")["muted"])
    found = []
    for rows in (rows for first, rows in grouped.items() if rows[0] == first):
        members = sorted((entries[row] for row in rows), key=_worth_keeping)
        told = [entry for entry in members if muted.isdisjoint((entry.id, entry.name))]
        if members[0] in told:
            found.append(Group(told))
    found.sort(key=lambda group: (-group.lines, group.members[0].id))
    return _without_nested([group for group in found if group.lines >= _WORTH_SAVING])


class _Comparison:
    """Finds what one file's functions repeat."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._corpora: dict[str, Corpus] = {}

    def links(self, path: str) -> dict[tuple[int, int], float]:
        """The chance for each pair of rows that is sure enough."""
        links = {}
        for stored in filter(_may_count, code.in_file(self._index, path)):
            if stored.scope not in self._corpora:
                self._corpora[stored.scope] = Corpus(self._index, stored.scope)
            corpus, added = self._corpora[stored.scope], Added.of(stored)
            nearest = corpus.nearest(added)
            others = [e for e in nearest if _may_count(e) and added.is_apart_from(e)]
            for pair in evidence.pairs(added, others, corpus.rarity_for(added), blocks=False):
                if _is_enough(pair, chance := gate.chance(pair)) and not rules.is_by_design(pair):
                    links[stored.rowid, pair.stored.rowid] = chance
        return links


def _may_count(stored: code.Stored) -> bool:
    return not (stored.is_distinct or stored.deprecated)


def _is_enough(pair: evidence.Pair, chance: float) -> bool:
    if pair.stored.path != pair.added.path:
        return chance >= _THRESHOLD
    # Short neighbours that differ at all are variants: a parameter would cost what it saves.
    ours, theirs = pair.code.tokens, pair.theirs.tokens
    are_variants = ours != theirs and max(len(ours), len(theirs)) < _SHORT_TOKENS
    return chance >= _THRESHOLD_IN_ONE_FILE and not are_variants


def _worth_keeping(entry: Entry) -> tuple[bool, bool, str, int]:
    return entry.visibility != "public", entry.kind != "function", entry.path, entry.line


def _without_nested(found: list[Group]) -> list[Group]:
    """The functions inside copies are copies too, and go when those go."""
    kept, spans = [], dict[str, list[range]]()
    for group in found:
        members = group.members
        if not all(any(e.line in span for span in spans.get(e.path, ())) for e in members):
            kept.append(group)
            for each in members:
                spans.setdefault(each.path, []).append(range(each.line, each.end_line + 1))
    return kept
