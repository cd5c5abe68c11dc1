"""Scores the tasks and scripts that run a typed job's tool, and names one or none. Hook path."""

from __future__ import annotations

import json

from fn_registry.match import model, veto
from fn_registry.match.result import Hit
from fn_registry.match.tasks import names, vetoes, weights
from fn_registry.match.tasks.fit import Fit
from fn_registry.shell.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

_MAX_EXTRAS_COUNTED = 3


def best(
    recipes: list[tuple[Entry, str]], typed: list[Job], used: list[Entry]
) -> tuple[Hit | None, str]:
    """The task to name, or else why the nearest is not. `recipes` have their steps as JSON."""
    words = set().union(*map(names.words_in, typed))
    fits = [
        Fit(entry, names.Name(entry, words), list(map(Job.of, json.loads(steps))), typed, used)
        for entry, steps in recipes
    ]
    doing = (fit for fit in fits if fit.done)
    objections = {fit: _objection(fit) for fit in sorted(doing, key=_place)}
    passed = [fit for fit, objection in objections.items() if not objection]
    if not passed:
        refusals = (f"not {fit.entry.id}: {objection}" for fit, objection in objections.items())
        return None, next(refusals, "") or _nearest_miss(fits)
    fit = next(fit for fit in passed if not any(_wraps(fit, other) for other in passed))
    if stop := veto.first(vetoes.FOR_THE_BEST, fit):
        return None, f"not {fit.entry.id}: {stop}"
    gap = {"distance": fit.distance, "another step": min(len(fit.extras()), _MAX_EXTRAS_COUNTED)}
    hit = Hit(fit.entry, 1.0, max(model.score(gap, weights.CONFIDENCE), weights.LEAST_CONFIDENCE))
    hit.adds = fit.adds()
    hit.adds_nothing = not hit.adds
    return hit, ""


def _place(fit: Fit) -> tuple[float, str]:
    return -round(model.score(fit.order(), weights.ORDER), 6), fit.entry.id


def _objection(fit: Fit) -> str:
    if stop := veto.first(vetoes.FOR_TASKS, fit):
        return str(stop)
    measures = fit.purpose()
    if model.score(measures, weights.PURPOSE) > 0:
        return ""
    return _heaviest(measures, weights.PURPOSE, sign=-1) or "it is for more than this step"


def _wraps(outer: Fit, inner: Fit) -> bool:
    """Whether one task does the typed jobs by calling the other, and more besides."""
    calls_it = all(inner.entry.rowid in step.via for step in outer.matched.values())
    return calls_it and inner.kind == "task" and len(outer.main) > len(inner.main)


def _nearest_miss(fits: list[Fit]) -> str:
    """Why the step that got past the most vetoes is not the typed job."""
    hurdles = (*vetoes.FOR_STEPS, None)
    misses = [(stop, pair, fit.entry) for fit in fits for pair, stop in fit.refused]
    if not misses:
        return ""
    stop, pair, entry = max(misses, key=lambda miss: (hurdles.index(miss[0]), -miss[1].name.length))
    return f"not {entry.id}: {stop or _heaviest(pair.measures(), weights.DISTANCE, sign=1)}"


def _heaviest(measures: model.Measures, table: model.Weights, sign: int) -> str:
    """The measure that counts most in this direction, or ""."""
    counts = {name: sign * weight * measures.get(name, 0) for name, weight in table.items()}
    return max((name for name in counts if counts[name] > 0), key=counts.__getitem__, default="")
