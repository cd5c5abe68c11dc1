"""A job as `fn gaps --examples` and `fn audit` report it."""

from collections import Counter
from typing import Any

from fn_registry.reports import examples
from fn_registry.reports.jobs import spelling
from fn_registry.reports.jobs.grouping import Job
from fn_registry.reports.jobs.pieces import Parameter
from fn_registry.reports.jobs.variation import Variation
from fn_registry.reports.masking import Masker

_VALUES = 3
_VALUE_CHARS = 40
PATTERN_CHARS = 300


def as_json(number: int, job: Job, mask: Masker) -> dict[str, Any]:
    variation = Variation(job)
    calls = [instance.call for instance in job.instances]
    return {
        "number": number,
        "pattern": examples.shortened(spelling.pattern(variation), PATTERN_CHARS),
        "count": len(calls),
        "conversations": job.conversations,
        "everyday": job.is_everyday,
        "last_seen": examples.iso_time(max(call.time for call in calls)),
        "varying": [_varying(parameter) for parameter in variation.pieces.parameters],
        "examples": [call.as_json(mask) for call in examples.few(calls)],
    }


def _varying(parameter: Parameter) -> dict[str, Any]:
    counts = Counter(parameter.values.values())
    commonest = (" ".join(value.split()) for value, _ in counts.most_common(_VALUES))
    values = [examples.shortened(value, _VALUE_CHARS) for value in commonest]
    return {"name": parameter.name, "distinct": len(counts), "values": values}
