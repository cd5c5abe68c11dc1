"""Repeated work that no function covers: what to add next."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from fn_registry.core import files
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.match.matcher import match
from fn_registry.shell import programs
from fn_registry.store import catalog
from fn_registry.store.reader import Index
from fn_registry.usage_log import log, shapes

MIN_COUNT = 4

# What a step adds to a candidate's worth. Everyday steps are short and the agent knows them by
# heart, so only a chain of them saves anything.
SPECIAL_STEP = 2.0
EVERYDAY_STEP = 1.0


@dataclass(frozen=True, slots=True)
class Gap:
    pattern: str
    count: int
    conversations: int
    everyday: bool  # one plain command, such as `git commit`: seldom worth a function


class Tally:
    def __init__(self, events: Iterable[log.Event] = ()) -> None:
        self._counts: Counter[str] = Counter()
        self._sessions: dict[str, set[str]] = defaultdict(set)
        self._last_seen: dict[str, float] = {}
        self._covered: set[str] = set()
        for event in events:
            self.add(event)

    def add(self, event: log.Event) -> None:
        if not event.shape:
            return
        if event.match or event.uses:
            self._covered.add(event.shape)
        elif not event.runs_fn:
            self._counts[event.shape] += 1
            self._sessions[event.shape].add(event.session)
            self._last_seen[event.shape] = event.time

    def gaps(self, repo: Repo, index: Index) -> list[Gap]:
        """Best candidates first."""
        found = [
            Gap(pattern, count, len(self._sessions[pattern]), _worth(pattern) <= EVERYDAY_STEP)
            for pattern, count in self._counts.items()
            if count >= MIN_COUNT
            and _worth(pattern)
            and pattern not in self._covered
            and not _covered_since(repo, index, pattern, self._last_seen[pattern])
        ]
        return sorted(found, key=lambda gap: (gap.everyday, -_score(gap), gap.pattern))


def _covered_since(repo: Repo, index: Index, pattern: str, last_seen: float) -> bool:
    """Once a gap is filled the agent stops typing it, so the log alone would never show that."""
    result = match(index, pattern, "Bash")
    if result.confident or result.used:
        return True
    # A bare `ffmpeg` is too little for the matcher. Without a time, as in an audit, the calls
    # themselves were matched against today's functions.
    day = date.fromtimestamp(last_seen).isoformat()
    similar = [catalog.find(index, hit.entry.id) for hit in result.hits] if last_seen else []
    return any(f.created >= day and _has_steps(repo, f, pattern) for f in similar)


def _has_steps(repo: Repo, function: Function, pattern: str) -> bool:
    lines = (files.read(repo, function.path) or "").split("\n")
    body = "\n".join(lines[function.line - 1 : function.end_line])
    wanted = re.findall(r"\w+", pattern.replace(shapes.OTHER, ""))
    return set(re.findall(r"\w+", body)).issuperset(wanted)


def _score(gap: Gap) -> float:
    """A loop of retries in one conversation says less than a habit across several."""
    return _worth(gap.pattern) * math.sqrt(gap.conversations) * math.log(gap.count)


def _worth(pattern: str) -> float:
    """Zero for a pattern that names no work, and so could not tell anyone what to write."""
    steps = [step for step in pattern.split(shapes.SEPARATOR) if step != shapes.OTHER]
    if programs.FILTERS.issuperset(steps):
        return 0
    work = [step for step in steps if step not in programs.PREPARING] or steps[:1]
    return sum(EVERYDAY_STEP if _is_everyday(step) else SPECIAL_STEP for step in work)


def _is_everyday(step: str) -> bool:
    program = step.partition(" ")[0]
    common = program in programs.EVERYDAY or program in programs.FILTERS
    return common and not step.startswith(programs.NOT_EVERYDAY)
