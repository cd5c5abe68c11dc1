"""The lines that a change adds and takes away. Hook path."""

from __future__ import annotations

_MAX_DIFFED_LINES = 4000  # difflib takes quadratic time at worst


def difference(old_text: str, new_text: str) -> tuple[set[int], list[str]]:
    """The numbers of the added lines, and the removed lines. Indents do not count."""
    if old_text == new_text:
        return set(), []
    old, new = (list(map(str.strip, t.split("\n"))) if t else [] for t in (old_text, new_text))
    start, shortest = 0, min(len(old), len(new))
    while start < shortest and old[start] == new[start]:
        start += 1
    end = 0
    while end < shortest - start and old[-1 - end] == new[-1 - end]:
        end += 1
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    in_old, in_new = set(old), set(new)
    if in_old.isdisjoint(in_new) or max(len(old), len(new)) > _MAX_DIFFED_LINES:
        added = {at for at, line in enumerate(new, start + 1) if line not in in_old}
        return added, [line for line in old if line not in in_new]
    from difflib import SequenceMatcher

    added, removed = set(), []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(
        None, old, new
    ).get_opcodes():
        if tag != "equal":
            added.update(range(start + new_start + 1, start + new_end + 1))
            removed += old[old_start:old_end]
    return added, removed
