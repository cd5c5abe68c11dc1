"""The duplicates that stand in a repository, whatever change brought them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from fn_registry.check import keeper
from fn_registry.core import progress
from fn_registry.indexer import workers
from fn_registry.match.code.relation import Relation
from fn_registry.match.code.sources import InGit
from fn_registry.match.code.standing import Link, Standing
from fn_registry.match.judge import Judge
from fn_registry.store import code
from fn_registry.store.reader import Entry, Index

Links = dict[tuple[int, int], Link]  # by the rows of ours and theirs

_WORTH_SAVING = 3  # lines; a call and its import take two
_STRONGEST_FIRST = ("same", "variant", "similar")


@dataclass(frozen=True)
class Group:
    members: list[Entry]
    relations: list[Relation]  # of each later member to the first
    why_keep: str  # the first; "" unless it can stand in for all the others
    kinds: list[int]  # for each member, a number that those which are the same share

    @property
    def relation(self) -> str:
        """The weakest."""
        return max((relation.name for relation in self.relations), key=_STRONGEST_FIRST.index)

    @property
    def lines(self) -> int:
        """Those that the later members share with the first."""
        return sum(relation.shared_lines for relation in self.relations)

    @property
    def copies(self) -> list[tuple[Entry, Relation]]:
        return list(zip(self.members[1:], self.relations, strict=True))


def groups(index: Index, wanted: Callable[[str], bool], in_git: InGit | None) -> list[Group]:
    """Those with a member in a wanted path; the ones that would save most lines first.

    The index must be a private one, as the workers are forks that go on reading it.
    """
    judge = Judge(index)
    standing, paths = judge.standing(in_git), list(filter(wanted, code.paths(index)))
    links: Links = {}
    for found in progress.track(workers.each(standing.links, paths), "Comparing", len(paths)):
        links.update(found)
    return grouped(index, judge, standing, links)


def grouped(index: Index, judge: Judge, standing: Standing, links: Links) -> list[Group]:
    grouping = _Grouping(standing, links)
    entries = {entry.rowid: entry for entry in index.by_rowid(grouping.kinds)}
    told = []
    for rows in grouping.clusters():
        members = grouping.in_order([entries[row] for row in rows])
        if not judge.muted.has(members[0]):
            told.append(grouping.group([entry for entry in members if not judge.muted.has(entry)]))
    apart = grouping.without_overlaps(filter(None, told))
    return sorted(apart, key=lambda group: (-group.lines, group.members[0].id))


class _Grouping:
    def __init__(self, standing: Standing, links: Links) -> None:
        self._standing = standing
        self._links = {rows: link for rows, link in links.items() if link.is_worth_listing}
        self._relations = {rows: link.relation for rows, link in links.items()}
        # For each row, all that are the same as it. That is an equivalence, so a chain may join.
        kinds = {row: [row] for rows in links for row in rows}
        same = sorted(rows for rows, link in links.items() if link.relation.name == "same")
        for rows in same:
            _join(kinds, *rows)
        copied = {kinds[rows[0]][0] for rows in same if rows in self._links}
        self.kinds = {row: [row] for rows in self._links for row in rows}
        self.kinds |= {row: rows for row, rows in kinds.items() if rows[0] in copied}

    def clusters(self) -> list[list[int]]:
        copies = {rows[0]: list(rows) for rows in self.kinds.values()}
        grouped = {row: copies[rows[0]] for row, rows in self.kinds.items()}
        for one, other in sorted(self._links, key=lambda rows: (-self._links[rows].worth, rows)):
            # Through their first members only, or a chain would join what is not alike.
            if any(self.kinds[row] is self.kinds[grouped[row][0]] for row in (one, other)):
                _join(grouped, one, other)
        return [rows for first, rows in grouped.items() if rows[0] == first]

    def in_order(self, members: list[Entry]) -> list[Entry]:
        """First the best of those that have most exact copies, and then those copies."""
        kind = {entry.rowid: self.kinds[entry.rowid][0] for entry in members}
        sizes = Counter(kind.values())
        ranked = keeper.best_first(members, self._standing.sources)
        first = max(ranked, key=lambda entry: sizes[kind[entry.rowid]])
        rest = (entry for entry in ranked if entry is not first)
        return [first, *sorted(rest, key=lambda entry: kind[entry.rowid] != kind[first.rowid])]

    def group(self, members: list[Entry]) -> Group | None:
        """None if too little is shared."""
        related = ((copy, self._relation(copy, members[0])) for copy in members[1:])
        copies = [(copy, relation) for copy, relation in related if relation.shared_lines]
        members, relations = [*members[:1], *(c for c, _ in copies)], [r for _, r in copies]
        if sum(relation.shared_lines for relation in relations) < _WORTH_SAVING:
            return None
        are_same = all(relation.name == "same" for relation in relations)
        why = keeper.reason(members, self._standing.sources) if are_same else ""
        first, *kinds = (self.kinds[entry.rowid][0] for entry in members)
        as_first = {k for k, r in zip(kinds, relations, strict=True) if r.name == "same"}
        return Group(
            members, relations, why, [first, *(first if k in as_first else k for k in kinds)]
        )

    def without_overlaps(self, found: Iterable[Group]) -> list[Group]:
        """A function that holds a better member of any group, or lies in one, leaves its own."""
        kept, taken = [], dict[str, list[Entry]]()
        for whole in sorted(found, key=lambda group: (-_promise(group), group.members[0].id)):
            free: list[Entry] = []
            for entry in whole.members:
                if not any(_overlap(entry, near) for near in (*taken.get(entry.path, ()), *free)):
                    free.append(entry)
            if free and (group := self.group(self.in_order(free))):
                kept.append(group)
                for entry in group.members:
                    taken.setdefault(entry.path, []).append(entry)
        return kept

    def _relation(self, ours: Entry, theirs: Entry) -> Relation:
        rows = ours.rowid, theirs.rowid
        if rows not in self._relations:
            self._relations[rows] = self._standing.relation(*rows)
        return self._relations[rows]


def _join(sets: dict[int, list[int]], one: int, other: int) -> None:
    if sets[one] is not sets[other]:
        larger, smaller = sorted((sets[one], sets[other]), key=len, reverse=True)
        larger += smaller
        sets.update(dict.fromkeys(smaller, larger))


def _overlap(one: Entry, other: Entry) -> bool:
    return one.path == other.path and one.line <= other.end_line and other.line <= one.end_line


def _promise(group: Group) -> float:
    """The lines of code that is only similar count half: not all of them will go."""
    return sum(r.shared_lines / (2 if r.name == "similar" else 1) for r in group.relations)
