"""Which functions of the index repeat each other, whatever change brought them."""

from collections.abc import Container
from functools import cache, partial
from typing import NamedTuple

from fn_registry.core.repo import Repo
from fn_registry.match import veto
from fn_registry.match.code import evidence, gate, vetoes
from fn_registry.match.code.changes import Added
from fn_registry.match.code.corpus import Corpus
from fn_registry.match.code.policy import Policy
from fn_registry.match.code.relation import Relation
from fn_registry.match.code.sources import InGit, Sources
from fn_registry.match.code.worth import Weighed
from fn_registry.store import code
from fn_registry.store.reader import Index
from fn_registry.terms import code_shape


class Link(NamedTuple):
    worth: float
    relation: Relation
    is_worth_listing: bool  # or else a proved copy, which counts where its kind is listed anyway


class Standing:
    def __init__(self, index: Index, in_git: InGit | None = None) -> None:
        self._index = index
        self._corpus = cache(partial(Corpus, index))  # by scope
        self.sources = Sources(Repo(index.root), (), in_git)
        self._twins, self._policy = _twins(index), Policy(index)

    def links(self, path: str, but: Container[int] = ()) -> dict[tuple[int, int], Link]:
        """For one file's functions, by their row and the other's, the pairs worth listing.

        The rows in `but` are not looked up.
        """
        links = {}
        # By the other's file, so that it is parsed once.
        for ours, pair in sorted(self._alike(path, but), key=lambda found: found[1].stored.path):
            weighed = self._weighed(ours, pair)
            link = Link(weighed.chance, weighed.relation, gate.is_to_tell(weighed, stands=True))
            if link.is_worth_listing or link.relation.name == "same":
                links[ours.rowid, pair.stored.rowid] = link
        return links

    def relation(self, row: int, other_row: int) -> Relation:
        (ours,), (theirs,) = (code.by_rowid(self._index, [one]) for one in (row, other_row))
        return self._weighed(ours, evidence.unmeasured(Added.of(ours), theirs)).relation

    def _alike(self, path: str, but: Container[int]) -> list[tuple[code.Stored, evidence.Pair]]:
        found = []
        wanted = (one for one in code.in_file(self._index, path) if one.rowid not in but)
        for stored in (one for one in wanted if self._counts(one, path)):
            corpus, added = self._corpus(stored.scope), Added.of(stored)
            twins = self._twins.get(stored.rowid, ())
            others = {
                o.rowid: o for o in (*corpus.nearest(added), *code.by_rowid(self._index, twins))
            }
            apart = [o for o in others.values() if added.is_apart_from(o) and self._counts(o, path)]
            rarity = corpus.rarity_for(added, corpus.rarity)
            for pair in evidence.pairs(added, apart, rarity, blocks=False):
                pair.chance = gate.chance(pair)
                is_alike = pair.stored.rowid in twins or gate.is_to_weigh(pair)
                if is_alike and not veto.first(vetoes.VETOES, pair):
                    found.append((stored, pair))
        return found

    def _counts(self, stored: code.Stored, beside: str) -> bool:
        is_left_out = self._policy.is_off(stored.path) or self._policy.keeps_apart(
            stored.path, beside
        )
        return _may_count(stored) and not is_left_out

    def _weighed(self, ours: code.Stored, pair: evidence.Pair) -> Weighed:
        sources = self.sources
        return Weighed(pair, sources.piece(ours), sources.piece(pair.stored), sources)


def _twins(index: Index) -> dict[int, set[int]]:
    """For each row, the first and the last before it with just its tokens, but for local names.

    Among many near copies, the few nearest would leave exact ones in separate sets.
    """
    twins = {}
    for rows in code.by_sketch(index):
        by_shape: dict[tuple[str, ...], list[int]] = {}
        for stored in filter(_may_count, code.by_rowid(index, rows)):
            if earlier := by_shape.setdefault(tuple(code_shape.tokens(stored.body)), []):
                twins[stored.rowid] = {earlier[0], earlier[-1]}
            earlier.append(stored.rowid)
    return twins


def _may_count(stored: code.Stored) -> bool:
    return not (stored.is_distinct or stored.deprecated)
