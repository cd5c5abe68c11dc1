"""The figures that say whether the registry works, by window and by day."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median
from typing import Any

from fn_registry.indexer.workspace import Workspace
from fn_registry.usage_log import log

LISTED = 20  # functions in each table


@dataclass(slots=True)
class Violation:
    function_id: str
    time: float
    hinted: bool
    seconds_to_use: float | None = None  # until the next use in the same conversation

    @property
    def followed(self) -> bool:
        return self.seconds_to_use is not None


@dataclass(slots=True)
class Period:
    calls: int = 0
    registry_calls: int = 0
    late: int = 0  # calls that a hook counted but could not judge
    command_rewrites: int = 0
    writes: int = 0  # to source files
    code_rewrites: int = 0  # among those
    review_findings: int = 0  # that a later review has looked at again
    review_gone: int = 0
    uses: Counter[str] = field(default_factory=Counter)
    violations: list[Violation] = field(default_factory=list)

    def add(self, event: log.Event, violation: Violation | None = None) -> None:
        self.calls += event.is_call
        self.registry_calls += event.is_call and bool(event.uses)
        self.late += event.is_call and event.late
        self.command_rewrites += event.tool == log.SHELL and bool(event.match) and not event.code
        self.writes += event.code
        self.code_rewrites += event.code and bool(event.match)
        self.review_findings += event.rechecked
        self.review_gone += event.gone
        self.uses.update(event.uses)
        if violation:
            self.violations.append(violation)

    @property
    def is_empty(self) -> bool:
        return not (
            self.calls or self.writes or self.uses or self.violations or self.review_findings
        )

    @property
    def reg_percent(self) -> float:
        return round(100 * self.registry_calls / self.calls, 1) if self.calls else 0.0

    @property
    def followed(self) -> int:
        return sum(violation.followed for violation in self.violations)

    @property
    def rewrite_rate(self) -> float | None:
        """Of both kinds, for every 100 calls."""
        return _percent(len(self.violations), self.calls)

    @property
    def waits(self) -> list[float]:
        return [v.seconds_to_use for v in self.violations if v.seconds_to_use is not None]

    @property
    def median_seconds_to_use(self) -> float | None:
        return round(median(self.waits), 1) if self.waits else None

    def top(self) -> list[dict[str, Any]]:
        return [{"id": id_, "uses": uses} for id_, uses in ranked(self.uses)[:LISTED]]

    def as_json(self) -> dict[str, Any]:
        return {
            "calls": self.calls,
            "registry_calls": self.registry_calls,
            "reg_percent": self.reg_percent,
            "violations": len(self.violations),
            "rewrite_rate": self.rewrite_rate,
            "followed": self.followed,
            "median_seconds_to_use": self.median_seconds_to_use,
            "late": self.late,
            "command_rewrites": self.command_rewrites,
            # One that was typed around an `fn run` is no call by itself.
            "command_rewrite_percent": _percent(min(self.command_rewrites, self.calls), self.calls),
            "writes": self.writes,
            "code_rewrites": self.code_rewrites,
            "code_rewrite_percent": _percent(self.code_rewrites, self.writes),
            "review_findings": self.review_findings,
            "review_gone": self.review_gone,
            "review_gone_percent": _percent(self.review_gone, self.review_findings),
        }


@dataclass(slots=True)
class Stats:
    """The last `days` times 24 hours before `now`, and as many before those."""

    days: int
    now: float
    muted: Collection[str] = ()  # ids and names, as fn.toml has them
    muted_by_name: Collection[str] = ()  # the ids that those names stand for
    current: Period = field(default_factory=Period)
    previous: Period = field(default_factory=Period)
    by_day: dict[date, Period] = field(default_factory=lambda: defaultdict(Period))  # local days
    skipped_lines: int = 0
    log_start: float | None = None  # the time of the oldest event kept

    @property
    def is_empty(self) -> bool:
        return self.current.is_empty and self.previous.is_empty

    @property
    def current_start(self) -> float:
        return self.now - self.days * log.DAY

    @property
    def previous_start(self) -> float:
        return self.now - 2 * self.days * log.DAY

    def add_all(self, events: Iterable[log.Event]) -> None:
        """Count events of the two windows, given oldest first."""
        waiting: dict[tuple[str, str], list[Violation]] = defaultdict(list)
        for event in events:
            for function_id in event.uses:
                for earlier in waiting.pop((event.session, function_id), ()):
                    earlier.seconds_to_use = event.time - earlier.time
            violation = Violation(event.match, event.time, event.hinted) if event.match else None
            if violation and event.session:
                waiting[event.session, event.match].append(violation)
            window = self.current if event.time >= self.current_start else self.previous
            window.add(event, violation)
            self.by_day[date.fromtimestamp(event.time)].add(event, violation)

    def each_day(self) -> list[tuple[date, Period]]:
        """Every day that the windows touch, quiet ones too."""
        first, last = date.fromtimestamp(self.previous_start), date.fromtimestamp(self.now)
        days = (first + timedelta(offset) for offset in range((last - first).days + 1))
        return [(day, self.by_day.get(day) or Period()) for day in days]

    def change(self) -> dict[str, float | None]:
        """Current minus previous; None where there is nothing to compare with."""
        now, before = self.current.as_json(), self.previous.as_json()
        if self.current.is_empty or self.previous.is_empty:
            return dict.fromkeys(now)
        unknown = {key for key in now if None in (now[key], before[key])}
        if not (self.current.calls and self.previous.calls):
            unknown.add("reg_percent")
        return {key: None if key in unknown else round(now[key] - before[key], 1) for key in now}

    def rewritten(self) -> list[dict[str, Any]]:
        violations = self.current.violations
        followed = Counter(v.function_id for v in violations if v.followed)
        return [
            {"id": id_, "count": count, "followed": followed[id_]}
            for id_, count in ranked(Counter(v.function_id for v in violations))[:LISTED]
        ]

    def never_followed(self) -> list[dict[str, Any]]:
        """Hinted in either window, followed in neither, and not muted yet."""
        violations = self.previous.violations + self.current.violations
        settled = {v.function_id for v in violations if v.followed}
        settled.update(self.muted, self.muted_by_name)
        hints = Counter(v.function_id for v in violations if v.hinted)
        unheeded = [(id_, count) for id_, count in ranked(hints) if id_ not in settled]
        return [{"id": id_, "hints": count} for id_, count in unheeded[:LISTED]]

    def as_json(self) -> dict[str, Any]:
        return {
            "days": self.days,
            "current": self.current.as_json(),
            "previous": self.previous.as_json(),
            "change": self.change(),
            "top": self.current.top(),
            "rewritten": self.rewritten(),
            "never_followed": self.never_followed(),
            "skipped_lines": self.skipped_lines,
        }


def of_workspace(workspace: Workspace, days: int, now: float | None = None) -> Stats:
    """Under the workspace's settings, and with the ids that functions have today."""
    stats = Stats(days, now or time.time(), workspace.config.muted)
    events = workspace.events(since=stats.previous_start)
    # What a wrong clock put in the far future would otherwise stay current for ever.
    stats.add_all(event for event in events if event.time < stats.now + log.DAY)
    stats.skipped_lines = events.skipped_lines
    stats.log_start = next((event.time for event in log.Events(workspace.repo)), None)
    with workspace.index() as index:
        stats.muted_by_name = {entry.id for entry in index.by_name(stats.muted)}
    return stats


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Highest first, and ties by id, so that the order never depends on the order of events."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
