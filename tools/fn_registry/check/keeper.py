"""Which of some copies is the one to keep, and why."""

from collections.abc import Callable

from fn_registry.languages.shared import reach
from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.match.code import advice
from fn_registry.store.reader import Entry
from fn_registry.terms import tokeniser

FOR_HELPERS = frozenset(("util", "utils", "helper", "helpers", "shared", "common", "support"))
_SHARED_PLACES = FOR_HELPERS | {"lib", "core"}
_MOST_ASKED = 12  # of a group's members: reach is asked of each pair of them

_MERITS: dict[str, Callable[[Entry], bool]] = {
    "it is public": lambda entry: entry.visibility == "public",
    "it is a plain function": lambda entry: entry.kind == "function",
    "it lies in a shared module": lambda e: not _SHARED_PLACES.isdisjoint(tokeniser.split(e.path)),
    "it is documented": lambda entry: bool(entry.card or entry.description),
}


def best_first(members: list[Entry], files: Neighbours) -> list[Entry]:
    def drawbacks(entry: Entry) -> tuple[list[bool], str, int]:
        return [not has_it(entry) for has_it in _MERITS.values()], entry.path, entry.line

    ranked = sorted(members, key=drawbacks)
    best = next((e for e in ranked[:_MOST_ASKED] if _serves_all(e, members, files)), ranked[0])
    return sorted(ranked, key=lambda entry: entry is not best)


def reason(members: list[Entry], files: Neighbours) -> str:
    """For the first of some that are the same; "" if the others could not call it."""
    first, *others = members
    if not _serves_all(first, members, files):
        return ""
    rival = next((e for e in others[:_MOST_ASKED] if _serves_all(e, members, files)), None)
    if not rival:
        return "it alone can be called from all the others' places"
    merits = (why for why, has_it in _MERITS.items() if has_it(first) and not has_it(rival))
    return f"all the others can call it, and {next(merits, 'none of them is a better home')}"


def _serves_all(entry: Entry, members: list[Entry], files: Neighbours) -> bool:
    paths = (other.path for other in members if other is not entry)
    is_plain = not reach.needs_an_object(entry)
    return is_plain and not any(advice.obstacle(entry, path, files) for path in paths)
