"""Reads the tool calls out of any client's transcript, a line at a time."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from fn_registry import clients
from fn_registry.clients.shared.client import text
from fn_registry.core import system
from fn_registry.core.action import Action

# Decoding a line can take nine times its size. Only pasted images come near this.
MAX_LINE_BYTES = 12_000_000

_TELLING_BYTES = 400
_DECODER = json.JSONDecoder()


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str  # the same in every file that repeats the call; may be empty
    session: str
    started_in: str  # where the client was started
    cwd: str
    action: Action  # its paths are absolute, or relative to `cwd`
    time: float = 0  # if it is known


class Transcript:
    def __init__(
        self,
        path: Path,
        on_read: Callable[[int], None] = lambda size: None,
        roots: Collection[str] = (),
    ) -> None:
        """`roots` picks the conversations out of a file that holds those of every project."""
        self.path = path
        self.on_read = on_read
        self.roots = roots
        self.skipped_lines = 0
        self.line = 0  # of the record read last

    def tool_calls(self) -> Iterator[ToolCall]:
        start = self.start()
        client = next((each for each in clients.every() if each.wrote(start)), clients.get())
        for call in client.calls(self):
            if call.action.command or any(change.new for change in call.action.changes):
                yield call

    def start(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(_TELLING_BYTES)

    def first(self, read: Callable[[Any], str]) -> str:
        """The first text that `read` finds in a record; "" for none, or if the file is closed."""
        try:
            return next(filter(None, map(read, self.records())), "")
        except OSError:
            return ""

    def records(self) -> Iterator[Any]:
        for line in self._lines():
            at = 0
            while at < len(line):  # two writers can leave two records on one line
                try:
                    record, at = _DECODER.raw_decode(line, at)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict):
                    self.skipped_lines += 1
                    break
                yield record
                while line[at : at + 1].isspace():
                    at += 1

    def _lines(self) -> Iterator[str]:
        with self.path.open("rb") as file:
            overlong = False
            while piece := file.readline(MAX_LINE_BYTES):
                self.on_read(len(piece))
                self.line += not overlong
                continues = len(piece) == MAX_LINE_BYTES and not piece.endswith(b"\n")
                if continues and not overlong:
                    self.skipped_lines += 1
                elif not overlong:
                    yield piece.strip().decode("utf-8-sig", "replace")
                overlong = continues


def time_of(record: Any) -> float:
    try:
        return datetime.fromisoformat(text(record, "timestamp")).timestamp()
    except (ValueError, OverflowError):
        return 0


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.jsonl") if path.is_file())


def is_within(folder: str, roots: Collection[str]) -> bool:
    path = f"{system.normpath(folder)}/"
    return any(path.startswith(system.join(root, "")) for root in roots)


def started_within(
    paths: Iterable[Path], roots: Collection[str], read_folder: Callable[[Any], str]
) -> list[Path]:
    return [path for path in paths if is_within(Transcript(path).first(read_folder), roots)]
