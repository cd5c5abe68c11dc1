"""A job as the first draft of a function. It is committed, so all its text must be harmless."""

import re
from collections.abc import Iterator

from fn_registry.authoring.scaffold import Draft
from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs import replaces, spelling, withholding
from fn_registry.reports.jobs.grouping import Job
from fn_registry.reports.jobs.pieces import Parameter
from fn_registry.reports.jobs.variation import Variation
from fn_registry.shell import launchers

_EXAMPLE_CHARS = 60


def draft(job: Job, known: Known) -> Draft:
    variation = Variation(job, known)
    assert variation.known
    pieces, known = variation.pieces, variation.known.with_names(_own_names(variation))
    code = (step.code.text for step in variation.steps if step.code)
    body = withholding.from_body(spelling.body(variation), code, known, pieces)
    known = known.with_names(_own_names(variation))
    call = variation.typical.call
    return Draft(
        body=body,
        params=tuple((param.name, _description(param, known)) for param in pieces.parameters),
        takes_more=variation.open_step is not None,
        arguments=tuple(_argument(param, variation.number, known) for param in pieces.parameters),
        secrets=tuple(pieces.secrets),
        replaces=tuple(replaces.items(job, variation, known)),
        programs=tuple(dict.fromkeys(_programs(variation, known))),
        pattern=known.without_unknown(spelling.pattern(variation), "…"),
        withheld=tuple(dict.fromkeys(param.name for param in pieces.withheld_values.values())),
        recorded_at=f"{call.transcript}:{call.line}" if call.line else call.transcript,
    )


def _own_names(variation: Variation) -> Iterator[str]:
    """Those that the draft brings in."""
    yield from (parameter.name for parameter in variation.pieces.parameters)
    yield from variation.pieces.secrets
    for variables in variation.variables.values():
        yield from (*variables, "os", "environ")


def _description(parameter: Parameter, known: Known) -> str:
    is_harmless = all(map(known.has, re.findall("`(.*)`", parameter.place)))
    return parameter.place[:1].upper() + parameter.place[1:] if is_harmless else "An argument"


def _argument(parameter: Parameter, call: int, known: Known) -> str:
    """A recorded value if that is harmless, and not someone's prose."""
    value = parameter.values.get(call, "")
    is_plain = value.isprintable() and " " not in value and "$" not in value
    is_shown = is_plain and 0 < len(value) <= _EXAMPLE_CHARS and known.has(value)
    return value if is_shown else parameter.name.upper()


def _programs(variation: Variation, known: Known) -> Iterator[str]:
    for step in variation.steps:
        name = launchers.plain_name(step.program).partition(".")[0].lower()
        is_word = name.isascii() and name.replace("-", "").replace("_", "").isalnum()
        if step.is_work and is_word and known.has(step.program):
            yield name.replace("-", "_")
