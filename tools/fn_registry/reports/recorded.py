"""The calls that transcripts record, each once, with paths as they are in this repository."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from fn_registry.clients.shared.transcripts import ToolCall, Transcript
from fn_registry.core import system
from fn_registry.core.action import Action, Change
from fn_registry.core.repo import Repo
from fn_registry.reports.checkouts import Checkouts


@dataclass(frozen=True, slots=True)
class Call:
    action: Action
    session: str
    time: float  # 0 if it is not known
    path: Path  # of the transcript
    line: int  # 0 where that has no lines
    cwd: str  # as it was on the machine that recorded it


class Calls:
    """Streams them, and keeps count of what it could not read."""

    def __init__(
        self, repo: Repo, files: Iterable[Path], on_read: Callable[[int], None] = lambda size: None
    ) -> None:
        self._places, self._files, self._on_read = Checkouts(repo), files, on_read
        self.unreadable_files: list[str] = []
        self.skipped_lines = 0

    def __iter__(self) -> Iterator[Call]:
        # A nameless database is temporary and spills to disk: there can be millions of ids.
        with closing(sqlite3.connect("")) as seen:
            seen.execute("CREATE TABLE calls (id_hash INTEGER PRIMARY KEY)")
            for path in self._files:
                transcript = Transcript(path, self._on_read, self._places.roots)
                try:
                    for call in transcript.tool_calls():
                        if _is_new(seen, call):
                            action, line = self._placed(call), transcript.line
                            cwd = system.join(call.cwd, call.action.folder).rstrip("/")
                            yield Call(action, call.session, call.time, path, line, cwd)
                except OSError:
                    self.unreadable_files.append(os.fspath(path))
                self.skipped_lines += transcript.skipped_lines

    def _placed(self, call: ToolCall) -> Action:
        def relative(path: str) -> str | None:
            return self._places.relative(system.join(call.cwd, path), call.started_in)

        given = call.action
        changes = (Change(relative(c.path) or c.path, c.old, c.new, c.whole) for c in given.changes)
        return Action(given.command, changes, relative(given.folder) or "")


def _is_new(seen: sqlite3.Connection, call: ToolCall) -> bool:
    """A resumed conversation, or a subagent's parent, repeats calls that another file holds."""
    insert = "INSERT OR IGNORE INTO calls VALUES (?)"
    return not call.id or seen.execute(insert, (hash(call.id),)).rowcount == 1
