"""How far a definition agrees with a question."""

from __future__ import annotations

from itertools import chain, pairwise
from math import log, sqrt
from operator import mul

from fn_registry.match.words import associations, traits
from fn_registry.match.words.question import SYNONYM, VARIANT
from fn_registry.terms import stems, tokeniser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.match.words.question import Question
    from fn_registry.store.reader import Entry

# A card's notes quote commands and name other tools, which says little of its own job.
_IN_PASSING = 0.3
# Each line is another thing to do with one object.
_ACTIONS = {
    verb: line
    for line in (
        "get fetch load read find list lookup retrieve query select extract parse resolve detect",
        "set update save write store persist put change",
        "create add insert new make build generate register",
        "delete remove clear drop purge destroy strip reset",
        "validate check verify ensure assert require",
        "format render convert serialize encode",
    )
    for verb in stems.in_order(line)
}
_AS_MUCH = 0.75  # of another's share of the question


class Measurer:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._shares = [word.weight / question.weight for word in question.words]
        self._asked: dict[str, float] = {}  # what each stem counts for, seen from a definition
        for word in question.words:
            self._asked |= dict.fromkeys(word.synonyms.union(*word.wordings), SYNONYM)
        for word in question.words:
            self._asked |= dict.fromkeys(word.variants, VARIANT)
        self._asked |= dict.fromkeys(question.stems, 1.0)
        self._prefixes = tuple(word.prefix for word in question.words if word.prefix)
        looked_up = [associations.SURPRISES, *(word.stem for word in question.words)]
        self._surprises, *self._associated = associations.of(looked_up)
        self._spelt = set(tokeniser.split(question.text))
        self._any_associated = set().union(*self._associated)

    def measure(self, entry: Entry, fields: list[str]) -> dict[str, float]:
        """`fields` are the definition's stems, as in `store.words.FIELDS`."""
        question, share, yes_or_no = self._question, self._share, self._question.asks_yes_or_no
        split = [field.split() for field in fields]
        name, summary, notes, signature, place, body = (  # how far each has each word
            [word.found_in(field, spaced) for word in question.words]
            for field, spaced in zip(map(set, split), map(" ".__add__, fields), strict=True)
        )
        if entry.card:
            notes = [found * _IN_PASSING for found in notes]
        heading = list(map(max, name, summary))
        anywhere = list(map(max, heading, notes, signature, place, body))
        name_stems, summary_stems, _, signature_stems, place_stems, body_stems = split
        owner_stems = stems.in_order(entry.owner or entry.path.rpartition("/")[2].partition(".")[0])
        unasked = [stem for stem in name_stems if not self._is_met(stem)]
        missing = [part * (1 - found) for part, found in zip(self._shares, anywhere, strict=True)]
        near_name = self._strongest(name_stems, name)
        near_any = self._strongest(chain(*split), anywhere)
        return {
            "in the name": share(name),
            "in the summary": share(summary),
            "in the body": share(body),
            "in the name or place": share(list(map(max, name, place))),
            "in the heading": share(heading),
            "anywhere": share(anywhere),
            "words found": sum(anywhere),
            "very words found": anywhere.count(1.0),
            "words outside the body": sum(map(max, heading, signature, place)) / len(heading),
            "associated in the name": share(near_name),
            "associated anywhere": sum(near_any) / len(near_any),
            "weight found": sqrt(share(anywhere) * question.weight),
            "heaviest word missing": max(missing),
            "name asked for": (len(name_stems) - len(unasked)) / (len(name_stems) + 0.5),
            "name spelt as asked": self._spelt_as_asked(entry),
            "name associated": sum(map(self._association, name_stems)) / (len(name_stems) + 0.5),
            "name not asked for": sum(map(self._surprise, unasked)),
            "the same verb": self._same_verb(name_stems[0], name[0]) if name_stems else 0.0,
            "another verb": float(_does_otherwise(question.stems, name_stems)),
            "the very name": float(name_stems == question.stems),
            "owner asked for": self._asked_of(owner_stems) / (len(owner_stems) + 0.5),
            "summary asked for": self._asked_of(summary_stems) / (len(summary_stems) + 2),
            "signature asked for": self._asked_of(signature_stems) / (len(signature_stems) + 2),
            "body asked for": self._asked_of(body_stems) / (len(body_stems) + 5),
            "phrases in the name": sqrt(len(question.pairs & {*pairwise(name_stems)})),
            "phrases in the summary": sqrt(len(question.pairs & {*pairwise(summary_stems)})),
            "yes or no, as asked": float(yes_or_no and traits.is_predicate(entry)),
            "yes or no, not asked": float(not yes_or_no and traits.is_named_as_predicate(entry)),
            "test helper": float(entry.is_test_helper and not question.is_about_tests),
            "a callable one fits": 0.0,  # see `prefer_callable`
            "namesakes": 0.0,  # see `count_namesakes`
            **traits.of(entry, summary_stems, place_stems, body_stems),
        }

    def _share(self, found: list[float]) -> float:
        total: float = sum(map(mul, self._shares, found))
        return total

    def _strongest(self, field: Iterable[str], found: list[float]) -> list[float]:
        """For each word, how far an associated one makes up for what was not `found` of it."""
        there = self._any_associated.intersection(field)
        return [
            max(map(others.__getitem__, others.keys() & there), default=0.0) * (1 - part)
            for others, part in zip(self._associated, found, strict=True)
        ]

    def _association(self, stem: str) -> float:
        strongest = max(others.get(stem, 0.0) for others in self._associated)
        return strongest * (1 - self._asked.get(stem, 0.0))

    def _spelt_as_asked(self, entry: Entry) -> float:
        """Unlike stems, a name's words tell `logger` from `logged`, and keep `from` and `by`."""
        words = tokeniser.split(entry.symbol.rpartition(".")[2] if entry.owner else entry.name)
        return sum(word in self._spelt for word in words) / (len(words) + 0.5)

    def _same_verb(self, first: str, found: float) -> float:
        """By a name's `first` stem. `found` is how far the name has the question's first word."""
        return max(found * (first in self._asked), self._associated[0].get(first, 0.0))

    def _is_met(self, stem: str) -> bool:
        return stem in self._asked or stem.startswith(self._prefixes)

    def _surprise(self, stem: str) -> float:
        return self._surprises.get(stem, associations.USUAL_SURPRISE)

    def _asked_of(self, field: list[str]) -> float:
        return sum(map(self._asked.__getitem__, self._asked.keys() & field))


def prefer_callable(measured: list[dict[str, float]]) -> None:
    """Marks each closure and test helper where a function that can be called says about as much.

    Where none does, it is still the answer, and worth moving out.
    """
    out_of_reach = [one for one in measured if one["nested"] or one["test helper"]]
    usable = [one for one in measured if not (one["nested"] or one["test helper"] or one["class"])]
    best = max((one["in the heading"] for one in usable), default=0.0)
    for one in out_of_reach:
        one["a callable one fits"] = float(best > 0 and best >= _AS_MUCH * one["in the heading"])


def count_namesakes(measured: list[dict[str, float]], names: list[str]) -> None:
    """A name that many have is mostly one that a framework asks for, such as `handle`."""
    for one, name in zip(measured, names, strict=True):
        one["namesakes"] = log(names.count(name))


def _does_otherwise(asked: list[str], name: list[str]) -> bool:
    """By their first words: `set_cookie` does not read a cookie."""
    actions = {_ACTIONS.get(words[0]) if words else None for words in (asked, name)}
    return len(actions - {None}) > 1
