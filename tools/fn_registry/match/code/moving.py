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


def being_moved(index: Index, review: Review, findings: list[Finding]) -> list[Finding]:
    """Those where a file is being split, or a private function is being made a shared one."""
    originals = {each: found for each in findings if (found := _namesake(each))}
    if not originals:
        return []
    file = review.files[findings[0].path]
    written = {_bare(each.name) for each in file.functions if file.is_new(each)}
    origins = set()
    for path in {entry.path for entry in originals.values()}:
        there = written & {_bare(entry.symbol) for entry in index.by_path([path], unlisted=True)}
        if len(there) >= max(_MOVED_TOGETHER, len(written) / 2):
            origins.add(path)
    shared = [
        each
        for each, original in originals.items()
        if each.pair.added.is_public and original.visibility != "public"
    ]
    return [f for f in findings if f in shared or any(e.path in origins for e in f.existing)]


def _namesake(finding: Finding) -> Entry | None:
    same = (each for each in finding.existing if _bare(each.symbol) == _bare(finding.symbol))
    return None if finding.is_block else next(same, None)


def _bare(symbol: str) -> str:
    return code_words.main_term(symbol.rpartition(".")[2])
