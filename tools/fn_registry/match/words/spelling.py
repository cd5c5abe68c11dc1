"""Mends a query's typing slips, by the words that the repository's definitions have."""

from __future__ import annotations

import re

from fn_registry.match.words import abbreviations, phrases
from fn_registry.store import words as table
from fn_registry.terms import stems, synonyms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.store.reader import Index

_MIN_LETTERS = 4
_MIN_FOR_ANY_SLIP = 6  # a shorter word with a letter more or changed is mostly another word
_MAX_LETTERS = 20
_MAX_TRIED = 4  # words; a text with more that are unknown is about something else
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ALIKE = ("aeiouy", "csz", "ck")


def corrections(index: Index, text: str) -> dict[str, str]:
    """For each word that nothing has, the most used one that is a single slip away."""
    words = dict.fromkeys(re.findall(r"[A-Z]?[a-z]+", text))
    lowered = (word.lower() for word in words if _MIN_LETTERS <= len(word) <= _MAX_LETTERS)
    unknown = [word for word in lowered if _is_unknown(index, word)]
    found = {}
    for word in unknown if len(unknown) <= _MAX_TRIED else ():
        meant = {stems.of_word(other): other for other in _slips(word) if _keeps_most(word, other)}
        counts = table.counts(index, meant)
        if counts:
            found[word] = meant[max(counts, key=counts.__getitem__)]
        elif known := next(filter(phrases.has, _slips(word)), ""):
            found[word] = known
    return found


def apply(text: str, corrected: dict[str, str]) -> str:
    return re.sub(r"[A-Z]?[a-z]+", lambda word: _spelt(word[0], corrected), text)


def _spelt(word: str, corrected: dict[str, str]) -> str:
    right = corrected.get(word.lower(), word)
    return right.title() if word.istitle() else right


def _is_unknown(index: Index, word: str) -> bool:
    stem = stems.of_word(word)
    if not stem or table.rows(index, table.any_of([], [stem]), 1):
        return False
    return not (synonyms.of(stem) or abbreviations.of(stem) or phrases.has(word))


def _keeps_most(word: str, other: str) -> bool:
    """Stemming a wrong guess can leave a short, common word: `charge`, `chare`, `char`."""
    lost = len(stems.of_word(word)) - len(stems.of_word(other))
    return sorted(word) == sorted(other) or lost <= (1 if len(word) > _MIN_FOR_ANY_SLIP else 0)


def _slips(word: str) -> Iterator[str]:
    """What may have been meant. People seldom miss the first letter."""
    for place in range(1, len(word) + 1):
        before, letter, after = word[:place], word[place : place + 1], word[place + 1 :]
        if after:
            yield before + after[0] + letter + after[1:]
        if len(word) > _MIN_LETTERS:
            yield from (before + lost + letter + after for lost in "".join(_KEY_ROWS))
        if letter and len(word) >= _MIN_FOR_ANY_SLIP:
            yield before + after
            yield from (before + other + after for other in _mistaken_for(letter))


def _mistaken_for(letter: str) -> str:
    """The keys beside it, and the letters that sound like it."""
    row = next(row for row in _KEY_ROWS if letter in row)
    place = row.index(letter)
    return row[max(place - 1, 0) : place + 2] + "".join(s for s in _ALIKE if letter in s)
