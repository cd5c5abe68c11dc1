"""The stems that a search in words goes by.

Unlike `words`, it keeps their order, and short or common words such as `get`, `file` and `404`,
which tell one definition from the next. What a word means is left to the query: see `synonyms`.
The index holds them, so a change here needs a new `store.reader.FORMAT`.
"""

from __future__ import annotations

import re
import string
from functools import lru_cache
from itertools import chain

from fn_registry.terms import spanish
from fn_registry.terms.words import stem

_TO_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
PARTS = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")  # `IDs` is one
_MAX_PIECE = 60  # longer runs are hashes and encoded data

# Grammar, in English and Spanish, and the keywords that nearly every body has.
_EMPTY = frozenset(
    """
    the and for with from an as at be been being by do does did if in is it its me my of on or so to
    us we are was were but can could had have how into onto our that than them then there their
    these they this those what when where which while who whose why will would should you your
    about also any some such whether given via etc just please something someone itself
    def func fn return self const var let pub nil err else
    al con de del el ella en es esa ese eso esta este esto ha hay la las le les lo los mas mi muy
    ni nos para pero por que se si sin sobre son su sus te tu un una unas uno unos ya como cual
    """.split()  # noqa: SIM905
)
_IRREGULAR = {
    "built": "build",
    "found": "find",
    "written": "write",
    "wrote": "write",
    "sent": "send",
    "made": "make",
    "ran": "run",
    "kept": "keep",
    "shown": "show",
    "hidden": "hide",
    "chosen": "choose",
    "taken": "take",
    "children": "child",
    "indices": "index",
    "ids": "id",
    "used": "use",
    "uses": "use",
    "using": "use",
    "aliases": "alias",
    "people": "person",
}
_ENDINGS = (("ization", "ize"), ("isation", "ize"), ("ification", "ify"), ("ator", "ate"))


def in_order(text: str) -> list[str]:
    return list(chain.from_iterable(map(_of_piece, _pieces(text))))


def distinct(text: str) -> set[str]:
    return set(chain.from_iterable(map(_of_piece, set(_pieces(text)))))


def _pieces(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_TO_SPACES).split()


@lru_cache(maxsize=100_000)
def _of_piece(piece: bytes) -> tuple[str, ...]:
    if len(piece) > _MAX_PIECE:
        return ()
    text = piece.decode()
    if piece.isalpha() and (piece.islower() or piece.istitle()):
        return (root,) if (root := of_word(text.lower())) else ()
    return tuple(filter(None, map(of_word, map(str.lower, _parts(text)))))


def _parts(text: str) -> list[str]:
    if text.isascii():
        return PARTS.findall(text)
    from fn_registry.terms.words import unaccented

    return [
        part for word in unaccented(text) for part in (_parts(word) if word.isascii() else [word])
    ]


@lru_cache(maxsize=100_000)
def of_word(word: str) -> str:
    """For a word in lower case. Empty if it says nothing."""
    if len(word) < 2 or word in _EMPTY:
        return ""
    word = _IRREGULAR.get(word) or spanish.in_english(word) or word
    for ending, shorter in _ENDINGS if len(word) > 7 else ():
        if (singular := word.removesuffix("s")).endswith(ending):
            return stem(singular.removesuffix(ending) + shorter)
    return stem(word)
