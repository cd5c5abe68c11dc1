"""Replays past conversations through the judge: what they reused, rewrote and kept typing."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from fn_registry.clients.shared.transcripts import files_under
from fn_registry.core.action import Action
from fn_registry.core.errors import FnError
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.judge import Judge, Rewrite, Verdict
from fn_registry.reports import examples, recorded
from fn_registry.reports.examples import Example
from fn_registry.reports.jobs import grouping, spelling
from fn_registry.reports.jobs.pieces import Parameter
from fn_registry.reports.jobs.variation import Variation
from fn_registry.reports.masking import Masker
from fn_registry.reports.stats import Period, ranked
from fn_registry.store.reader import Entry, Index
from fn_registry.usage_log import log

# An open index holds up the indexer, and hooks behind it, so it is opened for one batch at a time.
BATCH_CALLS = 50
BATCH_CHARS = 100_000
# Jobs are looked for in the latest commands only, so that memory does not follow the files' size.
KEPT_COMMANDS = 10_000
KEPT_CHARS = 5_000_000

_SHORT, _REMEMBERED = 200, 2000  # characters, and such commands

_VALUES, _VALUE_CHARS = 3, 40  # shown of what varies in a job
PATTERN_CHARS = 300
_Item = TypeVar("_Item")


@dataclass
class Audit:
    files: int = 0
    unreadable_files: list[str] = field(default_factory=list)
    skipped_lines: int = 0
    sessions: set[str] = field(default_factory=set)
    totals: Period = field(default_factory=Period)
    reinvented: Counter[str] = field(default_factory=Counter)
    rewritten: dict[str, Entry] = field(default_factory=dict)
    rewrites: dict[str, list[Example]] = field(default_factory=lambda: defaultdict(list))
    uncovered: list[Example] = field(default_factory=list)  # commands, the oldest first
    older_commands: int = 0  # left out of those
    mask: Masker = field(default_factory=Masker)

    def jobs(self) -> list[grouping.Job]:
        """Best first. A gap's number is its place in this list."""
        return grouping.find(self.uncovered, lambda call: call.portable(self.mask))

    def gaps_as_json(self) -> dict[str, Any]:
        numbered = enumerate(self.jobs(), 1)
        return {
            "gaps": [_job_as_json(number, job, self.mask) for number, job in numbered],
            "older_commands": self.older_commands,
            "skipped_lines": self.skipped_lines,
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "files": self.files,
            "unreadable_files": self.unreadable_files,
            "conversations": len(self.sessions),
            "calls": self.totals.calls,
            "registry_calls": self.totals.registry_calls,
            "reg_percent": self.totals.reg_percent,
            "violations": self.reinvented.total(),
            "top": self.totals.top(),
            "reinvented": [
                {
                    "id": function_id,
                    "count": count,
                    "path": self.rewritten[function_id].path,
                    "line": self.rewritten[function_id].line,
                    "examples": [each.as_json(self.mask) for each in self.rewrites[function_id]],
                }
                for function_id, count in ranked(self.reinvented)
            ],
            **self.gaps_as_json(),
        }


def files_at(paths: Iterable[Path]) -> list[Path]:
    """The transcripts that the user named, or that lie in folders they named; each once."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            message = "no such file or folder; give transcripts (.jsonl), or folders of them"
            raise FnError(message, str(path))
        for file in files_under(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def run(
    workspace: Workspace,
    files: Sequence[Path],
    on_read: Callable[[int], None] = lambda size: None,
    *,
    since: float = 0.0,
    only_gaps: bool = False,
) -> Audit:
    """`only_gaps` spares judging what could not be a gap, and so leaves the figures short."""
    audit, latest = Audit(files=len(files)), _Latest()
    calls = recorded.Calls(workspace.repo, files, on_read)

    def wanted() -> Iterator[tuple[recorded.Call, Action]]:
        for call in calls:
            command = call.action.command or ""
            audit.mask.learn(command[: grouping.MAX_CHARS])
            if call.time >= since and (not only_gaps or grouping.has_work(command)):
                yield call, call.action

    for call, index, verdict in judged(workspace, wanted()):
        audit.sessions.add(call.session)
        is_excused = verdict.ranking and verdict.ranking.excused
        is_covered = bool(verdict.rewrites or verdict.used or verdict.run_through_fn or is_excused)
        if not is_covered and (only_gaps or grouping.has_work(call.action.command or "")):
            latest.add(_example(call))
        for event in _events(index, call.action, verdict):
            audit.totals.add(event)
        for rewrite in verdict.rewrites:
            if not rewrite.hit.adds_nothing:
                _add_rewrite(audit, call, rewrite)
    audit.unreadable_files, audit.skipped_lines = calls.unreadable_files, calls.skipped_lines
    audit.uncovered, audit.older_commands = latest.oldest_first(), latest.dropped
    return audit


def judged(
    workspace: Workspace, actions: Iterable[tuple[_Item, Action]]
) -> Iterator[tuple[_Item, Index, Verdict]]:
    """The index is open only until the next one is asked for."""
    known: dict[tuple[str | None, str], Verdict] = {}  # many commands come again and again
    for batch in _batches(actions):
        with workspace.index() as index:
            for item, action in batch:
                key = action.command, action.folder
                verdict = known.get(key) or Judge(index).action(action)
                if 0 < len(action.command or "") < _SHORT and len(known) < _REMEMBERED:
                    known[key], verdict.ranking = verdict, None
                yield item, index, verdict


class _Latest:
    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Example]] = []
        self._chars = self.dropped = 0

    def add(self, call: Example) -> None:
        heapq.heappush(self._heap, (call.time, len(self._heap) + self.dropped, call))
        self._chars += len(call.text)
        while len(self._heap) > KEPT_COMMANDS or self._chars > KEPT_CHARS:
            self._chars -= len(heapq.heappop(self._heap)[2].text)
            self.dropped += 1

    def oldest_first(self) -> list[Example]:
        return [call for _, _, call in sorted(self._heap)]


def _batches(actions: Iterable[tuple[_Item, Action]]) -> Iterator[list[tuple[_Item, Action]]]:
    batch, chars = [], 0
    for item, action in actions:
        batch.append((item, action))
        chars += len(action.command or "")
        chars += sum(len(change.old) + len(change.new) for change in action.changes)
        if len(batch) == BATCH_CALLS or chars >= BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch


def _events(index: Index, action: Action, verdict: Verdict) -> Iterator[log.Event]:
    event = log.of_verdict(action, verdict, 0, "")
    event.runs_fn = False
    for reference in verdict.run_through_fn:
        entries = index.by_id([reference]) or index.by_name([reference])
        if len(entries) == 1:  # the event that `fn run` would have logged
            event.runs_fn = True
            yield log.Event(0, log.RUN, used=[entries[0].id])
    yield event


def _example(call: recorded.Call) -> Example:
    command, folder = (call.action.command or "")[: grouping.MAX_CHARS], call.action.folder
    return Example(command, call.session, call.time, call.cwd, folder, str(call.path), call.line)


def _add_rewrite(audit: Audit, call: recorded.Call, rewrite: Rewrite) -> None:
    entry, example = rewrite.hit.entry, replace(_example(call), confidence=rewrite.hit.confidence)
    for change in call.action.changes:
        if change.path == rewrite.path:
            example = replace(example, text=change.new[: grouping.MAX_CHARS], path=change.path)
    audit.reinvented[entry.id] += 1
    audit.rewritten[entry.id] = entry
    audit.rewrites[entry.id] = examples.few([*audit.rewrites[entry.id], example])


def _job_as_json(number: int, job: grouping.Job, mask: Masker) -> dict[str, Any]:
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
