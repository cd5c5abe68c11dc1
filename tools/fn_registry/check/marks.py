"""The `fn:distinct` marks, with their reasons, and those that no longer excuse anything."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fn_registry import languages
from fn_registry.core.action import Change
from fn_registry.core.text import without_controls
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.match.code.sources import Sources
from fn_registry.match.judge import Judge
from fn_registry.store import code
from fn_registry.store.reader import Index
from fn_registry.terms.code_text import DISTINCT, distinct_lines

_REASON = re.compile(rf"{DISTINCT}[\s:–—-]*(.*?)\s*(?:\*/|-->|$)")


class Mark(NamedTuple):
    path: str
    line: int
    reason: str
    covers: range  # the lines of what it stands on

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" + f" ({self.reason})" * bool(self.reason)


def in_text(path: str, text: str) -> list[Mark]:
    file = languages.parse(path, text) if DISTINCT in text else None
    return list(_marks(file)) if file else []


def in_repository(index: Index, sources: Sources) -> list[Mark]:
    return [mark for path in code.paths(index) for mark in in_text(path, sources.text(path))]


def idle(index: Index, sources: Sources) -> Iterator[Mark]:
    """Their files are judged as if they were new, and had no marks."""
    marks = in_repository(index, sources)
    for path in dict.fromkeys(mark.path for mark in marks):
        bare = Change(path, "", sources.text(path).replace(DISTINCT, ""))
        found = Judge(index, muted=()).written([bare]).to_tell([bare])
        places = [(finding.line, finding.end_line) for finding in found]
        places += ((e.line, e.end_line) for one in found for e in one.existing if e.path == path)
        alike = {line for first, last in places for line in range(first, last + 1)}
        yield from (m for m in marks if m.path == path and alike.isdisjoint(m.covers))


def _marks(file: Parsed) -> Iterator[Mark]:
    marked = distinct_lines(file)
    for line in sorted(marked):
        if found := _REASON.search(file.lines[line - 1]):
            last = line
            while last + 1 in marked:
                last += 1
            headed = (d for d in file.definitions if d.first_line <= last and line <= d.line + 1)
            end = max((definition.end_line for definition in headed), default=last + 1)
            yield Mark(file.path, line, without_controls(found[1]), range(line, end + 1))
