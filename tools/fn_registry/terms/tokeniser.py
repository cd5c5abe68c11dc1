"""Cuts text into names, names into words, and words down to their stems. Hook path.

`words`, `stems` and `code_words` each choose what to keep of that. The index holds their terms, so
a change here needs a new `VERSION` in `store.search` and `store.code`, and then `make fit`.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PUNCTUATION = b"!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
_MAX_RUN = 63  # without an underscore; from a SHA-256 in hex up, it is encoded data
_MAX_REMEMBERED = 200_000

_IRREGULAR_FORMS = """
    aliases=alias built=build children=child chosen=choose found=find hidden=hide ids=id
    indices=index kept=keep made=make people=person ran=run sent=send shown=show taken=take
    used=use using=use written=write wrote=write
"""
_IRREGULAR = dict(pair.split("=") for pair in _IRREGULAR_FORMS.split())
# The ending of a noun, and that of the verb that it is made from.
_NOUN_ENDINGS = (("ization", "ize"), ("isation", "ize"), ("ification", "ify"), ("ator", "ate"))
_MIN_DERIVED_NOUN = 8
# Each with the shortest stem that it may leave.
_SUFFIXES = (("ing", 3), ("ed", 3), ("er", 4), ("ion", 4), ("ify", 4), ("ly", 4))
_ANY_ENDING = tuple(ending for ending, _ in _NOUN_ENDINGS + _SUFFIXES)


class Vocabulary(dict[bytes, tuple[str, ...]]):
    """The terms of each name met so far. Names recur, so a text mostly costs only look-ups."""

    def __init__(self, terms_of: Callable[[str], tuple[str, ...]], whole_names: bool = False):
        """Without `whole_names`, an underscore ends a name too."""
        self._terms_of = terms_of
        marks = _PUNCTUATION if whole_names else _PUNCTUATION + b"_"
        self._to_spaces = bytes.maketrans(marks, b" " * len(marks))

    def __missing__(self, name: bytes) -> tuple[str, ...]:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        is_data = len(name) > _MAX_RUN and max(map(len, name.split(b"_"))) > _MAX_RUN
        self[name] = terms = () if is_data else self._terms_of(name.decode())
        return terms

    def names(self, text: str) -> list[bytes]:
        return text.encode(errors="replace").translate(self._to_spaces).split()

    def in_order(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, self.names(text))))

    def distinct(self, text: str) -> set[str]:
        return set(chain.from_iterable(map(self.__getitem__, self.names(text))))


def split(text: str) -> list[str]:
    """Its words and numbers, in lower case and without accents."""
    if not text.isascii():
        runs = unaccented(text)  # another script has no case to split by
        return [word for run in runs for word in (split(run) if run.isascii() else [run.lower()])]
    if text.isalpha() and (text.islower() or text.istitle() or text.isupper()):
        return [text.lower()]
    return " ".join(_word_pattern().findall(text)).lower().split()


def split_with_digits(text: str) -> list[str]:
    """Like `split`, but digits stay in their word, as in `sha256` and `win32`."""
    plain = text if text.isascii() else " ".join(unaccented(text))
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", plain)
    return re.findall(r"[^\W_]+", spaced.lower())


@cache
def _word_pattern() -> re.Pattern[str]:
    """Compiled late, as most commands have no name that needs `re`. `IDs` is one word."""
    return re.compile(r"[A-Z]?[a-z]+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[0-9]+")


def unaccented(text: str) -> list[str]:
    """Its runs of letters and digits."""
    import unicodedata

    marked = unicodedata.normalize("NFKD", text)
    letters = (c if c.isalnum() else " " for c in marked if not unicodedata.combining(c))
    return "".join(letters).split()


@lru_cache(maxsize=_MAX_REMEMBERED)
def stem(word: str) -> str:
    """Enough for `resize`, `resized` and `resizing` to meet; the result need not be a word."""
    word = _IRREGULAR.get(word, word)
    if len(word) <= 3:
        return word
    if word.endswith(("ies", "ied")):
        word = f"{word[:-3]}y"
    elif word[-1] == "s" and word[-2] not in "sui":
        word = word[:-1]
    if word.endswith(_ANY_ENDING):
        word = _without_suffix(_as_verb(word))
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _without_suffix(word: str) -> str:
    for suffix, shortest in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= shortest:
            return word.removesuffix(suffix)
    return word


def _as_verb(word: str) -> str:
    for ending, of_verb in _NOUN_ENDINGS if len(word) >= _MIN_DERIVED_NOUN else ():
        if word.endswith(ending):
            return word.removesuffix(ending) + of_verb
    return word


@lru_cache(maxsize=_MAX_REMEMBERED)
def light_stem(word: str) -> str:
    """Takes off only inflections. In code, a `reader` is no `read`, and `fill` is no `file`."""
    if len(word) <= 3:
        return word
    if word[-1] == "s" and word[-2] != "s":
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    if len(word) > 5:
        word = word.removesuffix("ing").removesuffix("ed")
    return word.removesuffix("e") if len(word) > 3 else word
