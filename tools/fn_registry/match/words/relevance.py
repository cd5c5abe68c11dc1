"""Which of the functions that fit a prompt are worth naming to the agent. Hook path.

A card was written to be found, and the gate is enough for it. But a prompt about a project shares
words with much of the project's code, so a function without a card has to stand out from all of it.
"""

from __future__ import annotations

import re
from functools import cached_property
from itertools import filterfalse
from math import log

from fn_registry import languages
from fn_registry.match import model
from fn_registry.match.commands import gate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.commands.ranking import Pair
    from fn_registry.match.result import Hit, Result
    from fn_registry.store.reader import Entry, Index

# Every number here is set by hand: no labelled prompts are kept that it could be fitted on.
_WEIGHTS = {
    "lead": 0.45,  # no other function comes close
    "name covered": 0.6,
    "purpose shared": 0.3,  # little, as the gate has weighed it already
    "own terms": 1.25,  # the prompt has words that only this function has
}
_SEARCH_WEIGHT = 3.3  # of the chance that a search of every definition gives it
# The sum that is needed grows with the number of definitions, as agreement by chance does.
_FEW, _NEEDED_AMONG_FEW = 150, 2.0
_MANY, _NEEDED_AMONG_MANY = 500, 3.7
# Among many, the prompt must also have this share of its name, or ask for its job in rare words.
_NAME_SAID = 0.3
_PURPOSE_SAID = 1.1
_READ_CHARS = 20_000


def narrow(index: Index, prompt: str, result: Result, pairs: list[Pair], keep_all: bool) -> None:
    """Shuts an open gate, or drops the runners-up that are not worth their place."""
    best, *others = result.hits
    judge = _Judge(index, prompt, pairs)
    found = [hit.entry for hit in result.hits if not hit.entry.card]
    named = next((entry for entry in found if _is_named(entry, prompt[:_READ_CHARS])), None)
    if named and not best.entry.card:
        result.confident, result.reason = False, f"the prompt names {named.id} already"
    elif not judge.stands_out(best):
        result.confident = False
        result.reason = f"{best.entry.id} has no card, and does not stand out from the other code"
    elif not keep_all:
        result.hits = [best, *filter(judge.stands_out, others)]


class _Judge:
    def __init__(self, index: Index, prompt: str, pairs: list[Pair]) -> None:
        self._index, self._prompt, self._pairs = index, prompt, pairs
        crowding = log(max(index.meta("definitions") / _FEW, 1)) / log(_MANY / _FEW)
        rise = _NEEDED_AMONG_MANY - _NEEDED_AMONG_FEW
        self._needed = _NEEDED_AMONG_FEW + rise * min(crowding, 1)
        self._is_crowded = crowding >= 1

    def stands_out(self, hit: Hit) -> bool:
        if hit.entry.card:
            return True
        pair = next(pair for pair in self._pairs if pair.function.rowid == hit.entry.rowid)
        asks_for_a_job = not any(pair.comparer.passage.cues[:2])  # see `intent.cues`
        says_purpose = asks_for_a_job and pair.evidence["purpose shared"] >= _PURPOSE_SAID
        if self._is_crowded and pair.evidence["name covered"] < _NAME_SAID and not says_purpose:
            return False
        lacking = self._needed - model.score(gate.inputs(pair, self._pairs), _WEIGHTS)
        if not 0 < lacking < _SEARCH_WEIGHT:  # the search, which is the slow part, cannot matter
            return lacking <= 0
        return _SEARCH_WEIGHT * self._chances.get(hit.entry.rowid, 0.0) >= lacking

    @cached_property
    def _chances(self) -> dict[int, float]:
        from fn_registry.match.words import search

        words = self._prompt[:_READ_CHARS].split()
        return search.chances(self._index, " ".join(filterfalse(_is_place, words)))


def _is_place(word: str) -> bool:
    """A source file, a link or a branch: its words say where to work, not what the job is."""
    word = word.strip(".,?!()`'\"")
    is_branch = word.count("/") == 1 and "-" in word and "." not in word
    return is_branch or "://" in word or bool(languages.of_path(word.partition(":")[0]))


def _is_named(entry: Entry, prompt: str) -> bool:
    """By its command, its file or its symbol. The agent then needs no pointer to it."""
    if entry.kind == "task":
        program, name = entry.usage.partition(" ")[0], re.escape(entry.symbol or entry.name)
        return bool(re.search(rf"\b{re.escape(program)} (\S+ )?{name}(?![\w:-])", prompt))
    whole, mark = (entry.path, "/") if entry.kind == "script" else (entry.symbol, ".")
    name = whole.rpartition(mark)[2]
    is_plain_word = name.isalpha() and name[1:].islower()
    return not is_plain_word and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", prompt))
