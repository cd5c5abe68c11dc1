"""How other files get at a module's names. They are read once, by pattern, and then when edited."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from fn_registry import languages
from fn_registry.indexer import workers
from fn_registry.languages.python.syntax import SYNTAX
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.python.graph import INIT, Graph, stem
from fn_registry.refactor.python.outline import Import

_IMPORT = re.compile(r"\n[ \t]*(?:from +([\w.]+) +)?import[ (](\(?[^()\n]*(?:\\\n.*)*)")
_INLINE_IMPORT = re.compile(r"""[:;"'] *(?:from +([\w.]+) +)?import ([\w., ]+)""")
_BRACKETED = re.compile(r"(?:[^#)]|#.*)*")
_DOTTED_STRING = re.compile(r"""["']((?:\w+[.:])+\w+)["']""")
_FILE_NAME = re.compile(r"""(\w+)\.py["']""")
_LOADED = re.compile(
    r"""(?:import_module|__import__|importorskip|modules)[(\[]\s*["']\.*(\w+)["']"""
)
_COMPUTED_LOAD = re.compile(
    r"""(?:import_module|__import__)\((?!\s*["'][\w.]+["']\s*[,)])|exec_module\("""
)
_PATCH = re.compile(r"""(?:setattr|delattr|\.object|setitem)\(\s*([^,]+),\s*["'](\w+)["']""")
_PATCH_OF_MANY = re.compile(r"\.(?:multiple|dict)\(([^,]+),([^)]*)")
_ASSIGNED = re.compile(r"\n[ \t]*(?:del )?([\w.\[\]\"']+)\.(\w+) *(?:[-+|]?=[^=]|\n)")
_STRING_END = re.compile(r"""(?:\}|["'])\.(\w+)["']""")  # f"{MODULE}.name"
_ENTRY_POINT = re.compile(r"\b(\w++)(?:\.py)?[.:]+(?=(\w+))")
_SETTINGS = tuple(
    words(""".toml .cfg .ini .conf .yaml .yml .json .sh .bash .ipynb .tf .service .env Dockerfile
    Makefile Procfile justfile""")
)
_SURVEY = r"(?:getmembers|vars|dir)\({0}[,)]|{0}\.__dict__|getattr\({0}, *(?![\"' ])"


class Way(Enum):
    IMPORT = auto()
    STAR = auto()
    ATTRIBUTE = auto()  # or a string that leads through the name
    PATCH = auto()  # or any other string that ends in the name


class Reach(NamedTuple):
    path: str
    way: Way


class _Facts(NamedTuple):
    edited: str | None  # its text, unless that is the one on disk
    named: set[tuple[str, str, Way]]  # a module, and a name in it
    held: dict[str, set[str]]  # the modules that it has as objects, with their names if known
    bound: dict[str, str]  # by imported name, the module that it is, or "" for anything else
    roots: set[tuple[str, str]]  # the folder and the top name of each absolute import
    libraries: set[str]  # the top names of its other imports
    takes_private: bool = False
    computes_loads: bool = False  # of a module to import


class Reaches:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._draft = graph, graph.draft
        self._facts: dict[str, _Facts] = {}
        self._readers: dict[str, set[str]] = {}  # by module, the files that ever led to it
        self._by_last_name: dict[str, list[str]] = {}
        self._libraries: dict[str, set[str]] = {}  # by top name, the files that import it
        self._setters: dict[tuple[str, str], str] = {}
        self._loaders: set[str] = set()  # they compute the name of a module to import
        for path in sorted(graph.paths):
            self._by_last_name.setdefault(stem(path).rpartition("/")[2], []).append(path)
        paths = [path for path in graph.draft.paths if path.endswith(".py")]
        read = workers.each(lambda path: self._read(path, graph.draft.text_on_disk(path)), paths)
        self._at_first = {p: self._note(p, facts) for p, facts in zip(paths, read, strict=True)}

    def facts(self, path: str) -> _Facts:
        edited = self._draft.text(path) if self._draft.is_edited(path) else None
        if path not in self._facts or self._facts[path].edited != edited:
            self._note(path, self._read(path, self._draft.text(path))._replace(edited=edited))
        return self._facts[path]

    def _note(self, path: str, facts: _Facts) -> _Facts:
        self._facts[path] = facts
        for library in facts.libraries:
            self._libraries.setdefault(library, set()).add(path)
        if facts.computes_loads:
            self._loaders.add(path)
        for module in (*facts.held, *(named[0] for named in facts.named)):
            self._readers.setdefault(module, set()).add(path)
        return facts

    @cached_property
    def _in_settings(self) -> dict[tuple[str, str], str]:
        """By a module's last name and a name in it, a file of another kind that has the two."""
        found = {}
        for path, text in self._draft.texts(_SETTINGS):
            imported = re.findall(r"(\w+) import ([\w, ]+)", text) if " import " in text else []
            pairs = [(last, name) for last, names in imported for name in re.findall(r"\w+", names)]
            for pair in (*_ENTRY_POINT.findall(text), *pairs):
                if pair[0] in self._by_last_name:
                    found[pair] = path
        return found

    def setting(self, module: str, name: str) -> str:
        """A file that may name the function as an entry point."""
        return self._in_settings.get((stem(module).rpartition("/")[2], name), "")

    @cached_property
    def is_private_taken(self) -> bool:
        """Whether importing a private name is usual here. Tests do it everywhere."""
        ours = [facts for path, facts in self._at_first.items() if not languages.is_test(path)]
        return sum(facts.takes_private for facts in ours) * 10 > max(len(ours), 9)

    @cached_property
    def roots_of_tests(self) -> set[tuple[str, str]]:
        tests = (facts for path, facts in self._at_first.items() if languages.is_test(path))
        return {root for facts in tests for root in facts.roots}

    @cached_property
    def roots(self) -> set[tuple[str, str]]:
        return {root for facts in self._at_first.values() for root in facts.roots}

    def importers(self, library: str) -> list[str]:
        return sorted(self._libraries.get(library, ()))

    def is_asked_of_plugins(self, name: str) -> bool:
        """Whether a file may take this name from whichever module it has loaded."""
        return any(
            _owners(self._draft.text(path), name) - {"self", *self.facts(path).bound}
            for path in self._loaders
        )

    def readers(self, module: str) -> list[str]:
        return sorted(self._readers.get(module, set()) - {module})

    def is_imported(self, module: str) -> bool:
        found = (self.facts(path) for path in self.readers(module))
        return any(
            facts.held.get(module) or any(named[0] == module for named in facts.named)
            for facts in found
        )

    def of(self, module: str, name: str) -> list[Reach]:
        readers = (*self.readers(module), module)
        return [Reach(path, way) for path in readers for way in self._ways(path, module, name)]

    def setter(self, module: str, name: str) -> str:
        """A file, other than a test, that may give the name another value. No merge adds one."""
        if (module, name) not in self._setters:
            readers = (path for path in self.readers(module) if not languages.is_test(path))
            found = [path for path in readers if Way.PATCH in self._ways(path, module, name)]
            text = self._draft.text(module)
            is_global = "global " in text and re.search(rf"global [\w, ]*\b{name}\b", text)
            self._setters[module, name] = module if is_global else min(found, default="")
        return self._setters[module, name]

    def surveyor(self, module: str) -> str:
        """A file that looks through all of a module's names, or computes the one that it wants."""
        for path in self.readers(module):
            facts = self.facts(path)
            for spelt in facts.held.get(module, ()):
                if _surveys(self._draft.text(path), spelt):
                    return path
        return ""

    def _ways(self, path: str, module: str, name: str) -> Iterator[Way]:
        facts = self.facts(path)
        is_starred = (module, "*", Way.IMPORT) in facts.named
        text = self._draft.text(path) if is_starred or module in facts.held else ""
        yield from (way for way in Way if (module, name, way) in facts.named)
        if is_starred:
            exported = self._graph.outline(module).exported
            is_given = not name.startswith("_") if exported is None else name in exported
            is_passed_on = path.endswith(INIT) or self.is_imported(path)
            if is_given and (is_passed_on or name in text):
                yield Way.STAR
        if module in facts.held and name in text:
            for owner in _patches(text).get(name, ()):
                # An unknown object may be the module, but its `type` or `id` is no builtin.
                is_unknown = owner not in facts.bound and owner != "self"
                is_other = name in SYNTAX.builtins and owner and facts.held[module]
                if owner in facts.held[module] or (is_unknown and not is_other):
                    yield Way.PATCH
            for owner in _owners(text, name):
                is_known = owner in facts.bound or owner == "self"
                if facts.bound.get(owner) == module or not is_known:
                    yield Way.ATTRIBUTE

    def _read(self, path: str, text: str) -> _Facts:
        graph = self._graph
        facts, takes_private = _Facts(None, set(), {}, {}, set(), set()), False
        for imported in _imports(text):
            source = graph.resolve(path, imported.source)
            inner = graph.submodule(path, imported) if imported.name else source
            if imported.name or imported.alias or "." not in imported.source:
                facts.bound[imported.bound] = inner
            if inner:
                spelt = imported.alias or imported.name or imported.source
                facts.held.setdefault(inner, set()).add(spelt)
            if source and imported.name:
                facts.named.add((source, imported.name, Way.IMPORT))
                takes_private |= not inner and re.match(r"_[a-z]", imported.name) is not None
            facts.roots.update(graph.start_of(path, imported))
            if not source and not inner:
                facts.libraries.add(imported.source.partition(".")[0])
        self._read_strings(path, text, facts)
        self._read_members(text, facts)
        computes = ("_module" in text or "__import__" in text) and _COMPUTED_LOAD.search(text)
        return facts._replace(takes_private=takes_private, computes_loads=bool(computes))

    def _read_members(self, text: str, facts: _Facts) -> None:
        """A package that is held leads on to its modules."""
        for package in [module for module in facts.held if module.endswith(INIT)]:
            for spelt in list(facts.held[package]):
                for chain in set(re.findall(rf"{re.escape(spelt)}((?:\.\w+)+)", text)):
                    steps = chain.split(".")
                    for end in range(2, len(steps) + 1):
                        if inner := self._graph.resolve(package, ".".join(steps[:end])):
                            facts.held.setdefault(inner, set()).add(spelt + ".".join(steps[:end]))

    def _read_strings(self, path: str, text: str, facts: _Facts) -> None:
        for dotted in set(_DOTTED_STRING.findall(text)):
            steps = re.split("[.:]", dotted)
            if not self._graph.roots(path, steps[0]):
                continue
            for end in range(len(steps), 0, -1):
                if module := self._graph.resolve(path, ".".join(steps[:end])):
                    if end == len(steps):
                        facts.held.setdefault(module, set())
                    else:
                        way = Way.PATCH if end + 1 == len(steps) else Way.ATTRIBUTE
                        facts.named.add((module, steps[end], way))
                    break
        may_load = any(
            word in text for word in ("_module", "__import__", "importorskip", "modules")
        )
        names = _LOADED.findall(text) if may_load else []
        if "spec_from_file_location" in text or "run_path" in text:
            names += _FILE_NAME.findall(text)
        for name in names:
            for module in self._by_last_name.get(name, ()):
                facts.held.setdefault(module, set())


def _imports(text: str) -> Iterator[Import]:
    text = f"\n{text}"
    matches = list(_IMPORT.finditer(text))
    if text.count("import ") > sum("import " in match[0] for match in matches):
        matches += _INLINE_IMPORT.finditer(text)
    for match in matches:
        source, items = match[1], match[2]
        if items.startswith("(") or match[0].endswith("("):
            bracketed = _BRACKETED.match(text, match.start(2))
            items = bracketed[0] if bracketed else items
        for name, alias in re.findall(r"([\w.*]+)(?: +as +(\w+))?", re.sub("#.*|;.*", "", items)):
            yield Import(source, name, alias) if source else Import(name, "", alias)


@lru_cache(maxsize=512)
def _patches(text: str) -> dict[str, set[str]]:
    """By name, the objects in which a file replaces it."""
    found: dict[str, set[str]] = {}
    pairs = [*_PATCH.findall(text), *_ASSIGNED.findall(text)]
    pairs += (("", name) for name in _STRING_END.findall(text))
    for owner, rest in _PATCH_OF_MANY.findall(text):
        pairs += ((owner.strip(), name) for name in re.findall(r"\w+", rest))
    for owner, name in pairs:
        found.setdefault(name, set()).add(owner)
    return found


@lru_cache(maxsize=4096)
def _owners(text: str, name: str) -> set[str]:
    """What a file takes an attribute of this name from, as far as that is a word."""
    ends = (match.start() for match in re.finditer(rf"\.{re.escape(name)}\b", text))
    found = {re.split(r"[^\w.]", text[max(end - 200, 0) : end])[-1] for end in ends}
    return found | set(re.findall(rf"""attr\(\s*([^,]+),\s*["']{re.escape(name)}["']""", text))


@lru_cache(maxsize=4096)
def _surveys(text: str, spelt: str) -> bool:
    marks = (f"{call}({spelt}" for call in ("getmembers", "vars", "dir", "getattr"))
    may = f"{spelt}.__dict__" in text or any(mark in text for mark in marks)
    return may and re.search(_SURVEY.format(re.escape(spelt)), text) is not None
