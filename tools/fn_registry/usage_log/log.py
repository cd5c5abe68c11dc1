"""The usage log: one JSON object a line, one file a UTC day. Hook path.

The log is user data, described in docs/monitoring.md. Keys may be added to a version; changing
what a key means needs a new version, and `parse` must go on reading all the earlier ones.
"""

from __future__ import annotations

import json
import os
import time

from fn_registry.core import state, system
from fn_registry.core.text import is_nameable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from fn_registry.core.action import Action
    from fn_registry.core.repo import Repo
    from fn_registry.match.judge import Verdict

VERSION = 1
DAY = 86_400
SHELL = "Bash"  # the `tool` of a command, whatever its client calls that
RUN = "run"  # the `tool` of an event that `fn run` wrote
REVIEW = "review"  # and of one that tells how the findings of the review before have fared
_YEAR_9000 = 221_845_392_000  # any later time cannot be shown as a date


class Event:
    """One tool call that a hook saw, or one `fn run`."""

    def __init__(
        self,
        time: float,
        tool: str,
        *,
        session: str = "",
        shape: str = "",
        used: Sequence[str] = (),
        match: str = "",
        hinted: bool = False,
        runs_fn: bool = False,
        client: str = "",
        late: bool = False,
        covered: str = "",
        code: bool = False,
        rechecked: int = 0,
        gone: int = 0,
    ) -> None:
        self.time = time
        self.tool = tool
        self.session = session
        self.shape = shape
        self.used = used
        self.match = match
        self.hinted = hinted
        self.runs_fn = runs_fn
        self.client = client  # "" if it is not known
        self.late = late  # the hook had no time, or no index, to judge it
        self.covered = covered  # the id of a function for the job, where typing it was no fault
        self.code = code  # it writes to a source file; all such writes are logged
        self.rechecked = rechecked  # findings of the last review
        self.gone = gone  # those of them that are no more

    @property
    def is_call(self) -> bool:
        """A Bash call with `fn run` in it is counted by the event that `fn run` writes."""
        return self.tool in (SHELL, RUN) and not self.runs_fn

    @property
    def uses(self) -> Sequence[str]:
        return () if self.runs_fn else self.used


def of_verdict(
    action: Action, verdict: Verdict, moment: float, session: str, hinted: bool = False
) -> Event:
    """The event that stands in the log for a judged action."""
    is_whole = all(change.whole for change in action.changes)
    matched = [each.hit.entry for each in verdict.rewrites if not each.hit.adds_nothing]
    covering = [each.hit.entry for each in verdict.rewrites if each.hit.adds_nothing]
    if verdict.ranking and verdict.ranking.excused:
        covering.append(verdict.ranking.excused)
    event = Event(
        moment,
        SHELL if action.command is not None else "Write" if is_whole else "Edit",
        session=session,
        used=sorted({entry.id for entry in verdict.used} - verdict.only_tested),
        code=verdict.writes_code,
        match=matched[0].id if matched else "",
        covered=covering[0].id if covering else "",
        hinted=hinted,
        runs_fn=bool(verdict.run_through_fn),
    )
    if verdict.commands:
        from fn_registry.usage_log import shapes

        event.shape = shapes.shape(verdict.commands)
    return event


def record_run(repo: Repo, *, session: str, function_id: str, client: str = "") -> None:
    append(repo, Event(time.time(), RUN, session=session, used=[function_id], client=client))


def append(repo: Repo, event: Event) -> None:
    """Add the event in one appending write, which keeps writers apart without a lock."""
    if not repo.common_dir:
        state.prepare(repo)
    line = _encode(event)
    path = system.join(folder(repo), _file_name(event.time))
    file = state.open_file(repo, path, os.O_RDWR | os.O_APPEND | os.O_CREAT)
    try:
        size = os.fstat(file).st_size
        os.lseek(file, max(size - 1, 0), os.SEEK_SET)
        torn = size and os.read(file, 1) != b"\n"
        os.write(file, b"\n" + line if torn else line)
    finally:
        os.close(file)


def parse(line: bytes) -> Event | None:
    """None for a line that is torn, or is not an event of a version that this release knows."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(fields, dict) or fields.get("v") != VERSION:
        return None
    event = Event(
        fields.get("t", -1),
        fields.get("tool", ""),
        session=fields.get("session", ""),
        shape=fields.get("shape", ""),
        used=fields.get("used", []),
        match=fields.get("match", ""),
        hinted=fields.get("hinted") is True,
        runs_fn=fields.get("runs_fn") is True,
        client=fields.get("client", ""),
        late=fields.get("late") is True,
        covered=fields.get("covered", ""),
        code=fields.get("code") is True,
        rechecked=fields.get("rechecked", 0),
        gone=fields.get("gone", 0),
    )
    if {type(event.gone), type(event.rechecked)} != {int} or not 0 <= event.gone <= event.rechecked:
        return None
    if not isinstance(event.time, (int, float)) or not 0 <= event.time < _YEAR_9000:
        return None
    if not event.tool or not isinstance(event.used, list):
        return None
    texts = (
        event.tool,
        event.session,
        event.shape,
        event.match,
        event.covered,
        event.client,
        *event.used,
    )
    # They end up on terminals and pages.
    is_text = all(isinstance(text, str) for text in texts) and is_nameable("".join(texts))
    return event if is_text else None


class Events:
    """Streams the events from `since` on, oldest first, and counts the lines it cannot read."""

    def __init__(self, repo: Repo, since: float = 0.0) -> None:
        self.repo = repo
        self.since = since
        self.skipped_lines = 0
        self.renamed: dict[str, str] = {}  # the ids to give in place of those that were logged

    def __iter__(self) -> Iterator[Event]:
        self.skipped_lines = 0
        for path in day_files(self.repo, self.since):
            lines = (state.read(self.repo, path) or b"").split(b"\n")  # it may be pruned meanwhile
            parsed = [parse(line) for line in lines if line.strip()]
            self.skipped_lines += parsed.count(None)
            events = [event for event in parsed if event and event.time >= self.since]
            for event in events if self.renamed else ():
                event.used = [self.renamed.get(each, each) for each in event.used]
                event.match = self.renamed.get(event.match, event.match)
            yield from sorted(events, key=lambda event: event.time)


def folder(repo: Repo) -> str:
    return system.join(repo.shared_dir, "usage")


def day_files(repo: Repo, since: float = 0.0) -> list[str]:
    """The paths of the files that can hold events from `since` on, oldest first."""
    names = state.names_in(repo, folder(repo))
    first = _file_name(since)
    return [
        system.join(folder(repo), name) for name in names if name >= first and _is_day_file(name)
    ]


def prune(repo: Repo, keep_days: int) -> None:
    """Delete the files whose every event is more than `keep_days` old."""
    first_kept = _file_name(time.time() - keep_days * DAY)
    for path in day_files(repo):
        if os.path.basename(path) < first_kept:
            state.remove(repo, path)


def _encode(event: Event) -> bytes:
    fields = {
        "v": VERSION,
        "t": round(event.time, 3),
        "tool": event.tool,
        "session": "".join(filter(str.isprintable, event.session)),
        "shape": event.shape,
        "used": event.used,
        "match": event.match,
        "hinted": event.hinted,
        "runs_fn": event.runs_fn,
        "client": event.client,
        "late": event.late,
        "covered": event.covered,
        "code": event.code,
        "rechecked": event.rechecked,
        "gone": event.gone,
    }
    present = {key: value for key, value in fields.items() if value}
    return json.dumps(present, separators=(",", ":")).encode() + b"\n"


def _file_name(moment: float) -> str:
    return time.strftime("%Y-%m-%d.jsonl", time.gmtime(max(moment, 0)))


def _is_day_file(name: str) -> bool:
    parts = name.removesuffix(".jsonl").split("-")
    digits = [len(part) if part.isdigit() else 0 for part in parts]
    return name.endswith(".jsonl") and digits == [4, 2, 2]
