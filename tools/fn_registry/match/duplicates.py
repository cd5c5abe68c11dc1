"""Finds the function that a new one would repeat."""

from collections.abc import Sequence

from fn_registry.index.reader import Entry, Index
from fn_registry.match.matcher import match
from fn_registry.match.words import words


def likely_duplicate(
    index: Index, name: str, lang: str, description: str, tags: Sequence[str]
) -> Entry | None:
    wanted = set(words(f"{name} {description}"))
    for hit in match(index, " ".join([name, description, *tags]), "prompt").hits:
        known = set(words(f"{hit.entry.name} {hit.entry.description}"))
        if hit.entry.name == name or 2 * len(wanted & known) > len(wanted | known):
            return hit.entry
    return None
