"""Which evidence counted for a query, and why the gate opened or stayed shut."""

from __future__ import annotations

from fn_registry.match import model
from fn_registry.match.commands import gate, weights
from fn_registry.terms.passage import CALL, FLAG, IMPORT, NUMBER, PATH, PROGRAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.match.commands.ranking import Pair
    from fn_registry.match.result import Result


def explanation(
    result: Result, pairs: list[Pair], judged: Pair | None, judged_id: str
) -> dict[str, Any]:
    if not judged:
        return model.explanation(result)
    kind, comparer = gate.kind_of(judged), judged.comparer
    rarity = {term: comparer.rarity.overall[term] for term in comparer.passage.terms}
    likely, known = gate.chance(judged, pairs), judged.function.terms
    told = model.explanation(result) | model.details(
        judged_id, kind, likely, rarity, known, _readable
    )
    return told | {"evidence": model.contributions(gate.inputs(judged, pairs), weights.GATES[kind])}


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
