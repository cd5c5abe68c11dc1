"""Tells the first half of a move from a copy, in one write. Hook path.

Code is moved by writing it in its new place first. If the original stays, the review at the end of
the turn sees that.
"""

from __future__ import annotations

from fn_registry.terms import code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.engine import Review
    from fn_registry.match.code.finding import Finding
    from fn_registry.store.reader import Entry, Index

_MOVED_TOGETHER = 3
_TAKEN_OUT = 0.7  # more of the new function than this is in the old, and less of the old in the new


def being_moved(index: Index, review: Review, findings: list[Finding]) -> list[Finding]:
    origins = _files_being_split(index, review, findings)
    return [
        each
        for each in findings
        if _is_being_shared(each) or any(entry.path in origins for entry in each.existing)
    ]


def _is_being_shared(finding: Finding) -> bool:
    """A public function, made of a private one of that name or of some lines of a longer one."""
    if finding.is_block or not finding.pair.added.is_public:
        return False
    if (original := _namesake(finding)) and original.visibility != "public":
        return True
    evidence = finding.pair.evidence
    return not original and evidence["shape explained"] > _TAKEN_OUT > evidence["shape covered"]


def _files_being_split(index: Index, review: Review, findings: list[Finding]) -> set[str]:
    """Those that have most of the written functions, under the same names."""
    originals = list(filter(None, map(_namesake, findings)))
    if not originals:
        return set()
    file = review.files[findings[0].path]
    written = {_bare(each.name) for each in file.functions if file.is_new(each)}
    origins = set()
    for path in {entry.path for entry in originals}:
        there = written & {_bare(entry.symbol) for entry in index.by_path([path], unlisted=True)}
        if len(there) >= max(_MOVED_TOGETHER, len(written) / 2):
            origins.add(path)
    return origins


def _namesake(finding: Finding) -> Entry | None:
    same = (each for each in finding.existing if _bare(each.symbol) == _bare(finding.symbol))
    return None if finding.is_block else next(same, None)


def _bare(symbol: str) -> str:
    return code_words.main_term(symbol.rpartition(".")[2])
