"""Which language or task runner reads a file. Each is imported when its first file is read."""

import posixpath
from typing import Protocol

from fn_registry import languages, tasks
from fn_registry.core.function import Function
from fn_registry.core.source import Source
from fn_registry.core.tree import Tree


class Reader(Protocol):
    def read(self, tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
        """A file's listed definitions, or with `private` all that a card may point at."""


def for_language(lang: str) -> Reader | None:
    return tasks.for_lang(lang) if lang in tasks.RUNNERS else languages.get(lang)


def for_file(tree: Tree, path: str, lang: str = "") -> Reader | None:
    """By the file's name or shebang, else by `lang`."""
    is_task = tasks.is_task_file(path) and lang != "ruby"  # a `.rake` file has methods too
    return tasks if is_task else for_language(language_of(tree, path) or lang)


def may_read(path: str) -> bool:
    """Whether a file of this name can hold definitions. Without a suffix, its shebang decides."""
    has_suffix = "." in posixpath.basename(path)
    return not has_suffix or languages.is_read_by_name(path) or tasks.is_task_file(path)


def language_of(tree: Tree, path: str) -> str:
    has_suffix = "." in posixpath.basename(path)
    head = "" if has_suffix else Source(tree.head(path, 256)).text
    return languages.of_text(path, head)
