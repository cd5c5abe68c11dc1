"""A query's words, what may stand for each, and the definitions that have the most of them."""

from __future__ import annotations

from heapq import nlargest
from itertools import pairwise
from math import log

from fn_registry.match.words import abbreviations, phrases
from fn_registry.store import words as table
from fn_registry.terms import stems, synonyms, tokeniser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.words.phrases import Wording
    from fn_registry.store.reader import Index

# What a word counts for when it is spelt otherwise (`config`, `configuration`), and a synonym.
VARIANT = 0.8
SYNONYM = 0.6

MAX_CHARS = 2000
_MAX_WORDS = 24
_MAX_ROWS = 1500  # read for one word, so that a large repository costs no more to search
# A method named `update` leaves its subject to its class. But a folder gives a word to very many.
_IN_PLACE = 0.7
_UNSEEN = 1000  # added to the number of definitions: among ten, a word in one is still rare
_MIN_PREFIX = 4
_MIN_PART = 3  # of a word that code may write as two
_MAX_COMPOUND = 16
_INITIALS = 3  # words; the initials of two are mostly there by chance

# Words that carry a sentence more often than they name a job.
_LIGHT = frozenset(
    stems.in_order(
        """
        get make turn take put give tell see look work out up down off over one two all each every
        only already still yet not no don doesn isn like use need want thing way much many other
        another own same new has gone goes go back sure may might must after before between without
        inside outside instead unless once again more less than too very here now both either
        """
    )
)
_LIGHT_WEIGHT = 0.3
_TESTING = frozenset(stems.in_order("test mock fake stub fixture assert"))
_ASKS_YES_OR_NO = ("is", "are", "was", "does", "do", "did", "has", "have", "can", "should")


class Word:
    def __init__(self, stem: str, compounds: list[str], wordings: set[Wording]) -> None:
        self.stem = stem
        self.prefix = stem if len(stem) >= _MIN_PREFIX else ""
        self.compounds = set(compounds)  # with a neighbour: `work tree` is `worktree`
        self.variants = {stem[:end] for end in range(_MIN_PREFIX, len(stem))} | self.compounds
        self.variants |= abbreviations.of(stem)
        self.wordings = wordings  # of its phrase, or of itself in two parts
        self.synonyms = synonyms.of(stem)
        self.weight = 0.0
        self.is_known = True  # whether any definition has it, in any spelling
        self._others = self.variants | self.synonyms

    def found_in(self, field: set[str], spaced: str) -> float:
        """From 0 to 1. `spaced` is the field's stems, each after a space."""
        if self.stem in field:
            return 1.0
        if self.prefix and f" {self.prefix}" in spaced:
            return VARIANT
        if self.wordings and any(map(field.issuperset, self.wordings)):
            return VARIANT
        if self._others.isdisjoint(field):
            return 0.0
        return SYNONYM if self.variants.isdisjoint(field) else VARIANT


class Question:
    def __init__(self, index: Index, text: str, corrected: dict[str, str] | None = None) -> None:
        """`corrected` has the words of `text` that were typed otherwise, by how they were."""
        self.text, self.corrected = text[:MAX_CHARS], corrected or {}
        self.stems = stems.in_order(self.text)
        self.pairs = set(pairwise(self.stems))
        self.asks_yes_or_no = _asks_yes_or_no(self.text)
        self.is_about_tests = not _TESTING.isdisjoint(self.stems)
        compounds, wordings = _compounds(self.text), _wordings(self.text)
        distinct = list(dict.fromkeys(self.stems))[:_MAX_WORDS]
        self.words = [
            Word(stem, compounds.get(stem, []), wordings.get(stem, set())) for stem in distinct
        ]
        self.size: int = index.meta("definitions")
        self._index, self._last_row = index, table.last_row(index)
        self._scores: dict[int, float] = {}
        common = [condition for word in self.words if (condition := self._look_up(word))]
        if common:  # too common to list alone, they may be rare together
            together = table.all_of(common)
            for condition in (together, table.in_heading(together)):
                self._credit(table.rows(index, condition, _MAX_ROWS), len(common))
        self.weight = sum(word.weight for word in self.words)

    def best_rows(self, limit: int) -> list[int]:
        return nlargest(limit, self._scores, key=self._scores.__getitem__)

    def _look_up(self, word: Word) -> str:
        """Weighs a word and credits its rows. Returns its condition if they are too many."""
        exact = table.any_of([word.stem])
        spelt = table.any_of([word.stem, *word.variants], filter(None, [word.prefix]))
        literal, loose = (table.rows(self._index, way, _MAX_ROWS) for way in (exact, spelt))
        # A correction is a guess, so it raises the confidence less than the right word would.
        word.is_known = bool(loose) and word.stem not in map(stems.of_word, self.corrected.values())
        count = (self._count(literal) * self._count(loose)) ** 0.5 or self._count(loose)
        word.weight = log((self.size + _UNSEEN) / (count + 2))
        word.weight *= _LIGHT_WEIGHT if word.stem in _LIGHT else 1.0
        # A row earns the word's weight, and as much again if its name or summary has it.
        if len(literal) < _MAX_ROWS:
            self._credit(loose, word.weight * VARIANT)
            self._credit(literal, word.weight * (1 - VARIANT))
        in_heading = table.rows(self._index, table.in_heading(spelt), _MAX_ROWS)
        if len(in_heading) < _MAX_ROWS:
            self._credit(in_heading, word.weight)
        reworded = [table.all_of(table.any_of([stem]) for stem in way) for way in word.wordings]
        credited = set(in_heading)
        in_place = table.rows(self._index, table.in_place(spelt), _MAX_ROWS)
        if len(in_place) < _MAX_ROWS:
            self._credit(list(set(in_place) - credited), word.weight * _IN_PLACE)
        for ways in (reworded, [table.any_of([stem]) for stem in word.synonyms]):
            if ways:
                others = table.rows(self._index, table.in_heading(table.either(ways)), _MAX_ROWS)
                if len(others) < _MAX_ROWS:
                    self._credit(list(set(others) - credited), word.weight * VARIANT)
                    credited.update(others)
        return exact if len(literal) == _MAX_ROWS else ""

    def _count(self, rows: list[int]) -> float:
        """Of a list that was cut short, an estimate from how far it got."""
        if len(rows) < _MAX_ROWS:
            return len(rows)
        return min(len(rows) * self._last_row / rows[-1], self.size)

    def _credit(self, rows: list[int], amount: float) -> None:
        scores = self._scores
        for row in rows:
            scores[row] = scores.get(row, 0.0) + amount


def _asks_yes_or_no(text: str) -> bool:
    opening = text.lower().split()[:3] or [""]
    return opening[0] in _ASKS_YES_OR_NO or "whether" in opening or "if" in opening


def _compounds(text: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for pair in pairwise(text.lower().replace("-", " ").split()[: 2 * _MAX_WORDS]):
        if (joined := "".join(pair)).isalpha() and all(map(stems.of_word, pair)):
            for word in pair:
                found.setdefault(stems.of_word(word), []).append(stems.of_word(joined))
    words = tokeniser.split(text)[: 2 * _MAX_WORDS]
    for run in zip(*(words[start:] for start in range(_INITIALS)), strict=False):
        if all(map(stems.of_word, run)) and (short := stems.of_word("".join(w[0] for w in run))):
            for word in run:
                found.setdefault(stems.of_word(word), []).append(short)
    return found


def _wordings(text: str) -> dict[str, set[Wording]]:
    """Those of its phrases, and each word cut in two: `filename` is `file name`."""
    found = phrases.wordings(text)
    for word in tokeniser.split(text)[: 2 * _MAX_WORDS]:
        cuts = range(_MIN_PART, len(word) - _MIN_PART + 1) if len(word) <= _MAX_COMPOUND else ()
        for cut in cuts:
            if all(parts := (stems.of_word(word[:cut]), stems.of_word(word[cut:]))):
                found.setdefault(stems.of_word(word), set()).add(frozenset(parts))
    return found
