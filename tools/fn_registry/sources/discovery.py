"""Finds a repository's functions without cards."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.names import slug
from fn_registry.core.tree import Tree
from fn_registry.sources import exclusions, readers


def select(paths: Iterable[str], include: Sequence[str], exclude: Sequence[str]) -> list[str]:
    """The files worth reading, by path alone. `exclude` wins over `include`."""
    included, excluded = _matcher(tuple(include)), _matcher(tuple(exclude))

    @cache
    def is_left_out(folder: str) -> bool:
        parent, _, name = folder.rpartition("/")
        return bool(folder) and (exclusions.is_left_out_folder(name) or is_left_out(parent))

    selected = []
    for path in paths:
        folder, _, name = path.rpartition("/")
        if not readers.may_read(name):
            continue
        left_out = is_left_out(folder) or exclusions.is_left_out_file(name)
        if (not left_out or included(path)) and not excluded(path):
            selected.append(path)
    return selected


def read(tree: Tree, path: str, include: Sequence[str]) -> list[Function]:
    """A file's public definitions, without id, domain and usage."""
    lang = readers.language_of(tree, path)
    reader = readers.for_language(lang)
    if reader is None:
        return []
    text = tree.text(path)
    is_machine_made = exclusions.is_generated(text) or (
        lang in ("js", "ts") and (exclusions.is_minified(text) or exclusions.is_template(text))
    )
    if is_machine_made and not _matcher(tuple(include))(path):
        return []
    return reader.read(tree, path, text)


def domain_of(path: str) -> str:
    folder = posixpath.dirname(path)
    return "_".join(map(slug, folder.split("/"))) if folder else "root"


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec  # slow to import, and most repositories set no pattern

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except ValueError as error:
        raise FnError(f"{error}; write it as in .gitignore", "fn.toml") from error
