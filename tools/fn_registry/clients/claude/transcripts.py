"""Reads the tool calls out of Claude Code's transcripts, a line at a time."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Decoding a line can take nine times its size. Only pasted images come near this.
MAX_LINE_BYTES = 12_000_000

_DECODER = json.JSONDecoder()


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolCall:
    id: str  # the same in every file that repeats the call; may be empty
    session: str
    cwd: str
    tool: str  # "Bash", "Write" or "Edit"
    text: str  # the command, or the text written
    replaced: str = ""  # what an Edit took out
    file_path: str = ""


class Transcript:
    def __init__(self, path: Path, on_read: Callable[[int], None] = lambda size: None) -> None:
        self.path = path
        self.on_read = on_read
        self.skipped_lines = 0
        self.first_cwd = ""  # where the client was started; known once a record has said so

    def read_first_cwd(self) -> str:
        for _ in self._records():
            if self.first_cwd:
                break
        return self.first_cwd

    def tool_calls(self) -> Iterator[ToolCall]:
        for record in self._records():
            for block in _assistant_blocks(record):
                if _text(block, "type") == "tool_use" and (call := self._call(record, block)):
                    yield call

    def _call(self, record: Any, block: Any) -> ToolCall | None:
        tool, given = _text(block, "name"), _field(block, "input")
        replaced = ""
        if tool == "Bash":
            text = _text(given, "command")
        elif tool == "Write":
            text = _text(given, "content")
        elif tool in ("Edit", "MultiEdit"):
            edits = _items(given, "edits") or [given]
            text = "\n".join(_text(edit, "new_string") for edit in edits)
            replaced = "\n".join(_text(edit, "old_string") for edit in edits)
            tool = "Edit"
        else:
            return None
        if not text:
            return None
        return ToolCall(
            id=_text(block, "id"),
            session=_text(record, "sessionId") or self.path.stem,
            cwd=_text(record, "cwd") or self.first_cwd,
            tool=tool,
            text=text,
            replaced=replaced,
            file_path=_text(given, "file_path"),
        )

    def _records(self) -> Iterator[Any]:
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
                self.first_cwd = self.first_cwd or _text(record, "cwd")
                yield record
                while line[at : at + 1].isspace():
                    at += 1

    def _lines(self) -> Iterator[str]:
        with self.path.open("rb") as file:
            overlong = False
            while piece := file.readline(MAX_LINE_BYTES):
                self.on_read(len(piece))
                continues = len(piece) == MAX_LINE_BYTES and not piece.endswith(b"\n")
                if continues and not overlong:
                    self.skipped_lines += 1
                elif not overlong:
                    yield piece.strip().decode("utf-8-sig", "replace")
                overlong = continues


def _assistant_blocks(record: Any) -> list[Any]:
    """Many kinds of record have a `message`, but only the assistant's holds calls it made."""
    if _text(record, "type") == "progress":  # a subagent's record, wrapped by its parent
        record = _field(_field(record, "data"), "message")
        if _text(record, "type") not in ("assistant", ""):
            return []
    elif _text(record, "type") != "assistant":
        return []
    return _items(_field(record, "message"), "content")


def _field(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _text(value: Any, key: str) -> str:
    found = _field(value, key)
    # JSON can spell half a surrogate pair, which neither SQLite nor a terminal accepts.
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def _items(value: Any, key: str) -> list[Any]:
    found = _field(value, key)
    return found if isinstance(found, list) else []
