"""The repository's files as a merge would leave them. Nothing here writes to disk."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from fn_registry import languages
from fn_registry.core import files, listing
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.core.source import MAX_SOURCE_BYTES, Source
from fn_registry.languages.shared.neighbours import OnDisk
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax import words
from fn_registry.match.code.sources import parse_anew
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice
from fn_registry.sources import exclusions

_WORD = re.compile(r"[\w$]+")
_TREES_KEPT = 40
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_NOT_OURS = ("vendored", exclusions.GENERATED, "test data")
_LIST_A_FOLDER = words("""autoload AutoLoad glob globSync iter_modules iterdir listdir readdir
    readdirSync requireAll scandir walk_packages""")
# Many times quicker than `_WORD` on a whole repository.
_APART = bytes(byte if byte < 128 and _WORD.match(chr(byte)) else ord(" ") for byte in range(256))


class _Version(NamedTuple):
    source: Source
    text: str


class Draft(OnDisk):
    def __init__(self, repo: Repo) -> None:
        super().__init__(repo)
        self._on_disk: dict[str, _Version | None] = {}
        self._edited: dict[str, _Version] = {}
        self._history: list[tuple[str, _Version | None]] = []
        self._discarded: dict[str, str] = {}
        self._holders: dict[str, set[str]] = {}  # by word, the files on disk that have it
        self._expected = {*_LIST_A_FOLDER, "context"}
        self._is_on_disk = cache(super().exists)
        self._parse = lru_cache(maxsize=_TREES_KEPT)(parse_anew)
        self._openings: dict[tuple[str, int], str] = {}
        self._listings: dict[str, tuple[list[str], list[str]]] = {}

    # Reading

    @cached_property
    def _inventory(self) -> listing.Inventory:
        return listing.inventory(self._repo)

    @cached_property
    def paths(self) -> list[str]:
        """Every file that git knows or would add, before the merge."""
        return sorted(self._inventory.tracked | self._inventory.untracked)

    def text(self, path: str, limit: int = MAX_SOURCE_BYTES) -> str:
        version = self._version(path)
        return version.text[:limit] if version else ""

    def exists(self, path: str) -> bool:
        return path in self._edited or self._is_on_disk(path)

    def beside(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        new = (path for path in self._edited if not self._on_disk[path])
        made = (p for p in new if posixpath.dirname(p) == folder and p.endswith(suffixes))
        return sorted({*super().beside(folder, suffixes), *made})

    def is_executable(self, path: str) -> bool:
        return path in (self._inventory.executable or ())

    def parsed(self, path: str) -> Parsed | None:
        """As it is now: the nodes of an earlier answer are no good once the file is edited."""
        return self._parse(path, self.text(path))

    def line_now(self, path: str, line: int) -> int:
        """Where a line of the file on disk has moved to or, if it changed, what took its place."""
        if not (before := self._on_disk.get(path)) or path not in self._edited:
            return line
        old, new = before.text.split("\n"), self.text(path).split("\n")
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if start < line <= end:
                return max(min(new_start + line - start, new_end), 1)
        return line

    def texts(self, suffixes: tuple[str, ...] = ("",)) -> Iterator[tuple[str, str]]:
        """Each file as it was before the merge. It reads them all, so ask once in a run."""
        return ((path, self.text_on_disk(path)) for path in self.paths if path.endswith(suffixes))

    def text_on_disk(self, path: str) -> str:
        """It is not kept."""
        version = self._on_disk.get(path) or self._load(path)
        return version.text if version else ""

    def expect(self, names: Iterable[str]) -> None:
        """These will be asked of `mentioning`, which can then look for all in one pass."""
        self._expected.update(names)

    def mentioning(self, word: str) -> list[str]:
        """The files of any kind that have this identifier, also in a string or a comment."""
        if word not in self._holders:
            self._look_for({word, *self._expected} - self._holders.keys())
        found = self._holders[word]
        return sorted(p for p in found if p not in self._edited or word in self._edited[p].text)

    def may_be_listed(self, folder: str) -> bool:
        """Whether code may load whatever lies there, as it would plugins, so also a new file."""
        named = re.compile(rf"""[/.'"`]{re.escape(posixpath.basename(folder))}(?:['"`]|/['"`*])""")
        listers = {path for word in _LIST_A_FOLDER for path in self.mentioning(word)}
        listers.update(p for p in self.mentioning("context") if "require.context" in self.text(p))
        return any(
            posixpath.dirname(path) == folder or named.search(self.text(path))
            for path in listers
            if languages.of_path(path) and not languages.is_test(path)
        )

    # Changing

    def editable(self, path: str) -> Parsed:
        """Refuses a file that fn must not change, or cannot be sure to understand."""
        text, file = self.text(path), self.parsed(path)
        if self._repo.inside(path) != path or not self._is_in_this_repository(path):
            raise RefusalError(Cause.FILE, f"{path} is a link, or not this repository's own")
        if exclusions.reason(path)[0] in _NOT_OURS or languages.is_generated(path, text):
            raise RefusalError(Cause.FILE, f"{path} is generated, vendored or test data")
        if line := conflict_line(text):
            raise RefusalError(Cause.FILE, f"{path}:{line} has conflict markers")
        version = self._version(path)
        source = version.source if version else None
        is_whole = source and len(source.data) < MAX_SOURCE_BYTES and not source.is_binary
        if not (is_whole and file and file.root) or file.source != text.encode() + b"\n":
            raise RefusalError(Cause.FILE, f"{path} is a component with markup, or is too large")
        if file.has_error:
            why = "has a syntax error, or syntax that fn cannot read"
            raise RefusalError(Cause.FILE, f"{path}:{_first_error(file)} {why}")
        return file

    def edit(self, path: str, changes: Iterable[Splice]) -> None:
        """All of them count offsets in the file as it is now, and must not overlap."""
        if not (changes := list(changes)):
            return
        self.editable(path)
        version = self._version(path)
        assert version
        source = version.source
        saved = self._on_disk[path] or version  # an earlier edit may have left no line
        exact = splices.applied(source.exact, version.text, changes, _newline(saved.source.exact))
        self._set(path, source, exact, changes)

    def create(self, path: str, text: str, like: str) -> None:
        """With the line ends of the file `like`."""
        if self._version(path) or self._repo.inside(path) != path:
            raise RefusalError(Cause.FILE, f"{path} cannot be made")
        model = self._version(like)
        exact = text.replace("\n", _newline(model.source.exact if model else ""))
        self._set(path, Source(b""), exact, [Splice.at(0, text)])

    def discard(self, path: str) -> None:
        """The file is removed in the end, unless its text changes again."""
        self._discarded[path] = self.text(path)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A refusal takes back the edits that were made inside."""
        mark = self.mark()
        try:
            yield
        except RefusalError:
            self.go_back(mark)
            raise
        except RecursionError:
            self.go_back(mark)
            raise RefusalError(Cause.LAYOUT, "the code is nested too deeply") from None

    def mark(self) -> int:
        return len(self._history)

    def go_back(self, mark: int) -> None:
        while len(self._history) > mark:
            path, before = self._history.pop()
            if before:
                self._edited[path] = before
            else:
                del self._edited[path]
        self._answers.clear()

    def is_edited(self, path: str) -> bool:
        return path in self._edited

    def edits(self) -> list[Edit]:
        def spelt(version: _Version | None) -> str | None:
            return version and version.source.data.decode("utf-8", "surrogateescape")

        kept = {p: new for p, new in self._edited.items() if new.text != self._discarded.get(p)}
        found = (Edit(p, spelt(self._on_disk[p]), spelt(kept.get(p))) for p in sorted(self._edited))
        return [edit for edit in found if edit.action != "unchanged"]

    def _set(self, path: str, like: Source, exact: str, changes: list[Splice]) -> None:
        try:
            source = Source(like.encode(exact))
        except UnicodeEncodeError:
            raise RefusalError(Cause.FILE, f"the encoding of {path} lacks a character") from None
        self._history.append((path, self._edited.get(path)))
        self._edited[path] = _Version(source, source.text)
        self._answers.clear()
        for word in {word for change in changes for word in _WORD.findall(change.text)}:
            self._holders.get(word, set()).add(path)
        if not (file := self.parsed(path)) or file.has_error:
            raise RefusalError(Cause.LAYOUT, f"{path} would not parse afterwards")

    def _read(self, path: str, limit: int) -> str:
        """Each import that is spelt consults the openings of the same few hundred files."""
        if (path, limit) not in self._openings:
            self._openings[path, limit] = super()._read(path, limit)
        return self._openings[path, limit]

    def _listing(self, folder: str) -> tuple[list[str], list[str]]:
        if folder not in self._listings:
            self._listings[folder] = super()._listing(folder)
        return self._listings[folder]

    def _look_for(self, names: set[str]) -> None:
        self._holders |= {word: set() for word in names}
        edited = ((path, version.text) for path, version in self._edited.items())
        spelt = {name.encode() for name in names if name.isascii()}
        others = [name for name in names if not name.isascii()]
        for path, text in chain(self.texts(), edited):
            found = spelt.intersection(text.encode(errors="replace").translate(_APART).split())
            for name in chain(map(bytes.decode, found), filter(text.__contains__, others)):
                self._holders[name].add(path)

    def _version(self, path: str) -> _Version | None:
        if path not in self._on_disk:
            self._on_disk[path] = self._load(path)
        return self._edited.get(path) or self._on_disk[path]

    def _load(self, path: str) -> _Version | None:
        try:
            source = self._is_on_disk(path) and Source.of_file(self._repo.path(path))
        except OSError:
            return None
        if not source:
            return None
        return _Version(source, "" if source.is_binary else source.text)  # decoding those is slow

    def _is_in_this_repository(self, path: str) -> bool:
        known = self._inventory
        return path in known.tracked or path in known.untracked or not self._on_disk[path]


def conflict_line(text: str) -> int:
    """0 for none."""
    found = _CONFLICT.search(text) if "<<<<<<< " in text else None
    return text.count("\n", 0, found.start()) + 1 if found else 0


def _newline(exact: str) -> str:
    return "\r" if "\r" in exact and "\n" not in exact else files.newline_of(exact)


def _first_error(file: Parsed) -> int:
    node = file.root
    while node and not node.is_error and (inner := [n for n in node.children if n.has_error]):
        node = inner[0]
    return node.start_point[0] + 1 if node else 1
