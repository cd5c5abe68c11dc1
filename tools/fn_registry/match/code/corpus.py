"""The definitions of one scope: how rare each term is, and which come near new code. Hook path."""

from __future__ import annotations

from math import log

from fn_registry.store import code
from fn_registry.store.code import EVERY, SIZE_BITS, SIZE_MASK
from fn_registry.terms.common_code_words import SHARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.code import Stored
    from fn_registry.store.reader import Index

# Imagined definitions with the words of ordinary code, so that in a small repository `return` is
# not rare.
_PRIOR_SIZE = 200
_POSTINGS_READ = 1200  # for one search, from its rarest terms, whatever the repository's size
_NEAREST = 7  # by each of two orders
_MAX_REMEMBERED = 5000


class Rarity(dict[str, float]):
    """From near 0 for a term that most definitions have, to 1 for a term of at most one."""

    def __init__(self, size: int) -> None:
        self.counts: dict[str, int] = {}
        self._size = size + _PRIOR_SIZE
        self._rarest = log(self._size / 2)

    def __missing__(self, term: str) -> float:
        count = max(self.counts.get(term, 0), 1) + 1 + _PRIOR_SIZE * SHARES.get(term, 0.0)
        rarity: float = max(log(self._size / count) / self._rarest, 0.0) ** 1.5
        if term in self.counts:
            self[term] = rarity
        return rarity

    def of(self, terms: Iterable[str]) -> float:
        return sum(map(self.__getitem__, terms))


class Corpus:
    def __init__(self, index: Index, scope: str) -> None:
        self._index, self._scope = index, scope
        self.size = code.counts(index, scope, [EVERY]).get(EVERY, 0)
        self.rarity = Rarity(self.size)
        self._stored: dict[int, Stored] = {}

    def nearest(self, terms: set[str], blocks: bool = True) -> list[Stored]:
        """Those most like the terms and, with `blocks`, those that the terms cover best."""
        self._count(terms)
        scores: dict[int, float] = {}
        so_far = scores.get
        for term, postings in code.postings(self._index, self._scope, self._rarest(terms)).items():
            weight = self.rarity[term] ** 1.3
            for posting in postings:
                scores[posting] = so_far(posting, 0.0) + weight
        if not scores:
            return []
        floor = max(scores.values()) / 12
        likely = [(p, score, p & SIZE_MASK) for p, score in scores.items() if score > floor]
        own_size = code.posting(0, len(terms))
        orders = [sorted([(-score / max(size, own_size), p) for p, score, size in likely])]
        if blocks:
            orders.append(sorted([(-score / (size * size + 30), p) for p, score, size in likely]))
        rows = dict.fromkeys(p >> SIZE_BITS for order in orders for _, p in order[:_NEAREST])
        return self._load(list(rows))

    def _rarest(self, terms: set[str]) -> list[str]:
        counts, left = self.rarity.counts, _POSTINGS_READ
        chosen: list[str] = []
        for count, term in sorted([(counts[term], term) for term in terms if counts[term]]):
            if (left := left - count) < 0 and chosen:
                break
            chosen.append(term)
        return chosen

    def _load(self, rows: list[int]) -> list[Stored]:
        if len(self._stored) > _MAX_REMEMBERED:
            self._stored.clear()
        loaded = code.by_rowid(self._index, [row for row in rows if row not in self._stored])
        self._stored.update((each.rowid, each) for each in loaded)
        self._count(set().union(*(each.terms | each.header | each.about for each in loaded)))
        return [self._stored[row] for row in rows]

    def _count(self, terms: set[str]) -> None:
        counts = self.rarity.counts
        if unknown := terms.difference(counts):
            counts.update(dict.fromkeys(unknown, 0))
            counts.update(code.counts(self._index, self._scope, unknown))
