"""Modules of helpers near some copies, and where to make one."""

import posixpath
import re

from fn_registry import languages
from fn_registry.check.keeper import FOR_HELPERS
from fn_registry.languages.javascript.packages import stem_of
from fn_registry.refactor.javascript import planting
from fn_registry.refactor.javascript.functions import Function
from fn_registry.refactor.javascript.graph import SOURCES, Graph
from fn_registry.refactor.shared import merger
from fn_registry.terms import tokeniser

_FOLDERS = sorted({*FOR_HELPERS, "lib", "libs", "test-utils"}, reverse=True)  # `utils` first


def is_for_helpers(path: str) -> bool:
    return path.endswith(SOURCES) and merger.is_for_helpers(path)


def is_for_a_topic(path: str) -> bool:
    return path.endswith(SOURCES) and bool(
        re.search(r"(?:[._-][uh]|[UH])(?:tils?|elpers?)$", stem_of(path))
    )


def served_by(path: str) -> str:
    """The folder whose files a module of helpers is meant for."""
    folder = posixpath.dirname(path)
    while posixpath.basename(folder) in _FOLDERS:
        folder = posixpath.dirname(folder)
    if languages.is_test(path) and re.fullmatch(r"_*tests?_*", posixpath.basename(folder)):
        return posixpath.dirname(folder)
    return folder


def is_for_just(home: str, paths: list[str]) -> bool:
    return served_by(home) == _above(paths)


def are_neighbours(paths: list[str]) -> bool:
    """One of them lies in the folder that holds them all, or right below it."""
    folder = _above(paths)
    return any(
        folder in (posixpath.dirname(p), posixpath.dirname(posixpath.dirname(p))) for p in paths
    )


def _above(paths: list[str]) -> str:
    return posixpath.commonpath(list(map(posixpath.dirname, paths)))


def near(graph: Graph, helpers: list[str], paths: list[str]) -> list[str]:
    """Those that are meant for at least two of these files, the most and the closest first."""

    def served(home: str) -> int:
        folder, package = posixpath.join(served_by(home), ""), graph.package(home).folder
        is_test = languages.is_test(home)
        below = (p for p in paths if p.startswith(folder) and languages.is_test(p) == is_test)
        return sum(graph.package(path).folder == package for path in below)

    ranked = sorted((-served(home), -len(served_by(home)), home) for home in helpers)
    return [home for count, _, home in ranked if count < -1 and home not in paths]


def new(graph: Graph, paths: list[str], function: Function) -> list[str]:
    """A module for the function alone: among the nearest helpers, or else above the files."""
    folder, package = _above(paths), graph.package(paths[0])
    if any(graph.package(path).folder != package.folder for path in paths):
        return []
    name, suffix = function.local, posixpath.splitext(paths[0])[1]
    suffix = suffix if planting.has_markup(function) else suffix.removesuffix("x")
    if languages.is_test(paths[0]):
        # These two runners fail on a file without a test.
        uses = [
            one
            for one in ("ava", "jest")
            if package.depends_on(one) or graph.package("").depends_on(one)
        ]
        is_run = "ava" in uses or (uses and "__tests__" in folder.split("/"))
        return [] if is_run else [posixpath.join(folder, f"helpers{suffix}")]
    while not (home := _with_code(graph, folder)) and folder != package.folder:
        folder = posixpath.dirname(folder)
    is_of_helpers = posixpath.basename(home) in _FOLDERS
    if home in ("", package.folder) or (not is_of_helpers and graph.draft.may_be_listed(home)):
        return []
    is_kebab = (_kebab_lead(graph.draft.beside(home, SOURCES)) or _kebab_lead(paths)) > 0
    file = "-".join(tokeniser.split_with_digits(name)) if is_kebab else name
    return [posixpath.join(home, file + suffix)]


def _with_code(graph: Graph, folder: str) -> str:
    """Its folder of helpers, or itself. One that holds only folders is no place for a file."""
    places = (*(posixpath.join(folder, helpers) for helpers in _FOLDERS), folder)
    return next((place for place in places if graph.draft.beside(place, SOURCES)), "")


def _kebab_lead(paths: list[str]) -> int:
    """How many more files are named like `short-date` than like `shortDate`."""
    names = [posixpath.basename(stem_of(path)) for path in paths]
    return sum("-" in name for name in names) - sum(not name.islower() for name in names)
