"""The repository's modules: which file an import means, and what importing one loads."""

import posixpath
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from fn_registry import languages
from fn_registry.languages.python import modules
from fn_registry.languages.python.language import LANGUAGE
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.python import outline
from fn_registry.refactor.python.outline import Import, Outline, When
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError

INIT = "__init__.py"
# The standard modules that no system or build of Python lacks.
EVERYWHERE = sys.stdlib_module_names - words("""curses fcntl grp msvcrt nt posix pty pwd readline
    resource syslog termios tkinter tty turtle winreg winsound""")


class Edge(NamedTuple):
    target: str  # a file, or the top name of a library
    is_sure: bool
    is_passed: bool = False  # a package that is only on the way to a module


class Loaded(NamedTuple):
    files: list[str]  # in the order in which they finish
    libraries: dict[str, str]  # outside the standard one, each with a file that imports it


_EdgesByFile = dict[str, list[Edge]]


def stem(path: str) -> str:
    """A module's path without what Python adds to its name."""
    return path.removesuffix(f"/{INIT}").removesuffix(".py")


class Graph:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._outlines: dict[tuple[str, str], Outline] = {}
        self._edges: dict[tuple[str, str], list[Edge]] = {}
        self._names: dict[str, modules.Module] = {}
        self._roots: dict[tuple[str, str], list[str]] = {}
        self._loaded: dict[tuple[str, frozenset[str], bool], tuple[Loaded, _EdgesByFile]] = {}
        self._new: set[str] = set()

    @cached_property
    def paths(self) -> set[str]:
        return {path for path in self.draft.paths if path.endswith(".py")}

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """By a name that an import may start with, the folders that have it and are no package."""
        found: dict[str, set[str]] = {}
        for path in self.paths:
            self._add_holders(found, path)
        return found

    def _add_holders(self, found: dict[str, set[str]], path: str) -> None:
        parts = stem(path).split("/")
        for depth, name in enumerate(parts):
            if not depth or not self.exists("/".join([*parts[:depth], INIT])):
                found.setdefault(name, set()).add("/".join(parts[:depth]))

    def create(self, path: str, text: str, like: str) -> None:
        self.draft.create(path, text, like)
        self._new.add(path)
        self._add_holders(self._holders, path)
        self._roots.clear()

    def exists(self, path: str) -> bool:
        return path in self.paths or (path in self._new and self.draft.is_edited(path))

    def is_folder(self, path: str) -> bool:
        new = (made for made in self._new if self.exists(made))
        return path in self._folders or any(made.startswith(f"{path}/") for made in new)

    @cached_property
    def _folders(self) -> set[str]:
        split = {tuple(path.split("/")[:-1]) for path in self.draft.paths}
        return {"/".join(parts[:end]) for parts in split for end in range(1, len(parts) + 1)}

    def has_namesake(self, root: str, top: str) -> bool:
        """Whether an import of this top name could find something in another folder."""
        starts = (posixpath.join(other, top) for other in self._holders.get(top, set()) - {root})
        return any(self.exists(f"{start}.py") or self.exists(f"{start}/{INIT}") for start in starts)

    def outline(self, path: str) -> Outline:
        key = path, self.draft.text(path)
        if key not in self._outlines:
            file = self.draft.parsed(path)
            self._outlines[key] = outline.of(file) if file and file.root else Outline(acts_at=1)
        return self._outlines[key]

    def is_suite(self, path: str) -> bool:
        return path.endswith("conftest.py") or LANGUAGE.is_suite(path, self.draft.text(path))

    def module(self, path: str) -> modules.Module:
        if path not in self._names:
            self._names[path] = modules.as_imported(self.draft, path, self.draft.text(path))
        return self._names[path]

    def resolve(self, importer: str, source: str) -> str:
        """The file that a module's name means there; "" for none of the repository's."""
        return self._resolve_with_root(importer, source)[0]

    def start_of(self, importer: str, imported: Import) -> set[tuple[str, str]]:
        """The folder and the top name of an absolute import, also through a bare folder."""
        top = imported.source.partition(".")[0]
        for source in (imported.source, f"{imported.source}.{imported.name}") if top else ():
            target, root = self._resolve_with_root(importer, source)
            if target:
                return {(root, top)}
        return set()

    def _resolve_with_root(self, importer: str, source: str) -> tuple[str, str]:
        """Also the folder that the name starts in."""
        name = source.lstrip(".")
        if dots := len(source) - len(name):
            roots = ["/".join(importer.split("/")[:-dots])]
        else:
            roots = self.roots(importer, name.partition(".")[0])
        for root in roots:
            start = posixpath.join(root, name.replace(".", "/")).rstrip("/")
            for path in (posixpath.join(start, INIT), f"{start}.py" if name else ""):
                if self.exists(path):
                    return path, root
        return "", ""

    def roots(self, importer: str, top: str) -> list[str]:
        """The folders where the importer may find a top name, nearest first."""
        folder = posixpath.dirname(importer)
        if top in sys.stdlib_module_names or top not in self._holders:
            return []
        if (folder, top) not in self._roots:

            def distance(root: str) -> tuple[bool, int, str]:
                is_above = f"{folder}/".startswith(f"{root}/") or not root
                return not is_above, -len(posixpath.commonprefix([root, folder])), root

            def may_be_on_path(root: str) -> bool:
                is_package = self.exists(posixpath.join(root, top, INIT))
                return is_package or not distance(root)[0] or posixpath.basename(root) == "src"

            found = filter(may_be_on_path, self._holders[top])
            self._roots[folder, top] = sorted(found, key=distance)
        return self._roots[folder, top]

    def target(self, importer: str, imported: Import) -> str:
        """The module that is imported, or else the one that the name is taken from."""
        return self.submodule(importer, imported) or self.resolve(importer, imported.source)

    def submodule(self, importer: str, imported: Import) -> str:
        joint = "" if imported.source.endswith(".") else "."
        return imported.name and self.resolve(importer, imported.source + joint + imported.name)

    def packages(self, path: str) -> list[str]:
        """The `__init__.py` files that run before a module, outermost first."""
        folders = path.split("/")[:-1]
        above = ("/".join([*folders[:depth], INIT]) for depth in range(1, len(folders) + 1))
        return [package for package in above if package != path and self.exists(package)]

    def top_package(self, path: str) -> tuple[str, str]:
        """Its folder and its name, by the `__init__.py` files right above a module; "" for none."""
        root, name = posixpath.dirname(path), ""
        while root and self.exists(f"{root}/{INIT}"):
            root, name = posixpath.split(root)
        return root, name

    def edges(self, path: str) -> list[Edge]:
        key = path, self.draft.text(path)
        if key not in self._edges:
            self._edges[key] = list(dict.fromkeys(self._read_edges(path)))
        return self._edges[key]

    def _read_edges(self, path: str) -> Iterator[Edge]:
        seen = set()
        for imported, when in self.outline(path).imports:
            if when is When.TYPING:
                continue
            is_sure, top = when is When.ALWAYS, imported.source.partition(".")[0]
            if not (target := self.target(path, imported)):
                if top and top not in EVERYWHERE:
                    yield Edge(top, is_sure)
            elif (target, is_sure) not in seen:
                seen.add((target, is_sure))
                yield from (Edge(package, is_sure, True) for package in self.packages(target))
                yield Edge(target, is_sure)

    def loaded(self, path: str, started: Iterable[str] = (), sure: bool = False) -> Loaded:
        """By importing a module. A package that has `started` runs only if asked for a name."""
        key = path, frozenset(started), sure
        found, edited = self._loaded.get(key, (None, None))
        if not found or edited != self._edited_among(found):
            found = self._load(*key)
            self._loaded[key] = found, self._edited_among(found)
        return found

    def _edited_among(self, loaded: Loaded) -> _EdgesByFile:
        return {path: self.edges(path) for path in filter(self.draft.is_edited, loaded.files)}

    def _load(self, path: str, passed: frozenset[str], sure: bool) -> Loaded:
        found, seen = Loaded([], {}), set()
        first = [*(Edge(package, True, True) for package in self.packages(path)), Edge(path, True)]
        stack = [("", iter(first))]
        while stack:
            importer, edges = stack[-1]
            for target, is_sure, is_passed in edges:
                if target in seen or (sure and not is_sure) or (is_passed and target in passed):
                    continue
                seen.add(target)
                if target.endswith(".py"):
                    stack.append((target, iter(self.edges(target))))
                    break
                found.libraries[target] = importer
            else:
                found.files.extend(filter(None, [stack.pop()[0]]))
        return found

    def at_hand(self, path: str, sure: bool = True) -> Loaded:
        """What is loaded once a module is. pytest first loads each conftest.py above a test."""
        found = Loaded([], {})
        for first in (*self._conftests(path), path):
            loaded = self.loaded(first, sure=sure)
            found.files.extend(loaded.files)
            found.libraries.update(loaded.libraries)
        return found

    def _conftests(self, path: str) -> list[str]:
        folders = path.split("/")[:-1]
        depths = range(len(folders) + 1) if languages.is_test(path) else ()
        above = ("/".join([*folders[:depth], "conftest.py"]) for depth in depths)
        return [conftest for conftest in above if conftest != path and self.exists(conftest)]

    def actors(self, path: str) -> list[str]:
        """The modules that do something when this one is imported, in their order."""
        loaded = dict.fromkeys(self.at_hand(path, sure=False).files)
        return [file for file in loaded if self.outline(file).acts_at]

    def require_actors(self, path: str, before: list[str]) -> None:
        for old, new in zip_longest(before, self.actors(path)):
            if old != new:
                actor = old or new
                place = f"{actor}:{self.outline(actor).acts_at}"
                reason = f"{place} runs on import, and {path} would no longer load it just then"
                raise RefusalError(Cause.ACTS_ON_IMPORT, reason)
