"""Finds the function that a new one would repeat."""

from collections.abc import Sequence

from fn_registry.languages.reach import family
from fn_registry.match.matcher import match
from fn_registry.store.reader import Entry, Index
from fn_registry.terms.words import implied_by, words

_LOOKED_AT = 10


def likely_duplicate(
    index: Index, name: str, lang: str, description: str, tags: Sequence[str]
) -> Entry | None:
    """One that means the same by its name, or that agrees closely in name and description.

    For the function that the description would find as a prompt, it is enough to say most of it.
    """
    text = " ".join([name, description, *tags])
    named, described = _meanings(name), _meanings(f"{name} {description}")
    result = match(index, text, "prompt", top=_LOOKED_AT, min_score=0)
    for hit in result.hits:
        entry = hit.entry
        # Code in another language cannot be reused, unless it can be run.
        runs = entry.usage.startswith("fn run ") or entry.kind in ("script", "task")
        if family(entry.lang) != family(lang) and not runs:
            continue
        by_name = _overlap(named, _meanings(entry.name))
        known = _meanings(f"{entry.name} {entry.description}")
        is_answer = result.confident and hit is result.hits[0]
        if (by_name == 1 and len(named) > 1) or _overlap(described, known) >= 0.7:
            return entry
        if is_answer and len(described & known) > len(described - known):
            return entry
    return None


def _meanings(text: str) -> set[str]:
    return {implied_by(word) or word for word in words(text)}


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(len(ours | theirs), 1)
