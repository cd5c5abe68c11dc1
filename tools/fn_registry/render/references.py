"""Who uses each function, and which types are the repository's own."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partialmethod
from typing import cast

from fn_registry import languages, tasks
from fn_registry.core.errors import SkippedError
from fn_registry.core.function import Function
from fn_registry.core.source import Source
from fn_registry.core.tree import Tree
from fn_registry.languages.shared.reach import family_of
from fn_registry.match import uses
from fn_registry.shell.parser import commands
from fn_registry.store.reader import Entry

_GENERATED_PAGES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", "MEMORY.md")
_PAGES_FOLDER = "docs/capabilities/"
_QUOTES_COMMANDS = (
    ".md",
    ".mdx",
    ".rst",
    ".txt",
    ".yml",
    ".yaml",
    ".toml",
    "package.json",
    "Dockerfile",
)
_VIEWS = (".erb", ".haml", ".slim", ".jbuilder")
_STARTERS = (
    *(program for runner in tasks.RUNNERS.values() for program in runner.programs),
    *("bash", "sh", "python", "python3", "go run", "fn run", "bundle exec"),
)
_COMMAND = re.compile(
    rf"""(?<![^\s`"])
    (?: (?:{"|".join(map(re.escape, _STARTERS))})\ | \./ | bin/
      | (?:[\w.-]++/)++(?=[\w.-]+\.(?:sh|py)\b) )
    [^\n`"]{{1,200}}""",
    re.VERBOSE,
)
_TYPE = re.compile(r"(?:type|interface|struct|enum|class|trait|record) ([A-Z]\w+)")


@dataclass(frozen=True)
class Survey:
    users: dict[str, set[str]] = field(default_factory=dict)  # by id: the other files that use it
    types: set[str] = field(default_factory=set)  # those that the repository declares


class _Catalog:
    """Answers the questions of `match.uses` from memory."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self._tables: dict[str, dict[str, list[Function]]] = defaultdict(lambda: defaultdict(list))
        for function in functions:
            for column in ("id", "name", "symbol", "path"):
                self._tables[column][getattr(function, column)].append(function)

    def _entries(self, column: str, values: Iterable[str]) -> list[Entry]:
        table = self._tables[column]
        found = [function for value in table.keys() & set(values) for function in table[value]]
        # A Function has every field of an Entry that is read here.
        return cast(list[Entry], sorted(found, key=lambda function: function.id))

    by_id = partialmethod(_entries, "id")
    by_name = partialmethod(_entries, "name")
    by_symbol = partialmethod(_entries, "symbol")
    by_path = partialmethod(_entries, "path")


def survey(tree: Tree, paths: Iterable[str], functions: Sequence[Function]) -> Survey:
    catalog = _Catalog(functions)
    carded = {function.id for function in functions if function.card}
    families = {family_of(function.path) for function in functions if not function.is_command}
    families = (families | {"bash"}) - {""}
    of_views = {f.symbol.rpartition(".")[2]: f.id for f in functions if is_view_helper(f)}
    found = Survey()
    for path in paths:
        is_code, is_view = family_of(path) in families, path.endswith(_VIEWS)
        may_use = is_code or is_view or path.endswith(_QUOTES_COMMANDS) or carded
        if not (text := _text(tree, path) if may_use and not _is_generated_page(path) else ""):
            continue
        used = uses.in_code(catalog, text, path) if is_code else []
        if path.endswith(_QUOTES_COMMANDS):
            used += _quoted_commands(catalog, text, path)
        if is_view:
            called = of_views.keys() & re.findall(r"\w+\??", text)
            used += catalog.by_id(map(of_views.__getitem__, called))
        if carded:
            used += catalog.by_id(carded.intersection(re.findall(r"\w+", text)))
        if is_code and not languages.is_test(path):
            found.types.update(_TYPE.findall(text))
        for entry in used:
            if path not in (entry.path, entry.card):
                found.users.setdefault(entry.id, set()).add(path)
    return found


def _text(tree: Tree, path: str) -> str:
    try:
        return "" if Source(tree.head(path, 512)).is_binary else tree.text(path)
    except (SkippedError, OSError):
        return ""


def is_view_helper(function: Function) -> bool:
    """Rails mixes these into every view, which calls them by their bare names."""
    return function.lang == "ruby" and function.owner.endswith("Helper")


def commands_in(text: str, functions: Sequence[Function]) -> set[str]:
    """The ids of those that a document at the root tells its reader to type."""
    catalog = _Catalog([function for function in functions if function.is_command])
    return {entry.id for entry in _quoted_commands(catalog, text, "")}


def _is_generated_page(path: str) -> bool:
    return path.startswith(_PAGES_FOLDER) or posixpath.basename(path) in _GENERATED_PAGES


def _quoted_commands(catalog: _Catalog, text: str, path: str) -> list[Entry]:
    """Commands in documents and CI files, which are typed at the root or beside the file."""
    folder = posixpath.dirname(path)
    used = []
    for line in set(_COMMAND.findall(text)):
        quoted = commands(line)[:1]
        used += uses.in_commands(catalog, quoted, folder) or uses.in_commands(catalog, quoted, "")
    return used
