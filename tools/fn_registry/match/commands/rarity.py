"""What each of a query's terms weighs, from 0 to 1. Hook path."""

from __future__ import annotations

from math import log

from fn_registry.store import search
from fn_registry.terms.passage import RAREST_SHARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.reader import Index

# Added to the registry's size: in a small one, a term in two functions may still be rare.
_UNSEEN_FUNCTIONS = 60
# A term that neither everyday work nor the registry has is mostly a name of the moment.
_UNKNOWN = 0.7
_DISTINCTIVE = 0.75  # about one everyday command in 300


class Rarity:
    def __init__(self, index: Index, terms: set[str]) -> None:
        self.registry_size: int = index.meta("size")
        size, scale = self.registry_size + _UNSEEN_FUNCTIONS, log(RAREST_SHARE)
        self.everyday: dict[str, float] = {}  # this and `functions`: the terms that a function has
        self.functions: dict[str, int] = {}
        self.overall = dict.fromkeys(terms, _UNKNOWN)  # in everyday work and in the registry
        self.own: set[str] = set()  # in one function only, and not in everyday work
        for term, rarity, functions in search.term_counts(index, terms):
            share = RAREST_SHARE**rarity + max(functions - 1, 0) / size
            self.overall[term] = max(log(share) / scale, 0.0)
            if functions:
                self.everyday[term], self.functions[term] = rarity, functions
            if functions == 1 and rarity > _DISTINCTIVE:
                self.own.add(term)

    def of(self, terms: Iterable[str]) -> float:
        return sum(map(self.overall.__getitem__, terms))

    def everyday_of(self, terms: Iterable[str]) -> float:
        """On the scale of a function's totals, which the rest of the registry must not change."""
        return sum(map(self.everyday.__getitem__, terms))

    def local_of(self, terms: Iterable[str]) -> float:
        """How much more common these are here than elsewhere: the project's own vocabulary."""
        known = self.everyday.keys() & terms
        return sum(max(self.everyday[term] - self.overall[term], 0) for term in known)
