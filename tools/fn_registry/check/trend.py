"""Duplicate lines over time, from git's first-parent history alone."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fn_registry import __version__
from fn_registry.check.history import History
from fn_registry.core import git, progress, state
from fn_registry.core.errors import FnError, UsageError
from fn_registry.indexer.workspace import Workspace
from fn_registry.store.reader import FORMAT

DAYS, POINTS = 180, 12
SHALLOW = "This clone is shallow, so the trend starts late. `git fetch --unshallow` gets the rest."

_DAY = 86_400


class Point(NamedTuple):
    commit: str
    date: str  # in UTC
    groups: int
    lines: int
    source_lines: int


class Trend(NamedTuple):
    points: list[Point]  # the oldest first
    is_cut_short: bool  # by a shallow clone

    def as_json(self) -> dict[str, Any]:
        return {"points": [point._asdict() for point in self.points], "shallow": self.is_cut_short}


def of(workspace: Workspace, days: int = DAYS, count: int = POINTS) -> Trend:
    """The days count back from the last commit, so that the clock changes nothing."""
    repo = workspace.repo
    if not git.head(repo):
        raise UsageError("a trend needs git, and a commit; `fn check --all` needs neither")
    commits = git.first_parents(repo)
    start = commits[0][1] - days * _DAY
    is_cut_short = commits[-1][1] > start and git.is_shallow(repo)
    return Trend(_remembered(workspace, _spread(commits, start, count)), is_cut_short)


def _spread(commits: list[tuple[str, int]], start: int, count: int) -> list[tuple[str, int]]:
    """Newest first, at even steps of time. A rebase may have left the dates out of order."""
    last = max(at for at, (_, time) in enumerate(commits) if time >= start)
    inside, end = commits[: last + 1], commits[0][1]
    if len(inside) <= count:
        return inside
    step = (end - inside[-1][1]) / max(count - 1, 1)
    if step <= 0:  # they were all made at once
        return [inside[round(n * last / max(count - 1, 1))] for n in range(count)]
    moments = (end - n * step for n in range(count))
    found = (next((one for one in inside if one[1] <= at), inside[-1]) for at in moments)
    return list(dict.fromkeys(found))


def _remembered(workspace: Workspace, commits: list[tuple[str, int]]) -> list[Point]:
    """The last answer is kept whole, since each point builds on the one after it."""
    repo = workspace.repo
    question = repr((__version__, FORMAT, commits, workspace.config.for_checks()))
    key, path = hashlib.sha256(question.encode()).hexdigest(), f"{repo.state_dir}/trend.json"
    with suppress(OSError, FnError, ValueError, TypeError, KeyError):
        state.prepare(repo)
        return [Point(*row) for row in json.loads(state.read(repo, path) or b"")[key]]
    points = list(_measured(workspace, commits))[::-1]
    with suppress(OSError, FnError):
        if os.path.isdir(repo.state_dir):
            state.write(repo, path, json.dumps({key: points}).encode())
    return points


def _measured(workspace: Workspace, commits: list[tuple[str, int]]) -> Iterator[Point]:
    with closing(History(workspace)) as history:
        for commit, time in progress.track(commits, "Going back", len(commits), at_least=2):
            groups, source_lines = history.at(commit)
            date = datetime.fromtimestamp(time, UTC).date().isoformat()
            yield Point(commit, date, len(groups), sum(g.lines for g in groups), source_lines)
