"""What the newest part of the log says, at a cost that does not grow with the log. Hook path."""

from __future__ import annotations

import os
import time
from collections import Counter
from itertools import islice

from fn_registry.core import state
from fn_registry.usage_log import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.repo import Repo

MAX_FILES = 14
MAX_BYTES = 400_000  # about 3,000 calls
MAX_EVENTS = 400
REWRITE_SECONDS = log.DAY  # the reminder is repeated on every prompt, so it must not last long


def summary(repo: Repo, session: str = "") -> tuple[list[str], list[str]]:
    """The ids most used lately, and those that the conversation rewrote in the last day.

    One that has been used since is not among the latter. Both are best first: by count, then by
    how recent.
    """
    used: Counter[str] = Counter()
    rewritten: Counter[str] = Counter()
    since = time.time() - REWRITE_SECONDS
    for event in filter(None, map(log.parse, islice(_lines_with_ids(repo), MAX_EVENTS))):
        is_own_and_new = event.session == session and event.time >= since
        if event.match and is_own_and_new and event.match not in used:
            rewritten[event.match] += 1
        used.update(event.uses)
    return list(dict(used.most_common())), list(dict(rewritten.most_common()))


def _lines_with_ids(repo: Repo) -> Iterator[bytes]:
    """Newest first."""
    budget = MAX_BYTES
    for path in reversed(log.day_files(repo)[-MAX_FILES:]):
        try:
            with open(state.open_file(repo, path, os.O_RDONLY), "rb") as file:
                file.seek(max(0, os.fstat(file.fileno()).st_size - budget))
                tail = file.read(budget)
        except OSError:
            continue
        for line in reversed(tail.split(b"\n")):
            if b'"used"' in line or b'"match"' in line:
                yield line
        budget -= len(tail)
        if not budget:
            return
