"""The terms under which code is indexed: its names, and the words in them. Hook path."""

from __future__ import annotations

import re
from itertools import chain

_NOT_IN_NAMES = b"!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
_TO_SPACES = bytes.maketrans(_NOT_IN_NAMES, b" " * len(_NOT_IN_NAMES))
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[^\x00-\x7f]+")
_MAX_NAME = 80  # longer runs are hashes and encoded data
_MAX_REMEMBERED = 200_000


class _TermsOfName(dict[bytes, tuple[str, ...]]):
    def __missing__(self, name: bytes) -> tuple[str, ...]:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        parts = _WORD.findall(name.decode()) if len(name) <= _MAX_NAME else []
        terms = [_stem(part.lower()) for part in parts if len(part) > 1]
        if len(parts) > 1:
            terms.append("_".join(parts).lower())  # last: see `main_term`
        self[name] = found = tuple(terms)
        return found


_terms_of_name = _TermsOfName().__getitem__


def _pieces(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_TO_SPACES).split()


def terms(text: str) -> set[str]:
    """`readPidFile` gives read, pid, fil and read_pid_file."""
    return set(chain.from_iterable(map(_terms_of_name, _pieces(text))))


def words(text: str) -> set[str]:
    return {term for term in terms(text) if "_" not in term}


def names(text: str) -> list[str]:
    """The `main_term` of each name in turn."""
    return [found[-1] for found in map(_terms_of_name, _pieces(text)) if found]


def main_term(name: str) -> str:
    """The term for a name as a whole, the same in snake case and camel case; "" for none."""
    found = _terms_of_name(name.encode(errors="replace"))
    return found[-1] if found else ""


def _stem(word: str) -> str:
    """Cruder than `words.stem`, and several times quicker."""
    if len(word) <= 3:
        return word
    if word[-1] == "s" and word[-2] != "s":
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    if len(word) > 5:
        word = word.removesuffix("ing").removesuffix("ed")
    return word.removesuffix("e") if len(word) > 3 else word
