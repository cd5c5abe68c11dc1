"""Whether a figure got better or worse, or there is too little to tell."""

import math

from fn_registry.reports.stats import Period

FEWEST_CALLS = 50  # in each window
FEWEST_WAITS = 5
_SURE = 1.96  # standard deviations: chance alone gets this far one time in twenty

BETTER, WORSE, UNCLEAR, TOO_FEW = "better", "worse", "within chance", "too few to judge"


def of_reuse(current: Period, previous: Period) -> str:
    return _of_rate(*((p.registry_calls, p.calls) for p in (current, previous)), rising=BETTER)


def of_command_rewrites(current: Period, previous: Period) -> str:
    return _of_rate(*((p.command_rewrites, p.calls) for p in (current, previous)), rising=WORSE)


def of_code_rewrites(current: Period, previous: Period) -> str:
    return _of_rate(*((p.code_rewrites, p.writes) for p in (current, previous)), rising=WORSE)


def of_waits(current: Period, previous: Period) -> str:
    """By Mann and Whitney's test: how often a wait is longer than one of the earlier window."""
    now, before = current.waits[-500:], previous.waits[-500:]
    if min(len(now), len(before)) < FEWEST_WAITS:
        return TOO_FEW
    lead = sum((ours > theirs) - (ours < theirs) for ours in now for theirs in before) / 2
    spread = math.sqrt(len(now) * len(before) * (len(now) + len(before) + 1) / 12)
    return _verdict(lead, spread, WORSE)


def _of_rate(*windows: tuple[int, int], rising: str) -> str:
    """At one rate, events would fall into the two windows as their occasions do."""
    (now, occasions), (before, earlier) = windows
    if min(occasions, earlier) < FEWEST_CALLS:
        return TOO_FEW
    share = occasions / (occasions + earlier)
    spread = math.sqrt((now + before) * share * (1 - share))
    return _verdict(now - (now + before) * share, spread, rising)


def _verdict(excess: float, spread: float, rising: str) -> str:
    if abs(excess) <= _SURE * spread:
        return UNCLEAR
    return rising if excess > 0 else {BETTER: WORSE, WORSE: BETTER}[rising]
