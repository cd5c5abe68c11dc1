"""Code as checksums of its runs of words. They hold no text, and outlast a formatter. Hook path."""

from collections import Counter
from zlib import crc32

WORDS = 4  # in a phrase

_ONLY_WORDS = bytes(c if c > 127 or chr(c).isalnum() or c == ord("_") else 32 for c in range(256))
_MARGIN_LINES = 6  # around an edit, for the phrases that reach into it


def words(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_ONLY_WORDS).split()


def of_words(found: list[bytes]) -> list[int]:
    """The phrase that starts at each word but the last few."""
    runs = zip(*(found[at:] for at in range(WORDS)), strict=False)
    return list(map(crc32, map(b" ".join, runs)))


def of(text: str) -> Counter[int]:
    return Counter(of_words(words(text)))


def gained(before: Counter[int], after: Counter[int]) -> dict[int, int]:
    """How often each phrase came. One that went has a negative count."""
    return {**(after - before), **{phrase: -count for phrase, count in (before - after).items()}}


def of_edit(old_text: str, new_text: str) -> dict[int, int]:
    """`gained`, without reading the lines at either end that stay."""
    old, new = old_text.split("\n"), new_text.split("\n")
    start, end, shortest = 0, 0, min(len(old), len(new))
    while start < shortest and old[start] == new[start]:
        start += 1
    while end < shortest - start and old[-1 - end] == new[-1 - end]:
        end += 1
    start, end = max(start - _MARGIN_LINES, 0), max(end - _MARGIN_LINES, 0)
    before, after = (of("\n".join(lines[start : len(lines) - end])) for lines in (old, new))
    return gained(before, after)
