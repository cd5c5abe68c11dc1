"""Finds the functions that a query's passages come closest to. Hook path."""

from __future__ import annotations

from fn_registry.match import model
from fn_registry.match.commands.evidence import Comparer, Rarity
from fn_registry.store import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from fn_registry.store.reader import Index
    from fn_registry.terms.passage import Passage

# Candidates come from a passage's rarest terms, so that a large registry costs no more to search.
_ROWS_SEARCHED = 400
_MAX_TERMS = 24
_CANDIDATES = 16
_MAX_CANDIDATES = 50
_MIN_SHARE = 0.25  # of these limits, for each passage of a long query


class Pair:
    """A passage of the query, a function, and the evidence that they do one job."""

    __slots__ = ("comparer", "evidence", "function", "score")

    def __init__(
        self, comparer: Comparer, function: search.Candidate, weights: Mapping[str, float]
    ) -> None:
        self.comparer = comparer
        self.function = function
        self.evidence = comparer.measure(function)
        self.score = model.score(self.evidence, weights)


def ranked(
    index: Index, passages: list[Passage], weights: Mapping[str, float], wanted: int = 0
) -> list[Pair]:
    """Best first. A function may come once for each passage."""
    rarity = Rarity(index, set().union(*(passage.terms for passage in passages)))
    share = max(1 / max(len(passages), 1), _MIN_SHARE)
    limit = min(max(int(_CANDIDATES * share), wanted), _MAX_CANDIDATES)
    rows = [
        search.best_rows(index, terms, limit) if terms else []
        for terms in (_rarest(passage, rarity, _ROWS_SEARCHED * share) for passage in passages)
    ]
    functions = search.candidates(index, set().union(*rows))
    pairs = []
    for passage, found in zip(passages, rows, strict=True):
        comparer = Comparer(passage, rarity)
        pairs += [Pair(comparer, functions[row], weights) for row in found]
    return sorted(pairs, key=lambda pair: (-round(pair.score, 9), pair.function.rowid))


def _rarest(passage: Passage, rarity: Rarity, rows: float) -> list[str]:
    known = sorted(
        (-rarity.overall[term], rarity.functions[term], term)
        for term in passage.terms & rarity.functions.keys()
    )
    chosen: list[str] = []
    for _, functions, term in known:
        if len(chosen) < _MAX_TERMS and (functions <= rows or not chosen):
            chosen.append(term)
            rows -= functions
    return chosen
