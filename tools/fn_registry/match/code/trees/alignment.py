"""Pairs the statements of two pieces that differ, and the tokens in each pair. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.proof import Proof, Swap
from fn_registry.match.code.trees.terms import LITERALS, LOCAL, MEMBER, OUTSIDE, TOKENS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fn_registry.match.code.trees.terms import Statement, Term

    Pairs = list[tuple[int, int]]

_MAX_CELLS = 12_000  # of one table; beyond that only a band along its diagonal is filled
_LEAST_LIKENESS = 0.3
_OPERATOR = r"[-+*/%<>=!&|^~?]+|and|or|(?:not )?in|is(?: not)?|-[a-z]{1,2}"
_SWAPPABLE = (*LITERALS, OUTSIDE, MEMBER)


class Overlay:
    """How our statements lie on theirs."""

    def __init__(self, proof: Proof, ours: list[Statement], theirs: list[Statement]) -> None:
        self.proof, self.ours, self.theirs = proof, ours, theirs
        self.partner: dict[Statement, Statement] = {}
        self.reworded: set[Statement] = set()  # ours, which differ in more than a variant may
        self.unaligned: set[Term] = set()  # leaves of either side, other than the proof's swaps
        self.operators: set[tuple[str | None, str | None]] = set()
        self.is_proved = False

    def of_a_proof(self) -> Overlay:
        self.partner = dict(zip(self.ours, self.theirs, strict=False))
        self.is_proved = True
        return self

    def align(self, has_headers: bool) -> Overlay:
        skipped = int(has_headers)
        ours, theirs = self.ours[skipped:], self.theirs[skipped:]
        pairs = _best_pairs(len(ours), len(theirs), lambda a, b: _likeness(ours[a], theirs[b]))
        self.partner = {self.ours[0]: self.theirs[0]} if has_headers else {}
        self.partner.update((ours[a], theirs[b]) for a, b in pairs)
        for our, their in self.partner.items():
            self._align_leaves(our, their)
        paired = {*self.partner, *self.partner.values()}
        for statement in (*ours, *theirs):
            self.unaligned.update(() if statement in paired else statement.leaves)
        return self

    def _align_leaves(self, ours: Statement, theirs: Statement) -> None:
        our, their = ours.words, theirs.words
        pairs = _common(our, their)
        count, last_a, last_b = len(self.unaligned), -1, -1
        for a, b in (*pairs, (len(our), len(their))):
            if a > last_a + 1 or b > last_b + 1:
                self._between(ours.leaves[last_a + 1 : a], theirs.leaves[last_b + 1 : b])
            if a < len(our):
                self._pair(ours.leaves[a], theirs.leaves[b])
            last_a, last_b = a, b
        if len(self.unaligned) > count or ours.shape != theirs.shape:
            self.reworded.add(ours)
            # The same operands in another order, or negated, mean as much as another operator.
            if not self.operators and _operands(ours) == _operands(theirs):
                self.operators.add((None, None))

    def _between(self, ours: list[Term], theirs: list[Term]) -> None:
        if len(ours) == len(theirs):
            for our, their in zip(ours, theirs, strict=True):
                self._pair(our, their)
        else:
            self.unaligned.update(ours, theirs)

    def _pair(self, ours: Term, theirs: Term) -> None:
        if self.proof.are_equal(ours, theirs):
            return
        are_words = ours.kind in _SWAPPABLE and theirs.kind in _SWAPPABLE
        are_spelt_alike = ours.text == theirs.text and LOCAL not in (ours.kind, theirs.kind)
        if are_words or are_spelt_alike or (ours.is_type and theirs.is_type):
            self.proof.swaps.append(Swap(ours, theirs, ours.start))
            return
        self.unaligned.update((ours, theirs))
        if _is_operator(ours) and _is_operator(theirs):
            self.operators.add((ours.text, theirs.text))


def _is_operator(leaf: Term) -> bool:
    return leaf.kind in TOKENS and re.fullmatch(_OPERATOR, leaf.text or "") is not None


def _operands(statement: Statement) -> list[str]:
    worded = zip(statement.words, statement.leaves, strict=True)
    return sorted(word or "" for word, leaf in worded if word != "not" and not _is_operator(leaf))


def _common(ours: list[str | None], theirs: list[str | None]) -> Pairs:
    """The longest run of words, with gaps, that both have. Equal ends need no table."""
    most, head, tail = min(len(ours), len(theirs)), 0, 0
    while head < most and ours[head] == theirs[head]:
        head += 1
    while head + tail < most and ours[-1 - tail] == theirs[-1 - tail]:
        tail += 1
    our, their = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    middle = _best_pairs(len(our), len(their), lambda a, b: our[a] == their[b])
    return [
        *((at, at) for at in range(head)),
        *((head + a, head + b) for a, b in middle),
        *((len(ours) - back, len(theirs) - back) for back in range(tail, 0, -1)),
    ]


def _likeness(ours: Statement, theirs: Statement) -> float:
    """What the two share, the more the less else they have; 0 if that is too little."""
    shared = len(ours.bag & theirs.bag)
    share = 2 * shared / (len(ours.bag) + len(theirs.bag))
    return shared * share if share >= _LEAST_LIKENESS else 0.0


def _best_pairs(ours: int, theirs: int, worth: Callable[[int, int], float]) -> Pairs:
    """The pairs of indexes, in order on both sides, that are worth most together."""
    reach = max(_MAX_CELLS // (2 * max(ours, 1)), 2)
    # For each index of theirs: the best total that ends at or before it, and its last pair.
    totals = [0.0] * (theirs + 1)
    chains: list[_Chain | None] = [None] * (theirs + 1)
    filled = 0
    for a in range(ours):
        middle = a * theirs // ours
        first, last = max(middle - reach, 0), min(middle + reach, theirs)
        for b in range(filled + 1, last + 1):
            totals[b], chains[b] = totals[filled], chains[filled]
        filled = max(filled, last)
        total, chain = totals[first], chains[first]
        for b in range(first, last):
            gained, earlier = total + worth(a, b), chain
            is_gain = gained > total
            total, chain = totals[b + 1], chains[b + 1]
            if is_gain and gained > total and gained > totals[b]:
                totals[b + 1], chains[b + 1] = gained, _Chain(a, b, earlier)
            elif totals[b] > total:
                totals[b + 1], chains[b + 1] = totals[b], chains[b]
    return _Chain.pairs(chains[filled])


class _Chain:
    __slots__ = ("earlier", "pair")

    def __init__(self, ours: int, theirs: int, earlier: _Chain | None) -> None:
        self.pair, self.earlier = (ours, theirs), earlier

    @staticmethod
    def pairs(chain: _Chain | None) -> Pairs:
        found = []
        while chain:
            found.append(chain.pair)
            chain = chain.earlier
        return found[::-1]
