"""Chooses among the tasks and scripts that have a typed job as a step. Hook path."""

from __future__ import annotations

import json

from fn_registry.match.result import Hit
from fn_registry.match.tasks import additions, names, safety
from fn_registry.match.tasks.fit import Fit, rank
from fn_registry.shell import programs, tools
from fn_registry.shell.jobs import Job, role_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

# What orders the tasks that fit, beside the distance of their steps. Set by hand.
_POINTS = {
    "a typed job done": 3.0,
    "a typed chore done": 0.5,
    "a word of the name typed": 0.2,
    "a foreign word in the name": -0.5,
    "another word in the name": -0.15,
    "a name for other work": -0.15,
    "the job's plain name": 0.8,
    "a typed flag kept": 1.2,
    "a name that sets it apart": -1.0,
    "another step": -0.25,
    "a step of another task": -0.05,
    "needs arguments": -0.7,
    "a script": -0.3,
    "another folder's task": -0.5,
}
_MAX_STEPS_COUNTED = 12
_MAX_STEPS_COUNTED_IF_PLAIN = 2  # what else `test` does is part of testing here
# A hint's confidence, which is set by hand too.
_SURE, _DOUBT_PER_COST, _LEAST_SURE = 0.97, 0.12, 0.6


def best(candidates: list[tuple[Entry, str]], typed: list[Job], used: list[Entry]) -> Hit | None:
    """`candidates` have their jobs as JSON. `used` are the functions that the text calls."""
    typed_words = set().union(*map(names.words_in, typed))
    used_rows = {entry.rowid for entry in used}
    found = []
    for entry, stored in candidates:
        steps = list(map(Job.of, json.loads(stored)))
        fit = Fit(entry, names.Name(entry, typed_words), steps, typed, used_rows)
        if fit.is_its_job() and safety.allows(typed, fit.done, steps):
            found.append(fit)
    if not found:
        return None
    found = [fit for fit in found if not any(_only_adds_to(fit, other) for other in found)]
    fit = min(found, key=lambda fit: (-round(_points(fit), 6), fit.entry.id))
    others = (step for step in fit.steps if step not in fit.covered and step.kind != tools.LOOK)
    extras = sorted((step for step in others if step.tool not in programs.PREPARING), key=rank)
    doubt = _DOUBT_PER_COST * (fit.cost + min(len(extras), 3) / 3)
    hit = Hit(fit.entry, 1.0, max(_SURE - doubt, _LEAST_SURE))
    hit.adds = additions.line(fit.matched, extras)
    hit.adds_nothing = not hit.adds
    return None if hit.adds_nothing and all(_is_reuse(job, used) for job in fit.done) else hit


def _only_adds_to(outer: Fit, inner: Fit) -> bool:
    """Whether one task does the typed jobs by calling the other, and more besides."""
    calls_it = all(inner.entry.rowid in step.via for _, step in outer.matched)
    return calls_it and inner.entry.kind == "task" and len(outer.main) > len(inner.main)


def _is_reuse(job: Job, used: list[Entry]) -> bool:
    """A plain install, or a run of the project's own script, needs no task around it."""
    if job.kind == tools.SETUP:
        return not job.flags and len(job.operands) < 2
    return bool(used) and (job.tool in (*programs.INTERPRETERS, "go run") or "/" in job.tool)


def _points(fit: Fit) -> float:
    name, nearest = fit.name, [step for _, step in fit.matched]
    is_plain = name.is_the_plain(fit.done[0])
    others = sum(step not in nearest for step in fit.main)
    flags = [flag for job, step in fit.matched for flag in job.flags if flag in step.flags]
    names_set = [
        each for job, step in fit.matched for each in job.variables if each in step.variables
    ]
    counts = {
        "a typed job done": len(fit.done),
        "a typed chore done": len(fit.matched) - len(fit.done),
        "a word of the name typed": len(name.shared),
        "a foreign word in the name": len(name.foreign),
        "another word in the name": max(name.length - len(name.shared) - 1, 0),
        "a name for other work": not name.mentions(fit.done[0]),
        "the job's plain name": is_plain,
        "a typed flag kept": min(
            sum(role_of(flag) != tools.SHOWS for flag in flags + names_set), 3
        ),
        "a name that sets it apart": name.is_apart,
        "another step": min(
            others, _MAX_STEPS_COUNTED_IF_PLAIN if is_plain else _MAX_STEPS_COUNTED
        ),
        "a step of another task": len(nearest[0].via),
        "needs arguments": name.needs_arguments,
        "a script": fit.entry.kind == "script",
        "another folder's task": fit.home != fit.typed[0].folder,
    }
    return sum(_POINTS[what] * count for what, count in counts.items()) - fit.cost
