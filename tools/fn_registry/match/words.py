"""Splits text and identifiers into comparable words. Hook path."""

from __future__ import annotations

import re

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_STOPWORDS = frozenset(
    {"registry", "function", "app", "file", "get", "set", "the", "and", "for", "with", "from"}
)


def words(text: str) -> list[str]:
    return [w for w in map(str.lower, _WORD.findall(text)) if len(w) > 2 and w not in _STOPWORDS]
