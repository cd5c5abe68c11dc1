"""Which functions of the index repeat each other, whatever change brought them."""

from functools import cache, partial

from fn_registry.match import veto
from fn_registry.match.code import evidence, gate, vetoes
from fn_registry.match.code.changes import Added
from fn_registry.match.code.corpus import Corpus
from fn_registry.store import code
from fn_registry.store.reader import Index


class Standing:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._corpus = cache(partial(Corpus, index))  # by scope

    def links(self, path: str) -> dict[tuple[int, int], float]:
        """For one file's functions, the chance of each pair of rows that is sure enough."""
        links = {}
        for stored in filter(_may_count, code.in_file(self._index, path)):
            corpus, added = self._corpus(stored.scope), Added.of(stored)
            others = [near for near in corpus.nearest(added) if _may_count(near)]
            apart = list(filter(added.is_apart_from, others))
            rarity = corpus.rarity_for(added, corpus.rarity)
            for pair in evidence.pairs(added, apart, rarity, blocks=False):
                pair.chance = gate.chance(pair)
                if gate.is_enough_to_stand(pair) and not veto.first(vetoes.VETOES, pair):
                    links[stored.rowid, pair.stored.rowid] = pair.chance
        return links


def _may_count(stored: code.Stored) -> bool:
    return not (stored.is_distinct or stored.deprecated)
