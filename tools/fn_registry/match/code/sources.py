"""The repository's files as a change leaves them, for comparing syntax trees. Hook path."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import lru_cache

from fn_registry import languages
from fn_registry.core import system
from fn_registry.core.source import MAX_SOURCE_BYTES, Source
from fn_registry.languages.shared.neighbours import OnDisk
from fn_registry.match.code.relation import Piece
from fn_registry.terms import code_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.core.action import Change
    from fn_registry.core.repo import Repo
    from fn_registry.languages.shared.parsed import Parsed
    from fn_registry.store.code import Stored

InGit = Callable[[str], str | None]

_CHARS_PER_COLLECTION = 1_500_000


class Sources(OnDisk):
    def __init__(
        self, repo: Repo, changes: Iterable[Change] = (), in_git: InGit | None = None
    ) -> None:
        """`in_git` gives the text of a file that is not on disk as it is judged, else None."""
        super().__init__(repo)
        self._changed = {change.path: change.new for change in changes if change.whole}
        self._in_git = in_git

    def text(self, path: str, limit: int = MAX_SOURCE_BYTES) -> str:
        if (text := self._off_disk(path)) is not None:
            return text[:limit]
        return self._read(path, limit) if super().exists(path) else ""

    def exists(self, path: str) -> bool:
        text = self._off_disk(path)
        return super().exists(path) if text is None else bool(text)

    def piece(self, stored: Stored) -> Piece | None:
        """None where the file no longer has that function."""
        file = parse(stored.path, self._source_of(stored), False)
        namesakes = (d for d in file.definitions if d.symbol == stored.symbol) if file else ()
        # The index may be behind the file, and overloads share a symbol.
        for found in sorted(namesakes, key=lambda found: abs(found.line - stored.line)):
            if code_text.body(code_text.split(found)[2]) == stored.body:
                return Piece(found.file, found.line, found.end_line, True)
        return None

    def _source_of(self, stored: Stored) -> str:
        if not system.isabs(stored.path):
            return self.text(stored.path)
        try:  # of one of the user's libraries
            return Source.of_file(stored.path, MAX_SOURCE_BYTES).text
        except OSError:
            return ""

    def _off_disk(self, path: str) -> str | None:
        if path in self._changed or not self._in_git:
            return self._changed.get(path)
        return self._in_git(path)


class _Parser:
    """A syntax tree is held by a cycle, and Python cannot see its size to know when to collect."""

    def __init__(self) -> None:
        self._chars = 0

    def __call__(self, path: str, text: str, fragment: bool = False) -> Parsed | None:
        self._chars += len(text)
        if self._chars > _CHARS_PER_COLLECTION and gc.isenabled():
            self._chars = 0
            gc.collect()
        return languages.parse(path, text, fragment)


parse_anew = _Parser()
parse = lru_cache(maxsize=8)(parse_anew)
