"""How often each function was used, over the whole log."""

from collections import Counter

from fn_registry.core.repo import Repo
from fn_registry.usage_log import log


def uses(repo: Repo) -> Counter[str]:
    return Counter(function_id for event in log.Events(repo) for function_id in event.uses)


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Highest first, and ties by id, so that the order never depends on the order of events."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
