"""The one scorer: a weighted sum of measures, its chance, and how it came about. Hook path."""

from __future__ import annotations

from math import exp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Mapping
    from typing import Any

    from fn_registry.match.result import Result

    Measures = Mapping[str, float]
    Weights = Mapping[str, float]  # by measure; a logistic model has a `CONSTANT` too

CONSTANT = "constant"

_LOWEST_ODDS = -50  # far enough below this, `exp` overflows
_SHOWN_TERMS = 15


def score(measures: Measures, weights: Weights) -> float:
    products = [measures[name] * weight for name, weight in weights.items() if name != CONSTANT]
    return sum(products) + weights.get(CONSTANT, 0.0)


def chance(measures: Measures, weights: Weights) -> float:
    return 1 / (1 + exp(-max(score(measures, weights), _LOWEST_ODDS)))


def against_threshold(likely: float, needed: float) -> str:
    return f"{likely:.0%} likely the same job, where {needed:.0%} is needed"


def explanation(result: Result) -> dict[str, Any]:
    """What `--explain` gives where no function came near."""
    return {"gate": "open" if result.confident else "shut", "reason": result.reason}


def details(
    function: str,
    read_as: str,
    likely: float,
    rarity: Mapping[str, float],
    shared: Collection[str],
    spelt: Callable[[str], str] = str,
) -> dict[str, Any]:
    """About the function that the gate looked at. `rarity` has the query's terms."""

    def heaviest(terms: Iterable[str]) -> dict[str, float]:
        chosen = sorted(terms, key=lambda term: (-rarity[term], term))[:_SHOWN_TERMS]
        return {spelt(term): round(rarity[term], 2) for term in chosen}

    return {
        "function": function,
        "read_as": read_as,
        "chance": round(likely, 3),
        "shared": heaviest(term for term in rarity if term in shared),
        "only_in_query": heaviest(term for term in rarity if term not in shared),
    }


def contributions(measures: Measures, weights: Weights) -> dict[str, dict[str, float]]:
    return {
        name: {"value": round(measures[name], 2), "counts": round(measures[name] * weight, 2)}
        for name, weight in weights.items()
        if name != CONSTANT and measures[name]
    }


def as_text(told: dict[str, Any]) -> str:
    lines = [f"Gate {told['gate']}: {told['reason']}."]
    if "function" in told:
        lines.append(f"Read as {told['read_as']}, against {told['function']}:")
        for label, key in (("shared", "shared"), ("only in the query", "only_in_query")):
            terms = ", ".join(f"{term} {weight}" for term, weight in told[key].items())
            lines.append(f"  {label}: {terms or 'nothing'}")
        by_effect = sorted(told["evidence"].items(), key=lambda item: -item[1]["counts"])
        lines += [f"  {effect['counts']:+6.2f}  {name}" for name, effect in by_effect]
    return "\n".join(lines)
