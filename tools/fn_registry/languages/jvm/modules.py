"""What a `module-info.java` exports and requires. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.jvm import source_sets
from fn_registry.languages.shared.dependencies import comes_with, would_close_cycle
from fn_registry.languages.shared.syntax_trees import without_c_comments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

_FILE = "module-info.java"
_MAIN_FOLDERS = ("main/java", "main/java9", "jvmMain/java", "jvmMain/java9")
_MAX_MODULES = 100


class Module:
    """Its `name` is "" for code that is in none."""

    def __init__(self, path: str, files: Neighbours) -> None:
        self.path = path
        self._text = without_c_comments(files.text(path))
        found = re.search(r"\bmodule\s+([\w.]+)\s*\{", self._text)
        self.name = found[1] if found else ""

    def exports(self, package: str, reader: Module) -> bool:
        found = re.search(rf"\bexports\s+{re.escape(package)}\s*(?:;|\sto\s([^;]*))", self._text)
        if found is None:
            return False
        return found[1] is None or reader.name in re.findall(r"[\w.]+", found[1])

    def requires(self, passed_on: bool = False) -> list[str]:
        found = re.findall(r"\brequires\s+((?:(?:static|transitive)\s+)*)([\w.]+)", self._text)
        return [name for words, name in found if not passed_on or "transitive" in words]


def of(path: str, files: Neighbours) -> Module:
    """Kotlin's files and a project's tests belong to the module of its main Java sources."""
    source_folder = source_sets.of(path)[0]
    places = (f"{source_folder}{folder}/{_FILE}" for folder in _MAIN_FOLDERS)
    main = next(filter(files.exists, places), "") if source_folder else ""
    return Module(files.nearest(path, _FILE) or main, files)


# fn:distinct: each build system has its own rules around the same two questions
def missing_step(own: Module, theirs: Module, files: Neighbours) -> str | None:
    """What must be done before one named module reads another; None if nothing may be."""
    if theirs.name in own.requires():
        return ""
    paths = (path for path, _ in files.nearby(own.path, "", (_FILE,), _MAX_MODULES))
    modules = [*(Module(path, files) for path in paths), theirs]
    passed_on = {module.name: module.requires(passed_on=True) for module in modules}
    if comes_with(theirs.name, own.requires(), lambda name: passed_on.get(name, ())):
        return ""
    required = {module.name: module.requires() for module in modules}
    if would_close_cycle(own.name, theirs.name, lambda name: required.get(name, ())):
        return None
    return f"add requires {theirs.name} to {own.path}"
