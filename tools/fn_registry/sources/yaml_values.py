"""YAML as text, lists and mappings, within limits, and with its errors in plain words."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from fn_registry.core.errors import FnError

MAX_DEPTH = 20

_QUOTE_IT = "put the value in double quotes"


def parse(lines: list[str], max_size: int) -> tuple[Any, dict[str, int]]:
    """The value, and the line of each top-level key."""
    builder = _Builder(YAML(typ="base", pure=True).parse("\n".join(lines) + "\n"), max_size)
    try:
        return builder.document(), builder.key_lines
    except YAMLError as error:
        raise _explained(error, lines) from error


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

    def __init__(self, stream: Iterator[Any], max_size: int) -> None:
        self._max_size = max_size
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
        if self._size > self._max_size:
            raise FnError("YAML aliases expand the card past 1 MB; remove them", line=line)
