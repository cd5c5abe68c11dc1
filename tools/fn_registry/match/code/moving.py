"""Tells the first half of a move from a copy, in a new file. Hook path.

Code is moved by writing it in its new place first. If the original stays, the review at the end of
the turn sees that.
"""

from __future__ import annotations

from fn_registry.terms import code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.changes import ChangedFile
    from fn_registry.match.code.engine import Review
    from fn_registry.match.code.finding import Finding
    from fn_registry.store.reader import Entry, Index

_MOVED_TOGETHER = 3
_TAKEN_OUT = 0.7  # more of the new function than this is in the old, and less of the old in the new


def being_moved(index: Index, review: Review, findings: list[Finding]) -> list[Finding]:
    file = review.files[findings[0].path] if findings else None
    if not file or file.change.old or not file.change.whole:
        return []
    origins = _files_being_split(index, file, findings)
    return [
        each
        for each in findings
        if _is_being_shared(each) or any(entry.path in origins for entry in each.existing)
    ]


def _is_being_shared(finding: Finding) -> bool:
    """A public function, made of a private one of that name or of some lines of a longer one."""
    if finding.is_block or not finding.pair:
        return False
    if not finding.pair.added.is_public or finding.pair.added.kind != "function":
        return False
    if (original := _namesake(finding)) and original.visibility != "public":
        return True
    evidence = finding.pair.evidence
    is_a_part = evidence["shape explained"] > _TAKEN_OUT > evidence["shape covered"]
    return is_a_part and not original


def _files_being_split(index: Index, file: ChangedFile, findings: list[Finding]) -> set[str]:
    """Those that have most of the written functions, under the same names."""
    written = {_bare(each.name) for each in file.functions}
    origins = set()
    for path in {entry.path for entry in filter(None, map(_namesake, findings))}:
        there = written & {_bare(entry.symbol) for entry in index.by_path([path], unlisted=True)}
        if len(there) >= max(_MOVED_TOGETHER, len(written) / 2):
            origins.add(path)
    return origins


def _namesake(finding: Finding) -> Entry | None:
    same = (each for each in finding.existing if _bare(each.symbol) == _bare(finding.symbol))
    return None if finding.is_block else next(same, None)


def _bare(symbol: str) -> str:
    return code_words.main_term(symbol.rpartition(".")[2])
