"""Gathers the changes to some files, and makes them with the imports that they call for."""

import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, field

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.go import imports, layout, reach, scopes
from fn_registry.refactor.go.packages import Packages
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice


@dataclass
class _OfFile:
    splices: list[Splice] = field(default_factory=list)
    needed: dict[str, str] = field(default_factory=dict)  # by the name in the file, import paths
    kept_names: set[str] = field(default_factory=set)


class Change:
    def __init__(self, packages: Packages) -> None:
        self.packages, self.draft = packages, packages.draft
        self._files: dict[str, _OfFile] = defaultdict(_OfFile)

    def add(self, path: str, splice: Splice) -> None:
        self._files[path].splices.append(splice)

    def covers(self, path: str, offset: int) -> bool:
        planned = self._files[path].splices if path in self._files else ()
        return any(splice.start <= offset < splice.end for splice in planned)

    def respell(self, file: Parsed, node: Node, text: str) -> None:
        if text != text_of(node):
            layout.require_room(file, node, text)
            self.add(file.path, Splice.over(node, text))

    def reference(self, file: Parsed, at: Node, home: str, name: str) -> str:
        """How a function of the file `home` is spelt there. It sees to the import."""
        spelt = self.spelling(file.path, home, name)
        first, is_qualified, _ = spelt.partition(".")
        if scopes.is_local(first, at):
            raise RefusalError(Cause.NAME, f"a local hides `{first}` at {scopes.place(file, at)}")
        if is_qualified:
            self.need(file.path, first, self.packages.import_path(home))
        return spelt

    def spelling(self, path: str, home: str, name: str) -> str:
        if self.packages.are_together(path, home):
            return name
        alias = self.packages.head(path).imports.get(self.packages.import_path(home))
        return f"{alias or self.packages.head(home).package}.{name}"

    def need(self, path: str, name: str, imported: str) -> None:
        is_reserved = name in ("", "_", "init")
        if is_reserved or self._files[path].needed.setdefault(name, imported) != imported:
            raise RefusalError(Cause.NAME, f"{path} cannot call `{imported}` by a name of its own")

    def keep_names_of(self, path: str, code: str) -> None:
        """New code goes on using these names, which the code that it replaces had."""
        self._files[path].kept_names.update(re.findall(r"(?<![\w.])\w+", code))

    def is_kept(self, path: str, name: str) -> bool:
        return path in self._files and name in self._files[path].kept_names

    def needed(self, path: str) -> list[str]:
        return sorted(self._files[path].needed.values())

    def make(self) -> None:
        dropped = {path: self._make_in(path, planned) for path, planned in self._files.items()}
        for path, lost in dropped.items():
            reach.require_still_loaded(self.packages, path, lost)

    def _make_in(self, path: str, planned: _OfFile) -> list[str]:
        file, names = self.draft.editable(path), self.packages.import_names(path)
        removed = b" ".join(file.source[s.start : s.end] for s in planned.splices).decode()
        dropped = {
            name: names[name]
            for name in sorted(names.keys() & set(re.findall(r"(\w+)\s*\.", removed)) - {"_"})
            if planned.needed.get(name) != names[name] and self._loses_its_uses(file, name)
        }
        added = {}
        for name, imported in planned.needed.items():
            if names.get(name) != imported:
                is_imported = name in names and name not in dropped
                if is_imported or self._is_taken(file, name):
                    reason = f"{path} cannot import `{imported}`, as the name `{name}` is taken"
                    raise RefusalError(Cause.NAME, reason)
                is_evident = name == imported.rpartition("/")[2] or (
                    self.packages.folder_for(imported) is None
                    and name == self.packages.name_of(imported)
                )
                added[imported] = "" if is_evident else name
        of_imports = imports.changes(self.packages, file, added, set(dropped.values()))
        changes = _joined([*of_imports, *planned.splices], file)
        self.packages.note_edit(path)
        self.draft.edit(path, [*changes, *layout.realigned(file, changes)])
        if changes and not any(map(_is_code, self.draft.editable(path).top)):
            self._discard(path)
        return list(dropped.values())

    def _discard(self, path: str) -> None:
        """Not a file with a comment left, the last of its package, or one that Bazel lists."""
        folder, draft = posixpath.dirname(path), self.draft
        others = (p for p in draft.beside(folder, (".go",)) if not p.endswith("_test.go"))
        has_others = any(any(map(_is_code, draft.editable(other).top)) for other in others)
        is_bare = [node.type for node in draft.editable(path).top] == ["package_clause"]
        if not (is_bare and has_others) or draft.beside(folder, ("BUILD", "BUILD.bazel")):
            raise RefusalError(Cause.LAYOUT, f"nothing would be left of {path}")
        draft.discard(path)

    def _loses_its_uses(self, file: Parsed, name: str) -> bool:
        uses = [] if self.is_kept(file.path, name) else scopes.uses(file, name)
        return bool(uses) and all(self.covers(file.path, use.start_byte) for use in uses)

    def _is_taken(self, file: Parsed, name: str) -> bool:
        """By the package, or by a builtin or an import whose name was not known."""
        uses = scopes.uses(file, name)
        is_used = any(not self.covers(file.path, use.start_byte) for use in uses)
        return is_used or bool(self.packages.declaring(name, file.path))


def _is_code(node: Node) -> bool:
    return node.type not in ("comment", "package_clause", "import_declaration")


def _joined(changes: list[Splice], file: Parsed) -> list[Splice]:
    """Deletions that share the blank lines between them become one."""
    found: list[Splice] = []
    for change in sorted(changes, key=lambda change: change[:2]):
        if found and not found[-1].text and not change.text and change.start <= found[-1].end:
            earlier = found.pop()
            change = Splice(earlier.start, max(earlier.end, change.end))
        found.append(change)
    if found and not found[-1].text and found[-1].end >= len(file.source) - 1:
        last_kept = len(file.source[: found[-1].start].rstrip())
        found[-1] = found[-1]._replace(start=min(last_kept + 1, found[-1].start))
    return found
