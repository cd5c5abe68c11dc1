"""Changes a JSON text to hold other data, and keeps every byte of what stays the same."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from fn_registry.core import jsonc

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """Where a member of an object, or an element of a list, lies in the text."""

    start: int
    value: int
    end: int


@dataclass(frozen=True)
class Blank:
    """A member's new value: nothing, spelt as `text` unless that would lose a comment."""

    text: str


def squeezed(text: str) -> str:
    return "".join(text.removeprefix("\ufeff").split())


def outline(text: str) -> dict[str, str | None]:
    """The whole and its members, two deep, by "/key/key": the text of each that holds nothing."""
    body = text.removeprefix("\ufeff")
    layout = _Layout(body, "\n")
    if squeezed(layout.bare) in ("", "{}"):
        return {"": text}
    with suppress(ValueError, RecursionError):
        if isinstance(json.loads(layout.bare), dict):
            return layout.outline(layout.bare.index("{"), len(layout.bare.rstrip()))
    return {}


def rewritten(text: str, data: Any, newline: str) -> str:
    """`text` is valid JSON, comments aside. What is new is laid out as prettier would."""
    layout = _Layout(text, newline)
    start = len(layout.bare) - len(layout.bare.lstrip())
    old, end = _DECODER.raw_decode(layout.bare, start)
    return text[:start] + layout.value(start, end, old, data) + text[end:]


class _Layout:
    def __init__(self, text: str, newline: str) -> None:
        self._text, self._newline = text, newline
        self.bare = jsonc.without_comments(text)
        indented = re.search(r"^[ \t]+(?=\S)", self.bare, re.MULTILINE)
        self._step = indented[0] if indented else "  "

    def outline(self, start: int, end: int, pointer: str = "") -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for item in self._items(start, end, has_keys=True):
            place = f"{pointer}/{_DECODER.raw_decode(self.bare, item.start)[0]}"
            is_blank = squeezed(self.bare[item.value : item.end]) in ("{}", "[]", "null")
            found[place] = self._text[item.value : item.end] if is_blank else None
            if not pointer and self.bare[item.value] == "{":
                found |= self.outline(item.value, item.end, place)
        return found

    def value(self, start: int, end: int, old: Any, new: Any) -> str:
        if isinstance(new, Blank):
            emptied = self.value(start, end, old, type(old)())
            spelt = "{}" if new.text == "null" else squeezed(new.text)
            return new.text if squeezed(emptied) == spelt else emptied
        if old == new:
            return self._text[start:end]
        if type(old) is not type(new) or not isinstance(new, dict | list):
            return self._dumped(new, self._indent_at(start))
        items = self._items(start, end, isinstance(old, dict))
        return self._merged(start, end, items, old, new) if items else self._filled(start, end, new)

    def _merged(self, start: int, end: int, items: list[_Item], old: Any, new: Any) -> str:
        """An object or list in which each item that stays keeps its text and its comments."""
        pairs = _pairs(old, new)
        text, olds = self._text, list(old.values() if isinstance(old, dict) else old)
        last = items[-1]
        is_inline = "\n" not in self.bare[start : last.start]
        indent = None if is_inline else self._indent_at(last.start)
        parts: list[str] = []
        previous = None
        for place, key in pairs:
            if place is None:
                label = "" if isinstance(new, list) else f"{self._dumped(key, None)}: "
                gap = " " if indent is None else self._newline + indent
                body = label + self._dumped(new[key], indent)
            else:
                item = items[place]
                gap = self._gap_before(items, place, start)
                body = text[item.start : item.value]
                body += self.value(item.value, item.end, olds[place], new[key])
            if not parts and place != 0 and not gap.strip():
                gap = text[start + 1 : items[0].start]
            if parts and previous is not None and place == previous + 1:
                gap = text[items[previous].end : items[place].start]  # wherever its comma stands
            elif parts:
                gap = f",{gap}"
            parts.append(gap + body)
            previous = place
        kept = {place for place, _ in pairs}
        gaps = (self._gap_before(items, n, start) for n in range(len(items)) if n not in kept)
        # A comment above something that goes is still the user's.
        comments = "".join(gap.rstrip() for gap in gaps)
        inner = "".join(parts) + comments + text[last.end : end - 1]
        if comments and "\n" not in text[last.end : end]:
            inner += self._newline
        return text[start] + (inner if inner.strip() else "") + text[end - 1]

    def _filled(self, start: int, end: int, new: Any) -> str:
        """An object or list that held nothing, or only comments."""
        dumped = self._dumped(new, self._indent_at(start))
        return dumped[0] + self._text[start + 1 : end - 1].rstrip() + dumped[1:]

    def _gap_before(self, items: list[_Item], place: int, start: int) -> str:
        """The white space and comments there, less the comma."""
        begin, end = items[place - 1].end if place else start + 1, items[place].start
        comma = self.bare.find(",", begin, end)
        text = self._text
        return text[begin:end] if comma < 0 else text[begin:comma] + text[comma + 1 : end]

    def _items(self, start: int, end: int, has_keys: bool) -> list[_Item]:
        items = []
        at = self._next(start + 1)
        while at < end - 1:
            value = self._next(_DECODER.raw_decode(self.bare, at)[1]) if has_keys else at
            items.append(_Item(at, value, _DECODER.raw_decode(self.bare, value)[1]))
            at = self._next(items[-1].end)
        return items

    def _next(self, at: int) -> int:
        found = _BETWEEN.match(self.bare, at)
        return found.end() if found else at

    def _indent_at(self, at: int) -> str:
        line = self._text[self._text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _dumped(self, value: Any, indent: str | None) -> str:
        """On one line if `indent` is None."""
        step = None if indent is None else self._step
        text = json.dumps(value, indent=step, ensure_ascii=False)
        return text.replace("\n", f"{self._newline}{indent}")


def _pairs(old: Any, new: Any) -> list[tuple[int | None, Any]]:
    """For each key or index of `new`, the place in `old` that it takes over, if any."""
    if isinstance(old, dict):
        kept: list[tuple[int | None, Any]] = [(n, key) for n, key in enumerate(old) if key in new]
        return kept + [(None, key) for key in new if key not in old]
    sides = [list(map(json.dumps, side)) for side in (old, new)]
    pairs: list[tuple[int | None, Any]] = []
    for _, first, last, begin, end in SequenceMatcher(
        None, sides[0], sides[1], False
    ).get_opcodes():
        places = iter(range(first, last))
        pairs += [(next(places, None), index) for index in range(begin, end)]
    return pairs
