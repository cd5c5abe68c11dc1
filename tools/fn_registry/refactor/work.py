"""What there is to merge: the copies that a change adds, or those that stand."""

from dataclasses import dataclass, field, replace

from fn_registry.check.results import Duplicates, Findings
from fn_registry.match.code.finding import Finding
from fn_registry.match.code.relation import Relation
from fn_registry.store.reader import Entry


@dataclass(frozen=True)
class Member:
    path: str
    symbol: str
    line: int
    end_line: int
    relation: Relation | None = None  # to the first of its group
    entry: Entry | None = None  # None for a block, and for what the index leaves out
    is_block: bool = False
    is_new: bool = False

    @classmethod
    def of(cls, entry: Entry, relation: Relation | None = None) -> "Member":
        return cls(entry.path, entry.symbol, entry.line, entry.end_line, relation, entry)

    def is_at(self, path: str, line: int) -> bool:
        return self.path == path and self.line <= line <= self.end_line


@dataclass
class Work:
    """A group. Its first member has an entry, and is the one that the others are compared with."""

    members: list[Member]
    kinds: list[list[Member]] = field(default_factory=list)  # each of them proved the same


def of_repository(found: Duplicates) -> list[Work]:
    work = []
    for group in found.groups:
        members = [Member.of(group.members[0]), *(Member.of(*copy) for copy in group.copies)]
        kinds: dict[int, list[Member]] = {}
        for member, kind in zip(members, group.kinds, strict=True):
            kinds.setdefault(kind, []).append(member)
        work.append(Work(members, [same for same in kinds.values() if len(same) > 1]))
    return work


def of_change(found: Findings, entries: list[Entry]) -> list[Work]:
    """`entries` are those of the changed files. The findings for one function are one group."""
    by_name = {(entry.path, entry.symbol): entry for entry in entries}
    work: dict[tuple[str, str, int], Work] = {}
    for finding in found.findings:
        first = Member.of(finding.existing[0])
        group = work.setdefault((first.path, first.symbol, first.line), Work([first]))
        group.members.append(_added(finding, by_name.get((finding.path, finding.symbol))))
    for group in work.values():
        same = [m for m in group.members if not m.relation or m.relation.name == "same"]
        group.kinds = [same] if len(same) > 1 else []
    return list(work.values())


def _added(finding: Finding, entry: Entry | None) -> Member:
    place = finding.path, finding.symbol, finding.line, finding.end_line
    member = Member(*place, finding.alignment, is_block=finding.is_block, is_new=True)
    return member if finding.is_block else replace(member, entry=entry)
