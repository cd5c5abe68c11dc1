"""A Markdown file's YAML front-matter. Every scalar stays the text that was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from fn_registry.core.errors import FnError

MAX_BYTES = 1_000_000
MAX_DEPTH = 20

_QUOTE_IT = "put the value in double quotes"


@dataclass
class FrontMatter:
    fields: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # where each top-level key stands
    body: str = ""


def header_of(head: bytes) -> bytes | None:
    """The raw front-matter in a file's first bytes, however it was encoded; None if it has none.

    Only good for deciding whether the file is meant as a card, and so deserves an error.
    """
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not re.match(rb"---[ \t]*[\r\n]", start):
        return None
    return re.split(rb"[\r\n]---", start, maxsplit=1)[0]


def parse(raw: bytes) -> FrontMatter:
    """Raises an `FnError` with the line, which the caller gives a path."""
    if len(raw) > MAX_BYTES:
        raise FnError("the card is over 1 MB; move the long part to another file", line=1)
    lines = re.split(r"\r\n|\r|\n", _decode(raw))
    opening = next(number for number, line in enumerate(lines) if line.strip())
    rest = range(opening + 1, len(lines))
    closing = next((n for n in rest if lines[n].rstrip() in ("---", "...")), None)
    if closing is None:
        message = "the front-matter is never closed; add a line with only `---` below the fields"
        raise FnError(message, line=opening + 1)

    # Blank lines in place of the opening keep the parser's line numbers true to the file.
    header = [""] * (opening + 1) + lines[opening + 1 : closing]
    # Text copied from a web page has no-break spaces, which YAML would take as part of a key.
    header = [line.replace("\xa0", " ") for line in header]
    builder = _Builder(YAML(typ="base", pure=True).parse("\n".join(header) + "\n"))
    try:
        fields = builder.document()
    except YAMLError as error:
        raise _explained(error, header) from error
    if not isinstance(fields, dict):
        message = "the front-matter must be `field: value` lines, with a space after each colon"
        raise FnError(message, line=opening + 2)
    body = "\n".join(lines[closing + 1 :]).lstrip("\n").rstrip()
    return FrontMatter(fields, builder.key_lines, body)


def _decode(raw: bytes) -> str:
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise FnError("the file is not UTF-8; save it as UTF-8", line=line) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FnError("the file has NUL bytes, as UTF-16 does; save it as UTF-8", line=line)
    return text


def _explained(error: YAMLError, header: list[str]) -> FnError:
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    context = getattr(error, "context", None) or ""
    # An unclosed quote or bracket, or a line with no colon, is only noticed further down.
    at_context = any(clue in context for clue in ("quoted", "flow", "simple key"))
    if mark := getattr(error, "context_mark" if at_context else "problem_mark", None):
        number = min(mark.line, len(header) - 1)
    else:
        number = "\n".join(header).count("\n", 0, getattr(error, "position", 0))
    unspaced = [n for n, line in enumerate(header[: number + 1]) if re.match(r"\w+:\S", line)]
    if unspaced:
        number, message = unspaced[0], "YAML does not see this field; add a space after the colon"
    elif re.match(r" *\t", header[number]):
        message = "a tab indents this line, which YAML forbids; indent with spaces"
    elif "mapping values" in problem:
        message = f"a colon and a space inside a value start a new field in YAML; {_QUOTE_IT}"
    elif "simple key" in context:
        message = "this line is no `field: value`; add a colon and a space, or indent it"
    elif "escape" in problem or "escape" in str(error):
        message = "a backslash inside double quotes is an escape; use single quotes"
    else:
        message = f"not valid YAML ({problem}); close any quote or bracket, or {_QUOTE_IT}"
    return FnError(message, line=number + 1)


class _Builder:
    """Builds values from parser events, so that a limit is met before the work is done."""

    def __init__(self, stream: Iterator[Any]) -> None:
        self.key_lines: dict[str, int] = {}
        self._stream = stream
        self._size = 0
        self._deepest = 0
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, depth

    def document(self) -> Any:
        first = next((e for e in self._stream if isinstance(e, events.NodeEvent)), None)
        value = self._value(first, 0) if first else {}
        for _ in self._stream:  # what follows may still be an error
            pass
        return value

    def _value(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise FnError(f"`*{event.anchor}` reads as a YAML alias; {_QUOTE_IT}", line=line)
            value, size, height = self._anchors[event.anchor]
            self._count(size, depth + height, line)
            return value
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise FnError(f"`{event.tag}` reads as a YAML tag; {_QUOTE_IT}", line=line)

        size_before, deepest_before, self._deepest = self._size, self._deepest, depth
        if isinstance(event, events.ScalarEvent):
            self._count(len(event.value), depth, line)
            # JSON writers spell an emoji as two escapes, which YAML leaves as two halves.
            value = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        else:
            self._count(1, depth + 1, line)
            is_list = isinstance(event, events.SequenceStartEvent)
            value = self._list(depth + 1) if is_list else self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - size_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _list(self, depth: int) -> list[Any]:
        return [self._value(event, depth) for event in self._children()]

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            key, line = self._value(event, depth), event.start_mark.line + 1
            if not isinstance(key, str):
                raise FnError(f"braces start a mapping in YAML; {_QUOTE_IT}", line=line)
            if key in mapping:
                raise FnError(f"`{key}` is given twice; keep one", line=line)
            if depth == 1:
                self.key_lines[key] = line
            mapping[key] = self._value(next(self._stream), depth)
        return mapping

    def _count(self, size: int, depth: int, line: int) -> None:
        self._size += max(size, 1)
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise FnError(f"the YAML is nested over {MAX_DEPTH} deep; flatten it", line=line)
        if self._size > MAX_BYTES:
            raise FnError("YAML aliases expand the card past 1 MB; remove them", line=line)
