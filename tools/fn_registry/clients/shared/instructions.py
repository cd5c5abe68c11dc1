"""Follows the `@file` imports of instruction files."""

import posixpath
import re
from collections.abc import Callable, Iterable

from fn_registry.core import markdown

_MAX_HOPS = 4
_IMPORT = re.compile(r"(?<!\S)@([^\s#]+)")


def with_imports(read: Callable[[str], str | None], wanted: Iterable[str]) -> list[str]:
    """Those of these files that exist, each before those that it imports."""
    found: list[str] = []
    for _ in range(1 + _MAX_HOPS):
        texts = {p: text for p in wanted if p not in found and (text := read(p)) is not None}
        found += texts
        wanted = [each for path, text in texts.items() for each in _imports(path, text)]
    return found


def _imports(path: str, text: str) -> list[str]:
    if "@" not in text:
        return []
    names = (name for run in markdown.runs_of_text(text) for name in _IMPORT.findall(run))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names]
