"""A job as the first draft of a function."""

from collections.abc import Iterator

from fn_registry.authoring.draft import Draft
from fn_registry.reports.jobs import replaces, spelling
from fn_registry.reports.jobs.grouping import Job
from fn_registry.reports.jobs.pieces import Parameter
from fn_registry.reports.jobs.variation import Variation
from fn_registry.reports.masking import MASK
from fn_registry.shell import launchers

_EXAMPLE_CHARS = 60


def draft(job: Job) -> Draft:
    variation = Variation(job)
    parameters = variation.pieces.parameters
    return Draft(
        body=spelling.body(variation),
        params=tuple((each.name, each.place[:1].upper() + each.place[1:]) for each in parameters),
        takes_more=variation.open_step is not None,
        arguments=tuple(_argument(each, variation.number) for each in parameters),
        secrets=tuple(variation.pieces.secrets),
        replaces=tuple(replaces.items(job, variation)),
        programs=tuple(dict.fromkeys(_programs(variation))),
    )


def _argument(parameter: Parameter, call: int) -> str:
    """A recorded value, unless it is someone's prose: the card is committed."""
    value = parameter.values.get(call, "")
    is_plain = value.isprintable() and " " not in value and MASK not in value and "$" not in value
    return value if is_plain and 0 < len(value) <= _EXAMPLE_CHARS else parameter.name.upper()


def _programs(variation: Variation) -> Iterator[str]:
    for step in variation.steps:
        name = launchers.plain_name(step.words[step.program_at].text).partition(".")[0].lower()
        if step.is_work and name.isascii() and name.replace("-", "").replace("_", "").isalnum():
            yield name.replace("-", "_")
