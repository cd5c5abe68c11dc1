"""The tokens of code with its local names blanked, which renaming leaves as they are. Hook path."""

import re
from zlib import crc32

from fn_registry.terms.code_words import main_term

LOCAL = "_"

Triple = tuple[str, str, str]

_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|\.?\w+\(?|[-+*/%<>=!&|^?]+|[\[(]""")
_KEYWORDS = frozenset(
    """
    if else elif for while in of not and or is return yield try except catch finally raise throw
    with break continue lambda await defer go range select switch case default new match loop
    nil null true false typeof instanceof as
    """.split()  # noqa: SIM905
)
_WITHOUT_MEANING = frozenset(("const", "let", "var", "val", "mut", "final"))
_MAX_REMEMBERED = 200_000
_SKETCHED_CHARS = 700  # longer code has enough calls to be found by its words
_SKETCH_RUN = 6
_SKETCH_SIZE = 8


class _Blanked(dict[str, str]):
    def __missing__(self, token: str) -> str:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        self[token] = blanked = _blanked(token)
        return blanked


def _blanked(token: str) -> str:
    first, name = token[0], token.strip(".(")
    if token in _WITHOUT_MEANING:
        return ""
    if name in _KEYWORDS and first != ".":
        return name
    if first in "\"'":
        return f'"{token[1:-1]}'
    if first.isdigit() or not (first.isalpha() or first in "._"):
        return token
    is_local = name == token and not name.lstrip("_")[:1].isupper()
    return LOCAL if is_local else main_term(name) or name


_blank = _Blanked().__getitem__


def tokens(text: str) -> list[str]:
    """Calls, members, types, constants, literals, keywords and operators stay."""
    # What is a field in a method is a parameter in a function.
    text = text.replace("self.", "").replace("this.", "")
    return list(filter(None, map(_blank, _TOKEN.findall(text))))


def all_triples(text: str) -> list[Triple]:
    found = tokens(text)
    return list(zip(found, found[1:], found[2:], strict=False))


def triples(text: str) -> set[Triple]:
    return set(all_triples(text))


def sketch(text: str) -> set[str]:
    """A sample of its runs of tokens, by which short code is found when every name differs.

    The sample is the lowest checksums, so two texts that share most runs choose much the same.
    """
    found = tokens(text) if len(text) <= _SKETCHED_CHARS else []
    runs = (" ".join(found[at : at + _SKETCH_RUN]) for at in range(len(found) - _SKETCH_RUN + 1))
    sums = {crc32(run.encode(errors="replace")) for run in runs}
    return {f"#{checksum:x}" for checksum in sorted(sums)[:_SKETCH_SIZE]}
