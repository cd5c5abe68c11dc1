"""Command shapes that the usage log has seen again and again, and that no function covered."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from fn_registry.core import files
from fn_registry.core.action import Action
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.match import judge
from fn_registry.match.commands import replaced
from fn_registry.reports import examples
from fn_registry.reports.jobs.grouping import MIN_COUNT
from fn_registry.reports.jobs.steps import is_everyday
from fn_registry.shell import parser, programs
from fn_registry.store import catalog
from fn_registry.store.reader import Index
from fn_registry.usage_log import log, shapes

# What a step adds to a candidate's worth. Everyday steps are short and the agent knows them by
# heart, so only a chain of them saves anything.
SPECIAL_STEP = 2.0
EVERYDAY_STEP = 1.0

_BATCH = 50  # shapes; an open index holds up the indexer, and hooks behind it


@dataclass(frozen=True, slots=True)
class Gap:
    pattern: str
    count: int
    conversations: int
    everyday: bool  # one plain command, such as `git commit`: seldom worth a function
    last_seen: float = 0.0
    newer_function: str = ""  # it has these steps, but a shape cannot tell which calls it covers

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "last_seen": examples.iso_time(self.last_seen)}


def find(events: Iterable[log.Event], workspace: Workspace, recent_from: float) -> list[Gap]:
    """Best candidates first: those that nothing newer may cover, and that are still typed."""
    counts: Counter[str] = Counter()
    sessions, last_seen = defaultdict(set), {}
    for event in events:
        if event.shape and not (event.match or event.covered or event.uses or event.runs_fn):
            counts[event.shape] += 1
            sessions[event.shape].add(event.session)
            last_seen[event.shape] = event.time
    patterns = [p for p, count in counts.items() if count >= MIN_COUNT and _worth(p)]
    uncovered: list[str] = []
    for at in range(0, len(patterns), _BATCH):
        with workspace.index() as index:
            uncovered += (p for p in patterns[at : at + _BATCH] if not _is_covered(index, p))
    if not uncovered:
        return []
    with workspace.index() as index:
        functions = catalog.load(index)
    oldest = _day(min(last_seen[pattern] for pattern in uncovered))
    newer = [(f, _words_in(workspace.repo, f)) for f in functions if f.created >= oldest]

    def gap_of(pattern: str) -> Gap:
        seen, is_plain = last_seen[pattern], _worth(pattern) <= EVERYDAY_STEP
        day, wanted = _day(seen), set(re.findall(r"\w+", pattern.replace(shapes.OTHER, "")))
        fitting = next((f.id for f, words in newer if f.created >= day and wanted <= words), "")
        return Gap(pattern, counts[pattern], len(sessions[pattern]), is_plain, seen, fitting)

    def order(gap: Gap) -> tuple[bool, bool, bool, float, str]:
        is_stale = gap.last_seen < recent_from
        return gap.everyday, bool(gap.newer_function), is_stale, -_score(gap), gap.pattern

    return sorted(map(gap_of, uncovered), key=order)


@dataclass(frozen=True, slots=True)
class Numbered:
    """A job in the transcripts, told only by its shape, which holds no argument."""

    number: int  # as `fn new --from-gap` takes it
    pattern: str
    count: int
    conversations: int
    last_seen: str


def numbered(jobs: Iterable[Mapping[str, Any]]) -> list[Numbered]:
    def shape(job: Mapping[str, Any]) -> str:
        return shapes.shape(parser.commands(job["examples"][0]["text"])) or shapes.OTHER

    return [
        Numbered(j["number"], shape(j), j["count"], j["conversations"], (j["last_seen"] or "")[:10])
        for j in jobs
        if not j["everyday"]
    ]


def _is_covered(index: Index, pattern: str) -> bool:
    """Whether today every call of this shape would be, whatever its arguments."""
    if next(replaced.in_text(index, pattern), None):
        return True
    return bool(judge.Judge(index).action(Action(pattern), judge.MAX_TEXT_BYTES).used)


def _day(moment: float) -> str:
    return date.fromtimestamp(moment).isoformat()


def _words_in(repo: Repo, function: Function) -> set[str]:
    lines = (files.read(repo, function.path) or "").split("\n")
    return set(re.findall(r"\w+", "\n".join(lines[function.line - 1 : function.end_line])))


def _score(gap: Gap) -> float:
    """A loop of retries in one conversation says less than a habit across several."""
    return _worth(gap.pattern) * math.sqrt(gap.conversations) * math.log(gap.count)


def _worth(pattern: str) -> float:
    """Zero for a pattern that names no work, and so could not tell anyone what to write."""
    steps = [step for step in pattern.split(shapes.SEPARATOR) if step != shapes.OTHER]
    if programs.FILTERS.issuperset(steps):
        return 0
    work = [step for step in steps if step not in programs.PREPARING] or steps[:1]
    return sum(EVERYDAY_STEP if is_everyday(step) else SPECIAL_STEP for step in work)
