"""One module a language. Each is imported when the first file in its language is read."""

import importlib
import posixpath
from typing import Protocol, cast

from fn_registry import languages
from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.scripts import shebang

_MODULES = {
    "bash": "languages.shell",
    "go": "languages.go",
    "js": "languages.javascript",
    "just": "tasks.just",
    "make": "tasks.make",
    "npm": "tasks.npm",
    "py": "languages.python",
    "ts": "languages.javascript",
}
_INTERPRETERS = {
    **dict.fromkeys(("sh", "bash", "dash", "ksh", "zsh"), "bash"),
    **dict.fromkeys(("python", "uv"), "py"),
    "node": "js",
}
_TASK_FILES = {
    **dict.fromkeys(("Makefile", "makefile", "GNUmakefile"), "make"),
    **dict.fromkeys(("justfile", "Justfile", "JUSTFILE", ".justfile"), "just"),
    "package.json": "npm",
}


class Reader(Protocol):
    def read(self, tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
        """A file's public definitions, or with `private` all that a card may point at."""


def for_language(lang: str) -> Reader | None:
    if lang not in _MODULES:
        return None
    return cast(Reader, importlib.import_module(f"fn_registry.{_MODULES[lang]}"))


def may_read(file_name: str) -> bool:
    """Whether a file of this name can hold definitions. Without a suffix, its shebang decides."""
    return (
        "." not in file_name or file_name in _TASK_FILES or languages.of_path(file_name) in _MODULES
    )


def language_of(tree: Tree, path: str) -> str:
    file_name = posixpath.basename(path)
    if file_name in _TASK_FILES:
        return _TASK_FILES[file_name]
    if "." in file_name:
        return languages.of_path(file_name)
    interpreter = shebang(tree.head(path, 256).decode("utf-8-sig", "replace"))
    return _INTERPRETERS.get(interpreter[0].rstrip("0123456789."), "") if interpreter else ""
