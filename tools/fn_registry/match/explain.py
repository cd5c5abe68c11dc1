"""Which evidence counted for a query, and why the gate opened or stayed shut."""

from __future__ import annotations

from fn_registry.match import gate, weights
from fn_registry.terms.passage import CALL, FLAG, IMPORT, NUMBER, PATH, PROGRAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from fn_registry.match.ranking import Pair
    from fn_registry.match.result import Result

_SHOWN_TERMS = 15


def explanation(
    result: Result, pairs: list[Pair], judged: Pair | None, judged_id: str
) -> dict[str, Any]:
    if not judged:
        return of_gate(result)
    function, passage, kind = judged.function, judged.comparer.passage, gate.kind_of(judged)
    stated = {*function.name, *function.tags, *function.signature, *function.description}
    known = {*stated, *function.notes, *function.words, *function.actions}
    rarity = judged.comparer.rarity.overall
    return of_gate(result) | {
        "function": judged_id,
        "read_as": kind,
        "chance": round(gate.chance(judged, pairs), 3),
        "shared": heaviest(passage.terms & known, rarity),
        "only_in_query": heaviest(passage.terms - known, rarity),
        "evidence": weighed(gate.inputs(judged, pairs), weights.GATES[kind]),
    }


def of_gate(result: Result) -> dict[str, Any]:
    return {"gate": "open" if result.confident else "shut", "reason": result.reason}


def heaviest(terms: Iterable[str], rarity: Mapping[str, float]) -> dict[str, float]:
    chosen = sorted(terms, key=lambda term: (-rarity[term], term))[:_SHOWN_TERMS]
    return {_readable(term): round(rarity[term], 2) for term in chosen}


def weighed(evidence: Mapping[str, float], by: Mapping[str, float]) -> dict[str, dict[str, float]]:
    return {
        name: {"value": round(evidence[name], 2), "counts": round(evidence[name] * weight, 2)}
        for name, weight in by.items()
        if name != "constant" and evidence[name]
    }


def _readable(term: str) -> str:
    mark, (first, _, second) = term[0], term[1:].partition(":")
    forms = {
        PROGRAM: f"`{first} {second}`" if second else f"`{first}`",
        FLAG: f"`{first} -{second}`",
        PATH: f"{first}/",
        CALL: f"{first}()",
        IMPORT: f"import {first}",
        NUMBER: first,
    }
    return forms.get(mark, term)


def as_text(told: dict[str, Any]) -> str:
    lines = [f"Gate {told['gate']}: {told['reason']}."]
    if "function" in told:
        lines.append(f"Read as {told['read_as']}, against {told['function']}:")
        for label, key in (("shared", "shared"), ("only in the query", "only_in_query")):
            terms = ", ".join(f"{term} {weight}" for term, weight in told[key].items())
            lines.append(f"  {label}: {terms or 'nothing'}")
        by_effect = sorted(told["evidence"].items(), key=lambda item: -item[1]["counts"])
        lines += [f"  {each['counts']:+6.2f}  {name}" for name, each in by_effect]
    return "\n".join(lines)
