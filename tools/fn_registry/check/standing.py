"""The duplicates that stand in a repository, whatever change brought them."""

from collections.abc import Callable
from dataclasses import dataclass

from fn_registry.core import progress
from fn_registry.match.code import evidence, model, rules
from fn_registry.match.code.changes import Added
from fn_registry.match.code.corpus import Corpus
from fn_registry.store import code
from fn_registry.store.reader import Entry, Index

# With every function a suspect, and not only the new ones, chance likenesses add up.
_THRESHOLD = 0.75


@dataclass(frozen=True)
class Group:
    members: list[Entry]  # the one to keep first

    @property
    def lines(self) -> int:
        """How many would go if only the longest were kept."""
        lengths = [each.end_line - each.line + 1 for each in self.members]
        return sum(lengths) - max(lengths)


def groups(index: Index, wanted: Callable[[str], bool]) -> list[Group]:
    """Those with a member in a wanted path; the ones that would save most lines first."""
    grouped: dict[int, list[int]] = {}
    links = _links(index, wanted)
    for one, other in sorted(links, key=lambda link: (-links[link], link)):
        ours, theirs = grouped.get(one, [one]), grouped.get(other, [other])
        # Through their first members only, or a chain would join what is not alike.
        if ours is not theirs and not {one, other}.isdisjoint((ours[0], theirs[0])):
            larger, smaller = sorted((ours, theirs), key=len, reverse=True)
            larger += smaller
            grouped.update(dict.fromkeys([larger[0], *smaller], larger))
    entries = {entry.rowid: entry for entry in index.by_rowid(grouped)}
    found = [
        Group(sorted((entries[row] for row in rows), key=_worth_keeping))
        for first, rows in grouped.items()
        if rows[0] == first
    ]
    found.sort(key=lambda group: (-group.lines, group.members[0].id))
    return _without_nested(found)


def _links(index: Index, wanted: Callable[[str], bool]) -> dict[tuple[int, int], float]:
    """The chance for each pair of rows that is sure enough."""
    muted = set(index.meta("settings")["muted"])
    corpora: dict[str, Corpus] = {}
    links = {}

    def may_count(stored: code.Stored) -> bool:
        is_muted = stored.id in muted or stored.listed_name in muted
        return not (is_muted or stored.is_distinct or stored.deprecated)

    for stored in progress.track(code.everything(index), "Comparing", code.size(index)):
        if not (wanted(stored.path) and may_count(stored)):
            continue
        if stored.scope not in corpora:
            corpora[stored.scope] = Corpus(index, stored.scope)
        corpus, added = corpora[stored.scope], Added.of(stored)
        nearest = corpus.nearest(stored.terms | stored.header)
        others = [each for each in nearest if may_count(each) and added.is_apart_from(each)]
        for pair in evidence.pairs(added, others, corpus.rarity, blocks=False):
            chance = model.chance(pair)
            is_sure = chance >= max(model.needed(pair), _THRESHOLD)
            if is_sure and not rules.is_by_design(pair):
                links[stored.rowid, pair.stored.rowid] = chance
    return links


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
