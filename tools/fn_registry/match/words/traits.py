"""What sort of definition it is, whatever the question."""

from __future__ import annotations

from math import log1p

from fn_registry.terms import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

_IN_CODE = ("function", "method", "class")
_PREDICATES = ("is", "has", "should", "can", "needs", "are", "was", "contains", "matches")
_TINY = 4  # lines
_LONG = 45  # lines; beyond them a function mostly does several jobs
_HELPERS_PLACES = frozenset(stems.in_order("util helper lib common shared support tools"))


def of(entry: Entry, summary: list[str], place: list[str], body: list[str]) -> dict[str, float]:
    """Its measures, from the stems of three of its fields."""
    is_found_code = entry.kind in ("function", "method") and not entry.card
    return {
        # A long text has more words by chance.
        "long body": log1p(len(body)),
        "long summary": log1p(len(summary)),
        "one-liner": float(entry.end_line - entry.line < 2 and entry.kind in _IN_CODE),
        "tiny": float(entry.end_line - entry.line < _TINY and entry.kind in _IN_CODE),
        "long function": float(is_found_code and entry.end_line - entry.line >= _LONG),
        "among helpers": float(not _HELPERS_PLACES.isdisjoint(place)),
        "overrides": float(entry.overrides),
        "of an interface": float(_serves_an_interface(entry)),
        "class": float(entry.kind == "class"),
        "method": float(entry.kind == "method"),
        "nested": float(entry.visibility == "local"),
        "not public": float(entry.visibility != "public"),
        "of a library": float(bool(entry.library)),
    }


def _serves_an_interface(entry: Entry) -> bool:
    """A component, or an event's handler: it has the words of the helpers that it calls."""
    name = entry.symbol.rpartition(".")[2]
    is_component = name[:1].isupper() and entry.path.endswith((".tsx", ".jsx"))
    rests = (name[len(start) :] for start in ("on", "handle") if name.startswith(start))
    return is_component or any(rest[:1].isupper() or rest[:1] == "_" for rest in rests)


def is_predicate(entry: Entry) -> bool:
    result = entry.signature.rpartition(")")[2] or entry.signature[-16:]
    return is_named_as_predicate(entry) or "bool" in result.lower() or " is " in result


def is_named_as_predicate(entry: Entry) -> bool:
    name = entry.name.removeprefix(f"{entry.owner.lower()}_")
    return name.partition("_")[0] in _PREDICATES or entry.symbol.endswith("?")
