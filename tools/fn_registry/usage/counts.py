"""How often each function was used, over the whole log."""

from collections import Counter

from fn_registry.repo import Repo
from fn_registry.usage import log


def uses(repo: Repo) -> Counter[str]:
    return Counter(function_id for event in log.Reader(repo) for function_id in event.uses)
