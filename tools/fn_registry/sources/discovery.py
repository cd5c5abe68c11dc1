"""Finds a repository's functions without cards."""

import posixpath
from collections.abc import Iterable, Sequence

from fn_registry import languages, tasks
from fn_registry.core.function import Function
from fn_registry.core.names import slug
from fn_registry.core.patterns import matcher
from fn_registry.core.tree import Tree
from fn_registry.languages.shared import file_kinds, reading
from fn_registry.sources import exclusions, readers


def select(
    paths: Iterable[str], include: Sequence[str], exclude: Sequence[str], unlisted: bool = False
) -> list[str]:
    """The files worth reading, by path alone. `exclude` wins over `include`.

    With `unlisted`, test files too, for their helpers.
    """
    included, excluded = matcher(tuple(include)), matcher(tuple(exclude))
    wanted = ("", exclusions.TESTS) if unlisted else ("",)
    return [
        path
        for path in filter(readers.may_read, paths)
        if (exclusions.reason(path)[0] in wanted or included(path)) and not excluded(path)
    ]


def read(
    tree: Tree, path: str, include: Sequence[str], unlisted: bool = False, with_text: bool = True
) -> list[Function]:
    """A file's listed definitions, or with `unlisted` all of them, without id, domain and usage."""
    is_task_file = tasks.is_task_file(path)
    is_code = not is_task_file or path.endswith(".rake")  # which has methods too
    language = languages.get(readers.language_of(tree, path)) if is_code else None
    if not (language or is_task_file):
        return []
    text = tree.text(path)
    is_wanted = is_included(path, include)
    is_made = language.is_machine_made(text) if language else file_kinds.has_generated_mark(text)
    if (is_made or exclusions.samples_folder(path, tree.exists)) and not is_wanted:
        return []
    is_test = languages.is_test(path) and not is_wanted
    found = tasks.read(tree, path, text) if is_task_file and not is_test else []
    if language:
        found += reading.functions(
            language, tree, path, text, helpers_only=is_test, with_text=with_text
        )
    return found if unlisted else [each for each in found if each.listed]


def is_included(path: str, include: Sequence[str]) -> bool:
    return matcher(tuple(include))(path)


def domain_of(path: str) -> str:
    folder = posixpath.dirname(path)
    return "_".join(map(slug, folder.split("/"))) if folder else "root"
