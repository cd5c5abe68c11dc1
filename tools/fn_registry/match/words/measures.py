"""How far a definition agrees with a question."""

from __future__ import annotations

from itertools import chain, pairwise
from math import log1p, sqrt
from operator import mul

from fn_registry.match.words import associations
from fn_registry.match.words.question import SYNONYM, VARIANT
from fn_registry.terms import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.match.words.question import Question
    from fn_registry.store.reader import Entry

# A card's notes quote commands and name other tools, which says little of its own job.
_IN_PASSING = 0.3
_IN_CODE = ("function", "method", "class")
_PREDICATES = ("is", "has", "should", "can", "needs", "are", "was", "contains", "matches")
_TINY = 4  # lines
_LONG = 45  # lines; beyond them a function mostly does several jobs
_HELPERS_PLACES = frozenset(stems.in_order("util helper lib common shared support tools"))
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
        self._associated = associations.of([word.stem for word in question.words])
        self._any_associated = set().union(*self._associated)

    def measure(self, entry: Entry, fields: list[str]) -> dict[str, float]:
        """`fields` are the definition's stems, as in `store.words.FIELDS`."""
        question, share = self._question, self._share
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
        is_found_code = entry.kind in ("function", "method") and not entry.card
        name_asked, summary_asked = self._asked_of(name_stems), self._asked_of(summary_stems)
        missing = [part * (1 - found) for part, found in zip(self._shares, anywhere, strict=True)]
        near_name = self._strongest(name_stems, name)
        near_any = self._strongest(chain(*split), anywhere)
        return {
            "in the name": share(name),
            "in the summary": share(summary),
            "in the place": share(place),
            "in the body": share(body),
            "in the name or place": share(list(map(max, name, place))),
            "in the heading": share(heading),
            "anywhere": share(anywhere),
            "words found": sum(anywhere),
            "words outside the body": sum(map(max, heading, signature, place)) / len(heading),
            "associated in the name": share(near_name),
            "associated anywhere": sum(near_any) / len(near_any),
            "weight found": sqrt(share(anywhere) * question.weight),
            "heaviest word missing": max(missing),
            "name asked for": self._met(name_stems) / (len(name_stems) + 0.5),
            "name associated": sum(map(self._association, name_stems)) / (len(name_stems) + 0.5),
            "name not asked for": len(name_stems) - name_asked,
            "the same verb": self._same_verb(name_stems[0], name[0]) if name_stems else 0.0,
            "another verb": float(_does_otherwise(question.stems, name_stems)),
            "the very name": float(name_stems == question.stems),
            "owner asked for": self._asked_of(owner_stems) / (len(owner_stems) + 0.5),
            "summary asked for": summary_asked / (len(summary_stems) + 2),
            "signature asked for": self._asked_of(signature_stems) / (len(signature_stems) + 2),
            "body asked for": self._asked_of(body_stems) / (len(body_stems) + 5),
            "phrases in the name": sqrt(len(question.pairs & {*pairwise(name_stems)})),
            "phrases in the summary": sqrt(len(question.pairs & {*pairwise(summary_stems)})),
            "yes or no, as asked": float(question.asks_yes_or_no and _is_predicate(entry)),
            # A long text has more words by chance.
            "long body": log1p(len(body_stems)),
            "long summary": log1p(len(summary_stems)),
            "one-liner": float(entry.end_line - entry.line < 2 and entry.kind in _IN_CODE),
            "tiny": float(entry.end_line - entry.line < _TINY and entry.kind in _IN_CODE),
            "long function": float(is_found_code and entry.end_line - entry.line >= _LONG),
            "among helpers": float(not _HELPERS_PLACES.isdisjoint(place_stems)),
            "overrides": float(entry.overrides),
            "of an interface": float(_serves_an_interface(entry)),
            "class": float(entry.kind == "class"),
            "method": float(entry.kind == "method"),
            "nested": float(entry.visibility == "local"),
            "test helper": float(entry.is_test_helper and not question.is_about_tests),
            "a callable one fits": 0.0,  # see `prefer_callable`
            "not public": float(entry.visibility != "public"),
            "of a library": float(bool(entry.library)),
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

    def _same_verb(self, first: str, found: float) -> float:
        """By a name's `first` stem. `found` is how far the name has the question's first word."""
        return max(found * (first in self._asked), self._associated[0].get(first, 0.0))

    def _met(self, field: list[str]) -> int:
        return sum(stem in self._asked or stem.startswith(self._prefixes) for stem in field)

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


def _does_otherwise(asked: list[str], name: list[str]) -> bool:
    """By their first words: `set_cookie` does not read a cookie."""
    actions = {_ACTIONS.get(words[0]) if words else None for words in (asked, name)}
    return len(actions - {None}) > 1


def _serves_an_interface(entry: Entry) -> bool:
    """A component, or an event's handler: it has the words of the helpers that it calls."""
    name = entry.symbol.rpartition(".")[2]
    is_component = name[:1].isupper() and entry.path.endswith((".tsx", ".jsx"))
    rests = (name[len(start) :] for start in ("on", "handle") if name.startswith(start))
    return is_component or any(rest[:1].isupper() or rest[:1] == "_" for rest in rests)


def _is_predicate(entry: Entry) -> bool:
    result = entry.signature.rpartition(")")[2] or entry.signature[-16:]
    name = entry.name.removeprefix(f"{entry.owner.lower()}_")
    is_named_so = name.partition("_")[0] in _PREDICATES or entry.symbol.endswith("?")
    return is_named_so or "bool" in result.lower() or " is " in result
