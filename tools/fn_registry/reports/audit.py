"""Replays past conversations through the matcher, for the findings the hooks would have logged."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fn_registry.clients.transcripts import files_under
from fn_registry.core.action import Action
from fn_registry.core.errors import FnError
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.judge import judge
from fn_registry.reports import recorded
from fn_registry.reports.gaps import Gap, Tally
from fn_registry.reports.stats import Period
from fn_registry.store.reader import Index
from fn_registry.usage_log import events, log
from fn_registry.usage_log.counts import ranked

# An open index holds up the indexer, and hooks behind it, so it is opened for one batch at a time.
BATCH_CALLS = 50
BATCH_CHARS = 100_000


@dataclass
class Audit:
    files: int = 0
    unreadable_files: list[str] = field(default_factory=list)
    skipped_lines: int = 0
    sessions: set[str] = field(default_factory=set)
    totals: Period = field(default_factory=Period)
    reinvented: Counter[str] = field(default_factory=Counter)
    gaps: list[Gap] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "files": self.files,
            "unreadable_files": self.unreadable_files,
            "skipped_lines": self.skipped_lines,
            "conversations": len(self.sessions),
            "calls": self.totals.calls,
            "registry_calls": self.totals.registry_calls,
            "reg_percent": self.totals.reg_percent,
            "violations": self.reinvented.total(),
            "top": self.totals.top(),
            "reinvented": [{"id": id_, "count": count} for id_, count in ranked(self.reinvented)],
            "gaps": [asdict(gap) for gap in self.gaps],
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
    workspace: Workspace, files: Sequence[Path], on_read: Callable[[int], None] = lambda size: None
) -> Audit:
    audit, tally = Audit(files=len(files)), Tally()
    calls = recorded.Calls(workspace.repo, files, on_read)
    for event in _replay(workspace, calls):
        audit.sessions.add(event.session)
        audit.totals.add(event)
        if event.match:
            audit.reinvented[event.match] += 1
        tally.add(event)
    audit.unreadable_files, audit.skipped_lines = calls.unreadable_files, calls.skipped_lines
    with workspace.index() as index:
        audit.gaps = tally.gaps(workspace.repo, index)
    return audit


def _replay(workspace: Workspace, calls: Iterable[recorded.Call]) -> Iterator[log.Event]:
    for batch in _batches(calls):
        with workspace.index() as index:
            for call in batch:
                yield from _events(index, call.action, call.session)


def _batches(calls: Iterable[recorded.Call]) -> Iterator[list[recorded.Call]]:
    batch, chars = [], 0
    for call in calls:
        batch.append(call)
        chars += len(call.action.command or "")
        chars += sum(len(change.old) + len(change.new) for change in call.action.changes)
        if len(batch) == BATCH_CALLS or chars >= BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch


def _events(index: Index, action: Action, session: str) -> Iterator[log.Event]:
    verdict = judge(index, action)
    event = events.of_verdict(action, verdict, 0, session)
    event.runs_fn = False
    for reference in verdict.run_through_fn:
        entries = index.by_id([reference]) or index.by_name([reference])
        if len(entries) == 1:  # the event that `fn run` would have logged
            event.runs_fn = True
            yield log.Event(0, log.RUN, session=session, used=[entries[0].id])
    yield event
