"""The definitions of one scope: how rare each term is, and which come near new code. Hook path."""

from __future__ import annotations

from collections import ChainMap, Counter
from math import log

from fn_registry.store import code
from fn_registry.store.code import EVERY, SIZE_BITS, SIZE_MASK
from fn_registry.terms.common_code_words import SHARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence

    from fn_registry.match.code.changes import Added
    from fn_registry.store.code import Stored
    from fn_registry.store.reader import Index

# Imagined definitions with the words of ordinary code, so that in a small repository `return` is
# not rare.
_PRIOR_SIZE = 200
_POSTINGS_READ = 1400  # for one search, from its rarest terms, whatever the repository's size
_RANKED = 80
_NEAREST = 7
_NEAREST_IN_SHAPE = 3
_SHAPE_SHARED = 1.0  # more than one run, however rare
_MAX_REMEMBERED = 5000
_TELLING_TERMS = 8
_MANY_COPIES = 20  # fewer hardly change how rare their words are


class Rarity(dict[str, float]):
    """From near 0 for a term that most definitions have, to 1 for a term of at most one."""

    def __init__(self, size: int) -> None:
        self.counts: MutableMapping[str, int] = {}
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

    def without(self, rows: int, uses: Mapping[str, int]) -> Rarity:
        """As it would be with that many definitions fewer, and their uses of each term."""
        fewer = Rarity(self._size - _PRIOR_SIZE - rows)
        left = {term: self.counts[term] - count for term, count in uses.items()}
        fewer.counts = ChainMap(left, self.counts)
        return fewer


class Corpus:
    def __init__(self, index: Index, scope: str) -> None:
        self._index, self._scope = index, scope
        self.size = code.counts(index, scope, [EVERY]).get(EVERY, 0)
        self.rarity = Rarity(self.size)
        self._stored: dict[int, Stored] = {}
        self._copies: dict[tuple[str, ...], list[int]] = {}

    def nearest(self, added: Added, parts: Sequence[set[str]] = ()) -> list[Stored]:
        """Those most like it in words and in shape, and those that each part covers best."""
        terms = added.terms | added.header
        self._count(terms)
        scores, own_size = self._scores(terms, _POSTINGS_READ), code.posting(0, len(terms))
        rows = _best(scores, lambda size: max(size, own_size), _NEAREST)
        for part in parts:
            found = scores if len(parts) == 1 else self._scores(part, _POSTINGS_READ // 2)
            rows += _best(found, lambda size: size * size + 30, _NEAREST if len(parts) == 1 else 4)
        if added.sketch:
            self._count(added.sketch)
            alike = self._scores(added.sketch, _POSTINGS_READ // 4)
            enough = {posting: score for posting, score in alike.items() if score > _SHAPE_SHARED}
            rows += _best(enough, lambda size: 1, _NEAREST_IN_SHAPE)
        rows += self._many_copies(added)[:_NEAREST_IN_SHAPE]
        return self._load(list(dict.fromkeys(rows)))

    def most_alike(self, stored: Stored, count: int) -> list[Stored]:
        """By words alone, and as many as are asked for."""
        terms = stored.terms | stored.header
        self._count(terms)
        scores = self._scores(terms, _POSTINGS_READ)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:count]
        return self._load([posting >> SIZE_BITS for posting in best])

    def rarity_before(self, written: list[Stored]) -> Rarity:
        """As it was before these were indexed, which is how the hook on their write saw it."""
        uses = Counter(term for new in written for term in new.terms | new.header | new.about)
        self._count(set(uses))
        return self.rarity.without(len(written), uses) if written else self.rarity

    def rarity_for(self, added: Added, rarity: Rarity) -> Rarity:
        """Copies count as one definition, or enough of them would make their own words common."""
        if not (copies := len(self._many_copies(added))):
            return rarity
        theirs = (term for term in added.terms | added.header if self.rarity.counts[term] >= copies)
        return rarity.without(copies - 1, dict.fromkeys(theirs, copies - 1))

    def _many_copies(self, added: Added) -> list[int]:
        """The rows that have all its most telling terms, if too many do for any to be rare."""
        counts, terms = self.rarity.counts, added.sketch or added.terms
        self._count(terms)
        if len(terms) < _TELLING_TERMS or min(map(counts.__getitem__, terms)) < _MANY_COPIES:
            return []
        telling = tuple(sorted(terms, key=lambda term: (counts[term], term))[:_TELLING_TERMS])
        if telling not in self._copies:
            first, *rest = code.postings(self._index, self._scope, telling).values()
            rows = sorted(posting >> SIZE_BITS for posting in set(first).intersection(*rest))
            self._copies[telling] = rows if len(rows) >= _MANY_COPIES else []
        return self._copies[telling]

    def _scores(self, terms: set[str], budget: int) -> dict[int, float]:
        """For each posting, the weight of the rarest terms that it has."""
        counts = self.rarity.counts
        chosen: list[str] = []
        for count, term in sorted([(counts[term], term) for term in terms if counts[term]]):
            if (budget := budget - count) < 0 and chosen:
                break
            chosen.append(term)
        scores: dict[int, float] = {}
        so_far = scores.get
        for term, postings in code.postings(self._index, self._scope, chosen).items():
            weight = self.rarity[term] ** 1.3
            for posting in postings:
                scores[posting] = so_far(posting, 0.0) + weight
        return scores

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


def _best(scores: dict[int, float], divisor: Callable[[int], int], count: int) -> list[int]:
    """The rows with the most score for their size."""
    likely = sorted(scores, key=scores.__getitem__, reverse=True)[:_RANKED]
    likely.sort(key=lambda posting: -scores[posting] / divisor(posting & SIZE_MASK))
    return [posting >> SIZE_BITS for posting in likely[:count]]
