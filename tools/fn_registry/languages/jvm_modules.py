"""What a `module-info.java` exports and requires. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages import jvm_source_sets
from fn_registry.languages.dependencies import would_close_cycle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.neighbours import Neighbours

_FILE = "module-info.java"
_MAIN_FOLDERS = ("main/java", "main/java9", "jvmMain/java", "jvmMain/java9")
_MAX_MODULES = 100


class Module:
    """Its `name` is "" for code that is in none."""

    def __init__(self, path: str, files: Neighbours) -> None:
        self.path = path
        self._text = re.sub(r"//.*|/\*(?s:.*?)(?:\*/|\Z)", " ", files.text(path))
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
    source_folder = jvm_source_sets.of(path)[0]
    places = (f"{source_folder}{folder}/{_FILE}" for folder in _MAIN_FOLDERS)
    main = next(filter(files.exists, places), "") if source_folder else ""
    return Module(files.nearest(path, _FILE) or main, files)


def missing_step(own: Module, theirs: Module, files: Neighbours) -> str | None:
    """What must be done before one named module reads another; None if nothing may be."""
    if theirs.name in own.requires():
        return ""
    near = (Module(path, files) for path, _ in files.nearby(own.path, "", (_FILE,), _MAX_MODULES))
    modules = {module.name: module for module in (*near, own, theirs)}

    def leads_to(start: str, name: str, passed_on: bool) -> bool:
        return would_close_cycle(
            name, start, lambda step: modules[step].requires(passed_on) if step in modules else ()
        )

    if any(leads_to(direct, theirs.name, passed_on=True) for direct in own.requires()):
        return ""
    if leads_to(theirs.name, own.name, passed_on=False):
        return None
    return f"add requires {theirs.name} to {own.path}"
