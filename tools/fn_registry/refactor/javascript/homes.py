"""Modules of helpers near some copies."""

import posixpath
import re

from fn_registry import languages
from fn_registry.languages.javascript.packages import stem_of
from fn_registry.refactor.javascript.graph import SOURCES, Graph
from fn_registry.refactor.shared import merger


def is_for_helpers(path: str) -> bool:
    return path.endswith(SOURCES) and merger.is_for_helpers(path)


def is_for_a_topic(path: str) -> bool:
    return path.endswith(SOURCES) and bool(
        re.search(r"(?:[._-][uh]|[UH])(?:tils?|elpers?)$", stem_of(path))
    )


def served_by(path: str) -> str:
    """The folder whose files a module of helpers is meant for."""
    folder = posixpath.dirname(path)
    while re.fullmatch(
        r"libs?|utils?|helpers?|shared|common|support|test-utils", posixpath.basename(folder)
    ):
        folder = posixpath.dirname(folder)
    if languages.is_test(path) and re.fullmatch(r"_*tests?_*", posixpath.basename(folder)):
        return posixpath.dirname(folder)
    return folder


def near(graph: Graph, helpers: list[str], paths: list[str]) -> list[str]:
    """Those that are meant for at least two of these files, the most and the closest first."""

    def served(home: str) -> int:
        folder, package = posixpath.join(served_by(home), ""), graph.package(home).folder
        is_test = languages.is_test(home)
        below = (p for p in paths if p.startswith(folder) and languages.is_test(p) == is_test)
        return sum(graph.package(path).folder == package for path in below)

    ranked = sorted((-served(home), -len(served_by(home)), home) for home in helpers)
    return [home for count, _, home in ranked if count < -1 and home not in paths]
