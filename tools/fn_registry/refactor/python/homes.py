"""The modules that a shared function could move to."""

import posixpath
import re
from collections import Counter
from itertools import takewhile

from fn_registry import languages
from fn_registry.check.keeper import FOR_HELPERS
from fn_registry.refactor.python.graph import INIT, Graph

_NAMES = [f"{mark}{name}.py" for name in sorted(FOR_HELPERS) for mark in ("", "_")]
_LISTED_BY_DJANGO = ("management/commands", "templatetags")


def nearby(graph: Graph, paths: list[str]) -> list[str]:
    """Modules of helpers in the folder that holds all the files, and in those above it."""
    folder, found = posixpath.commonpath(list(map(posixpath.dirname, paths))), []
    while True:
        names = (*_NAMES, _new_name(graph, folder), "utils/helpers.py")
        found += [path for name in names if graph.exists(path := posixpath.join(folder, name))]
        if not folder:
            return list(dict.fromkeys(found))
        folder = posixpath.dirname(folder)


def among_tests(graph: Graph, paths: list[str]) -> list[str]:
    """A module for their topic or their folder; then the same for the folders that have most."""
    folders = Counter(map(posixpath.dirname, paths))
    shared = [folder for folder, count in folders.most_common(2) if count > 1]
    found = []
    for folder in dict.fromkeys([posixpath.commonpath(list(folders)), *shared]):
        topic = _topic([path for path in paths if path.startswith(folder)])
        new = posixpath.join(folder, _new_name(graph, folder))
        beside = (home for home in nearby(graph, [new]) if posixpath.dirname(home) == folder)
        found += [posixpath.join(folder, f"{topic}_helpers.py")] * bool(topic)
        found.append(next(beside, new))
    return found


def in_their_package(graph: Graph, paths: list[str]) -> list[str]:
    """It is private where the package marks its modules so."""
    folder = posixpath.commonpath(list(map(posixpath.dirname, paths)))
    is_package = graph.exists(posixpath.join(folder, INIT))
    if not is_package or folder.endswith(_LISTED_BY_DJANGO) or graph.draft.may_be_listed(folder):
        return []
    names = map(posixpath.basename, graph.draft.beside(folder, (".py",)))
    mark = "_" * any(re.match("_[a-z]", name) for name in names)
    return [posixpath.join(folder, mark + _new_name(graph, folder))]


def _topic(paths: list[str]) -> str:
    """The words that the names of all the files start with."""
    names = (posixpath.basename(path).removesuffix(".py").removeprefix("test_") for path in paths)
    columns = zip(*(name.split("_") for name in names), strict=False)
    return "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def _new_name(graph: Graph, folder: str) -> str:
    """Outside a package, pytest may put all modules under one roof."""
    is_package = graph.exists(posixpath.join(folder, INIT))
    is_plain = is_package or not languages.is_test(
        posixpath.join(posixpath.dirname(folder), "x.py")
    )
    if is_plain and not graph.is_folder(posixpath.join(folder, "helpers")):
        return "helpers.py"
    own = re.sub(r"\W", "_", posixpath.basename(folder)).removeprefix("test_")
    return "support.py" if is_plain else f"{own}_helpers.py"
