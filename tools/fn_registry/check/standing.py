"""The duplicates that stand in a repository, whatever change brought them."""

from collections.abc import Callable
from dataclasses import dataclass

from fn_registry.core import progress
from fn_registry.indexer import workers
from fn_registry.match.judge import Judge
from fn_registry.store import code
from fn_registry.store.reader import Entry, Index

_WORTH_SAVING = 3  # lines; a call and its import take two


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
    judge = Judge(index)
    paths = list(filter(wanted, code.paths(index)))
    by_file = workers.each(judge.standing().links, paths)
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
    found = []
    for rows in (rows for first, rows in grouped.items() if rows[0] == first):
        members = sorted((entries[row] for row in rows), key=_worth_keeping)
        told = [entry for entry in members if not judge.muted.has(entry)]
        if members[0] in told:
            found.append(Group(told))
    found.sort(key=lambda group: (-group.lines, group.members[0].id))
    return _without_nested([group for group in found if group.lines >= _WORTH_SAVING])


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
