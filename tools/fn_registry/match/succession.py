"""A deprecated function is never suggested: its successor is. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.result import Hit, Result
    from fn_registry.store.reader import Entry, Index

_MAX_STEPS = 5  # successors may be deprecated in turn, even in a circle


def current(index: Index, entry: Entry) -> Entry | None:
    """The function itself, its successor if it is deprecated, or None if it has none."""
    for _ in range(_MAX_STEPS):
        if not entry.deprecated:
            return entry
        if not (successor := named_successor(index, entry)):
            break
        entry = successor
    return None


def named_successor(index: Index, entry: Entry) -> Entry | None:
    """A card gives an id. A mark in the source gives a name: the nearest that has it is meant."""
    name = entry.replaced_by
    if not name:
        return None
    if found := index.by_id([f"{entry.library}:{name}" if entry.library else name]):
        return found[0]
    last = name.replace("::", ".").rpartition(".")[2]
    for spelling in (f"{entry.owner}.{last}", name, last):
        namesakes = index.by_symbol([spelling], unlisted=True) or index.by_name([spelling])
        others = [e for e in namesakes if e.rowid != entry.rowid and e.library == entry.library]
        folder = entry.path.rpartition("/")[0]
        for near in (
            [each for each in others if each.path == entry.path],
            [each for each in others if each.path.rpartition("/")[0] == folder],
            [each for each in others if each.listed],
        ):
            if len(near) == 1:
                return near[0]
    return None


def apply(index: Index, result: Result, file_path: str = "") -> None:
    """Put successors in the place of deprecated hits, and drop those that have none."""
    first = result.hits[0]
    hits: dict[int, Hit] = {}
    for hit in result.hits:
        if (entry := current(index, hit.entry)) and entry.rowid not in hits:
            hit.entry, hits[entry.rowid] = entry, hit
    result.hits = list(hits.values())
    is_at_hand = first.entry.path == file_path or first.entry.id in {e.id for e in result.used}
    if result.confident and (first not in result.hits or is_at_hand):
        result.confident, result.reason = False, "the function that fits is deprecated"
    best = max((hit.score for hit in result.hits), default=1.0)
    for hit in result.hits:
        hit.score /= best
