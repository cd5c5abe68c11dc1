"""Measures how far a passage and a function agree. Hook path.

More of any measure is always better. Sums are damped, since terms come in correlated bunches, and
each share has a little added below the line, so that one term of one does not look complete.
"""

from __future__ import annotations

from math import log, log1p, sqrt

from fn_registry.languages.shared.reach import family
from fn_registry.shell import programs
from fn_registry.store import search
from fn_registry.terms import thesaurus
from fn_registry.terms.passage import (
    CALL,
    FLAG,
    NUMBER,
    PATH,
    POLLING,
    PROGRAM,
    PROSE,
    RAREST_SHARE,
)
from fn_registry.terms.tokeniser import stem
from fn_registry.terms.words import implied_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.reader import Index
    from fn_registry.terms.passage import Passage

# Each measure and its kind.
MEASURES = {
    "field boosts": "metadata",
    "name covered": "metadata",
    "name missing": "metadata",
    "tags shared": "metadata",
    "tags covered": "metadata",
    "description covered": "metadata",
    "purpose shared": "metadata",  # name, tags and description, less what only names a tool
    "verb shared": "metadata",
    "promise shared": "body words",  # what the function is said to do, and its body has
    "promise covered": "body words",
    "words shared": "body words",
    "meanings shared": "body words",  # a word and its synonym count once
    "meanings counted": "body words",  # one word in common is a topic, not a job
    "words covered": "body words",
    "query explained": "query explained",
    "query unexplained": "query explained",
    "calls shared": "actions",  # calls and subcommands
    "calls covered": "actions",
    "details shared": "actions",  # flags, paths and numbers
    "actions covered": "actions",
    "actions missing": "actions",
    "own terms": "own terms",  # that no other function has
    "sequence shared": "sequence",
    "sequence covered": "sequence",
    "like size": "sequence",
    "other language": "language",
}

_VERBS = frozenset(map(stem, thesaurus.VERBS.split()))
_ENOUGH_MEANINGS = 4
_CALLS = CALL + PROGRAM
_DETAILS = FLAG + PATH + NUMBER

# Added to the registry's size: in a small one, a term in two functions may still be rare.
_UNSEEN_FUNCTIONS = 60
# A term that neither everyday work nor the registry has is mostly a name of the moment.
_UNKNOWN = 0.7
_DISTINCTIVE = 0.75  # about one everyday command in 300


class Rarity:
    """What each of a query's terms weighs, from 0 to 1."""

    def __init__(self, index: Index, terms: set[str]) -> None:
        self.registry_size = search.size(index)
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


class Comparer:
    """Compares one passage with any function."""

    def __init__(self, passage: Passage, rarity: Rarity) -> None:
        self.passage = passage
        self.rarity = rarity
        self._words_total = rarity.of(passage.words)
        self._job_total = rarity.of(passage.words - passage.tools)
        self._family = family(passage.lang)

    def measure(self, function: search.Candidate) -> dict[str, float]:
        passage, weight, everyday = self.passage, self.rarity.of, self.rarity.everyday_of
        among = passage.words.intersection
        name, tags, body = among(function.name), among(function.tags), among(function.words)
        signature, description = among(function.signature), among(function.description)
        purpose = name | tags | description
        words = purpose.union(signature, body, among(function.notes))
        meanings = words.difference(map(implied_by, words))
        actions = passage.actions.intersection(function.actions)
        sequence = len(passage.sequence.intersection(function.sequence))
        name_weight, actions_weight, words_weight = everyday(name), everyday(actions), weight(words)
        boosts = (  # each word counts once, in its best field
            3 * weight(name)
            + 2 * weight(tags - name)
            + 1.5 * weight(signature - name - tags)
            + weight(description - name - tags - signature)
        )
        return {
            "field boosts": sqrt(boosts),
            "name covered": name_weight / (function.name_total + 0.3),
            "name missing": -sqrt(max(function.name_total - name_weight, 0)),
            "tags shared": sqrt(weight(tags)),
            "tags covered": len(tags) / (len(function.tags) + 1),
            "description covered": everyday(tags | description) / (function.about_total + 1),
            "purpose shared": sqrt(weight(purpose - passage.tools)),
            "verb shared": float(not _VERBS.isdisjoint(purpose)),
            "promise shared": sqrt(weight((purpose & body) - passage.tools)),
            "promise covered": everyday(description & body) / (function.promised_total + 0.5),
            "words shared": sqrt(words_weight),
            "meanings shared": sqrt(weight(meanings)),
            "meanings counted": min(len(meanings), _ENOUGH_MEANINGS),
            "words covered": everyday(body) / (function.words_total + 1),
            "query explained": weight(words - passage.tools) / (self._job_total + 1),
            "query unexplained": -log1p(max(self._words_total - words_weight, 0)),
            "calls shared": sqrt(
                weight([a for a in actions if a[0] == CALL or (a[0] == PROGRAM and ":" in a)])
            ),
            "calls covered": _count_calls(actions) / (_count_calls(function.actions) + 1),
            "details shared": sqrt(weight([a for a in actions if a[0] in _DETAILS])),
            "actions covered": actions_weight / (function.actions_total + 1),
            "actions missing": -log1p(max(function.actions_total - actions_weight, 0)),
            "own terms": sqrt(len(self.rarity.own & (words | actions))),
            "sequence shared": sqrt(sequence),
            "sequence covered": sequence / (len(function.sequence) + 2),
            "like size": -abs(log1p(len(passage.words)) - log1p(len(function.words))),
            "other language": -float(self._family not in (PROSE, family(function.lang))),
        }

    def has_own_step(self, function: search.Candidate) -> bool:
        """Whether a command is one that only this function runs, and is what it is said to be for.

        One try is not the job of a function that tries until it succeeds.
        """
        only_tries = POLLING in function.actions and POLLING not in self.rarity.overall
        if only_tries or self.passage.words.isdisjoint(function.name):
            return False
        return any(self._is_own(step, function) for step in self.passage.steps)

    def _is_own(self, step: set[str], function: search.Candidate) -> bool:
        """Its program with the same unusual path, or an unusual program used in the same way."""
        shared = step.intersection(function.actions)
        run = {action for action in shared if action[0] == PROGRAM and ":" not in action}
        added = [action[0] for action in step - shared if action[0] in PROGRAM + FLAG]
        is_single_purpose = any(action[1:] in programs.SINGLE_PURPOSE for action in run)
        if not run or not (is_single_purpose or added in ([], [FLAG])):
            return False
        own = [action[0] for action in shared & self.rarity.own]
        is_used_alike = len(own) >= 3 or not step.isdisjoint(function.name)
        return own.count(PATH) >= 2 or (is_used_alike and not run.isdisjoint(self.rarity.own))


def _count_calls(actions: Iterable[str]) -> int:
    return len([action for action in actions if action[0] in _CALLS])
