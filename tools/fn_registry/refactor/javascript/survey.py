"""What other files do with a module as a whole. One pass over the repository finds it all."""

import re
from collections import defaultdict
from functools import cached_property

from fn_registry.refactor.javascript.graph import SOURCES, Graph
from fn_registry.refactor.shared.draft import Draft

_SPECIFIER = r"""["'`]([^"'`\n]+)["'`]"""
_MOCK = re.compile(
    rf"\.(?:mock|doMock|setMock|unstable_mockModule|module|replaceEsm)(?:<[^(]*>)?"
    rf"\(\s*(?:import\()?{_SPECIFIER}"
)
_REWIRE = re.compile(rf"(?:proxyquire|rewire|esmock)[\w.()]*\(\s*{_SPECIFIER}")
_STAR = re.compile(rf"export\s*\*\s*from\s*{_SPECIFIER}")
_SPREAD = re.compile(rf"(?:\.\.\.|exports = |Object\.\w+\([^()\n]*)require\({_SPECIFIER}\)(?!\.)")
_WHOLE = re.compile(rf"(?:\* as|const|let|var) ([\w$]+) (?:from |= require\(){_SPECIFIER}")
_LISTS = r"(?:Object\.(?:keys|values|entries|assign)\([^()\n]*|\.\.\.| in |expect\()\b@\b(?!\.)"


class Survey:
    def __init__(self, draft: Draft, graph: Graph) -> None:
        self._graph = graph
        self._reading_names: set[str] = set()
        self.mocked: defaultdict[str, set[str]] = defaultdict(set)  # by which files
        self.rewired: defaultdict[str, set[str]] = defaultdict(set)  # its own imports are swapped
        self.listed: defaultdict[str, set[str]] = defaultdict(set)  # all its exports are taken
        self.barrels: defaultdict[str, set[str]] = defaultdict(set)
        self.starred: defaultdict[str, set[str]] = defaultdict(set)  # by a barrel
        for path, text in draft.texts((*SOURCES, ".vue", ".svelte")):
            if ".name" in text:
                self._reading_names.add(path)
            rewires = any(tool in text for tool in ("proxyquire", "rewire", "esmock"))
            whole = _WHOLE.findall(text) if "* as " in text or "require(" in text else []
            for table, specifiers in (
                (self.mocked, _MOCK.findall(text)),
                (self.rewired, _REWIRE.findall(text) if rewires else []),
                (self.listed, _SPREAD.findall(text) if "require(" in text else []),
                (self.barrels, _STAR.findall(text)),
            ):
                for specifier in specifiers:
                    table[graph.resolve(path, specifier)].add(path)
            for name, specifier in whole:
                target = graph.resolve(path, specifier)
                if target and re.search(_LISTS.replace("@", re.escape(name)), text):
                    self.listed[target].add(path)
        for path, barrels in self.barrels.items():
            for barrel in barrels if path else ():
                self.starred[barrel].add(path)

    def reads_names_from(self, path: str) -> bool:
        """Whether the file, or one that imports it, asks anything for its `name`."""
        return path in self._near_a_reader

    @cached_property
    def _near_a_reader(self) -> set[str]:
        return self._reading_names.union(*map(self._graph.named_by, self._reading_names))

    def passing_on(self, path: str) -> list[str]:
        """The file, and each that gives all its names by `export *`."""
        return _reached(self.barrels, path)

    def passed_on(self, barrel: str) -> list[str]:
        return _reached(self.starred, barrel)


def _reached(edges: dict[str, set[str]], start: str) -> list[str]:
    found = [start]
    for path in found:  # it grows
        found += sorted(edges.get(path, set()).difference(found))
    return found
