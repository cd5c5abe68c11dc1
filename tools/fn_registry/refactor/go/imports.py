"""Adds and drops a file's imports, in its own groups and in gofmt's order."""

import posixpath
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import child, text_of
from fn_registry.refactor.go import scopes
from fn_registry.refactor.go.packages import Packages
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_SPEC = re.compile(r'\s*(?:[\w.]+\s+)?"([^"]+)"\s*(//.*)?')
_NEIGHBOURS_ASKED = 20


class _Origin(IntEnum):
    STANDARD = 0
    FOREIGN = 1
    OWN = 2


class _Entry(NamedTuple):
    path: str  # "" for comments that end a group
    lines: list[str]  # with the comments above it


def changes(
    packages: Packages, file: Parsed, added: dict[str, str], dropped: set[str]
) -> list[Splice]:
    """`added` has the alias of each path, or ""."""
    declarations = [node for node in file.top if node.type == "import_declaration"]
    if added and '"C"' in "".join(map(text_of, declarations)):
        raise RefusalError(Cause.BUILD, f"{file.path} is built only with cgo")
    style = _Style(packages, file.path)
    if added and not declarations:
        clause = next(node for node in file.top if node.type == "package_clause")
        text = _spelt(style.with_added([], added), is_bare=True)
        return [Splice.at(splices.line_end(file, clause.end_byte), f"\n{text}\n")]
    widest = max(declarations, key=lambda node: text_of(node).count("\n"), default=None)
    found = []
    for node in declarations:
        ours = added if node == widest else {}
        if ours or any(f'"{path}"' in text_of(node) for path in dropped):
            kept = ([e for e in group if e.path not in dropped] for group in _groups(file, node))
            found += _rewritten(file, node, style.with_added(list(filter(None, kept)), ours))
    return found


class _Style:
    def __init__(self, packages: Packages, path: str) -> None:
        self._packages, self._path = packages, path

    def with_added(self, groups: list[list[_Entry]], added: dict[str, str]) -> list[list[_Entry]]:
        for path, alias in sorted(added.items()):
            group = self._group_for(path, groups)
            at = next((n for n, e in enumerate(group) if not e.path or e.path > path), len(group))
            if at and len([e for e in group[at - 1 : at + 1] if '" ' in e.lines[-1]]) > 1:
                reason = f"comments are lined up where {self._path} would import `{path}`"
                raise RefusalError(Cause.LAYOUT, reason)
            group.insert(at, _Entry(path, ["\t" + f'{alias} "{path}"'.lstrip()]))
        return groups

    def _group_for(self, path: str, groups: list[list[_Entry]]) -> list[_Entry]:
        """It is added to them if it is new."""
        origin = self._origin(path)

        def nearness(group: list[_Entry]) -> int:
            alike = (e.path for e in group if e.path and self._origin(e.path) == origin)
            return max((len(posixpath.commonpath([path, one])) for one in alike), default=-1)

        if groups and nearness(best := max(groups, key=nearness)) >= 0:
            return best
        outer = [g for g in groups if any(e.path and self._origin(e.path) for e in g)]
        is_mixed = len(groups) == 1 and len({self._origin(e.path) for e in groups[0]}) > 1
        if is_mixed or (origin and outer and self._has_one_outer_group()):
            return outer[0]
        later = (n for n, group in enumerate(groups) if self._origin(group[0].path) > origin)
        groups.insert(at := next(later, len(groups)), [])
        return groups[at]

    def _origin(self, path: str) -> _Origin:
        if f"{path}/".startswith(f"{self._packages.module(self._path)[1]}/"):
            return _Origin.OWN
        return _Origin.FOREIGN if "." in path.partition("/")[0] else _Origin.STANDARD

    def _has_one_outer_group(self) -> bool:
        """Whether the package's files put the module's imports among those of other modules."""
        for path in self._packages.members(self._path)[:_NEIGHBOURS_ASKED]:
            block = self._packages.draft.text(path).partition("\nimport (\n")[2].partition("\n)")[0]
            found = map(_SPEC.fullmatch, block.split("\n"))
            origins = (self._origin(spec[1]) if spec else None for spec in found)
            if any({*pair} == {_Origin.FOREIGN, _Origin.OWN} for pair in pairwise(origins)):
                return True
        return False


def _groups(file: Parsed, declaration: Node) -> list[list[_Entry]]:
    text = text_of(declaration)
    unusual = RefusalError(
        Cause.LAYOUT, f"the imports at {scopes.place(file, declaration)} are laid out unusually"
    )
    if child(declaration, "import_spec"):
        rest = file.source[declaration.end_byte : splices.line_end(file, declaration.end_byte)]
        if rest.strip():
            raise unusual
        lines = ["\t" + text.removeprefix("import").strip()]
    elif text.startswith("import (\n") and text.endswith("\n)"):
        lines = text.split("\n")[1:-1]
    else:
        raise unusual
    groups: list[list[_Entry]] = [[]]
    above: list[str] = []
    for line in (*lines, ""):
        if spec := _SPEC.fullmatch(line):
            groups[-1].append(_Entry(spec[1], [*above, line]))
            above = []
        elif line.lstrip().startswith("//"):
            above.append(line)
        elif line.strip():
            raise unusual
        else:
            groups[-1] += [_Entry("", above)] * bool(above)
            groups.append([])
            above = []
    return groups


def _spelt(groups: list[list[_Entry]], is_bare: bool) -> str:
    text = "\n\n".join("\n".join(_lines(group)) for group in groups)
    return f"import {text.strip()}" if is_bare and "\n" not in text else f"import (\n{text}\n)"


def _lines(group: list[_Entry]) -> Iterable[str]:
    return (line for entry in group for line in entry.lines)


def _rewritten(file: Parsed, declaration: Node, groups: list[list[_Entry]]) -> list[Splice]:
    """Line by line, so that the lines which stay keep their bytes."""
    if not groups:
        return [splices.deletion(file, declaration)]
    is_bare = child(declaration, "import_spec") is not None
    if is_bare:
        return [Splice.over(declaration, _spelt(groups, is_bare))]
    old, new = (text.splitlines(True) for text in (text_of(declaration), _spelt(groups, is_bare)))
    starts = list(accumulate((len(line.encode()) for line in old), initial=declaration.start_byte))
    return [
        Splice(starts[first], starts[last], "".join(new[new_first:new_last]))
        for kind, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]
