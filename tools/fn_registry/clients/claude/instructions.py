"""Which of a repository's instruction files Claude Code gives to the model."""

import posixpath
import re
from collections.abc import Callable

from fn_registry.core import markdown

DEFAULT = "CLAUDE.md"
SHARED = (DEFAULT, ".claude/CLAUDE.md")
PERSONAL = "CLAUDE.local.md"
FALLBACK = "AGENTS.md"  # loaded only where there is none of the three above

_MAX_HOPS = 4
_IMPORT = re.compile(r"(?<!\S)@([^\s#]+)")
_NOT_PROSE = re.compile(r"`[^`]*`|<!--.*?-->", re.DOTALL)


def loaded(read: Callable[[str], str | None], personal: bool = True) -> list[str]:
    """The files that a client started at the root loads, each before those that it imports.

    `read` gives a file's text, or None. Without `personal`, this is what a teammate gets.
    """
    names = (*SHARED, PERSONAL) if personal else SHARED
    wanted = [name for name in names if read(name) is not None] or [FALLBACK]
    found: list[str] = []
    for _ in range(1 + _MAX_HOPS):
        texts = {p: text for p in wanted if p not in found and (text := read(p)) is not None}
        found += texts
        wanted = [each for path, text in texts.items() for each in _imports(path, text)]
    return found


def _imports(path: str, text: str) -> list[str]:
    if "@" not in text:
        return []
    prose = (token.content for token in markdown.blocks(text) if token.type == "inline")
    names = (name for part in prose for name in _IMPORT.findall(_NOT_PROSE.sub("", part)))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names]
