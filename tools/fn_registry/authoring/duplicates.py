"""Finds the function that a new one would repeat, among all definitions, private ones too."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from fn_registry.authoring import nearest
from fn_registry.match.commands.matcher import match
from fn_registry.match.result import Options
from fn_registry.store.reader import Entry, Index
from fn_registry.terms import stems, synonyms, tokeniser
from fn_registry.terms.words import implied_by, words

_LOOKED_AT = 10
_CLOSE = 0.7  # the share of their words that two headings have in common
# How much of what the new function says a definition must have, in its name or anywhere.
_IN_NAME = 0.35
_ANYWHERE = 0.8


class _Heading:
    """A function's name and description."""

    def __init__(self, name: str, description: str) -> None:
        self.name = set(stems.in_order(name))
        self.name_meanings, self.meanings = _meanings(name), _meanings(f"{name} {description}")
        self._said = stems.distinct(f"{name} {description}")
        parts = tokeniser.split(f"{name} {description}")
        self._said |= {stems.of_word("".join(pair)) for pair in pairwise(parts)}  # `min-max`

    @classmethod
    def of(cls, entry: Entry) -> "_Heading":
        is_member = entry.owner and not entry.card
        return cls(entry.symbol.rpartition(".")[2] if is_member else entry.name, entry.description)

    def says_name_of(self, other: "_Heading") -> bool:
        return all(self.name & synonyms.of(stem) for stem in other.name - self._said)

    def is_sibling_of(self, other: "_Heading") -> bool:
        """As `get_limit` and `set_limit`: alike by design, and told apart by a word of each."""
        is_told_apart = not self.says_name_of(other) and not other.says_name_of(self)
        return is_told_apart and not self.name.isdisjoint(other.name)

    def repeats(self, other: "_Heading") -> bool:
        same_name = self.name_meanings == other.name_meanings and len(self.name_meanings) > 1
        shared, both = self.meanings & other.meanings, self.meanings | other.meanings
        return same_name or len(shared) >= _CLOSE * max(len(both), 1)


def likely_duplicate(
    index: Index, name: str, lang: str, description: str, tags: Sequence[str]
) -> Entry | None:
    """One with the same name, or nearly the same description, or that a search answers with."""
    new, text = _Heading(name, description), " ".join([name, description, *tags])
    for found in (_as_prompt, _in_words):
        for entry, is_answer in found(index, text, new, lang):
            old = _Heading.of(entry)
            if (is_answer or new.repeats(old)) and not new.is_sibling_of(old):
                return entry
    return None


def _as_prompt(index: Index, text: str, new: _Heading, lang: str) -> Iterator[tuple[Entry, bool]]:
    """Listed functions, by the matcher that knows which programs and libraries do one job."""
    result = match(index, text, "prompt", options=Options(top=_LOOKED_AT, min_score=0))
    for hit in result.hits:
        if nearest.could_serve(hit.entry, lang):
            known = _Heading.of(hit.entry).meanings
            says_most = len(new.meanings & known) > len(new.meanings - known)
            # Without a card, this would mostly name a neighbour that works on the same things.
            is_answer = result.confident and hit is result.hits[0] and bool(hit.entry.card)
            yield hit.entry, is_answer and says_most


def _in_words(index: Index, text: str, new: _Heading, lang: str) -> Iterator[tuple[Entry, bool]]:
    """Every definition. One without a description has only its name to agree by."""
    for place, each in enumerate(nearest.ranked(index, text, lang)[:_LOOKED_AT]):
        old, has = _Heading.of(each.entry), each.measures
        explains = has["in the name"] >= _IN_NAME or has["anywhere"] >= _ANYWHERE
        yield each.entry, place == 0 and explains and len(old.name) > 1 and new.says_name_of(old)


def _meanings(text: str) -> set[str]:
    return {implied_by(word) or word for word in words(text)}
