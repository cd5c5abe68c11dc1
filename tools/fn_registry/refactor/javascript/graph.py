"""Which file a specifier means, and all that a module loads."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from fn_registry.languages.javascript.packages import Package, pattern_for, stem_of
from fn_registry.languages.javascript.settings import Settings
from fn_registry.languages.shared.neighbours import joined
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.javascript import loading
from fn_registry.refactor.javascript.loading import Load, Loading
from fn_registry.refactor.shared.draft import Draft

SOURCES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs")
_OF_NODE = words("""assert async_hooks buffer child_process cluster crypto dgram dns events fs http
    http2 https module net os path perf_hooks process querystring readline stream string_decoder
    timers tls tty url util v8 vm worker_threads zlib""")
_NAMED = re.compile(r"""(?:from|import|require\w*|Actual)\s*(?:<.*>)?\(?\s*["'`]([^"'`\n]+)""")
CONDITIONS = ("import", "require", "module", "node", "default", "types")


@dataclass
class Loaded:
    """By importing one module."""

    importers: dict[str, set[str]] = field(default_factory=dict)  # of each file
    packages: dict[str, str] = field(default_factory=dict)  # and a file that imports it
    # In order, what could tell that it was loaded: a file that acts, or an import in a cycle.
    events: list[tuple[str, str]] = field(default_factory=list)

    def leading_to(self, path: str) -> set[str]:
        found = list(self.importers.get(path, ()))
        seen = set(found)
        for known in found:  # it grows
            found += self.importers[known] - seen
            seen |= self.importers[known]
        return seen


def is_builtin(specifier: str) -> bool:
    return specifier.startswith(("node:", "bun:")) or specifier.partition("/")[0] in _OF_NODE


def package_of(specifier: str) -> str:
    """All of Node's own modules count as one."""
    if is_builtin(specifier):
        return "node:"
    return "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])


class Graph:
    """A merge changes no manifest or settings, so those are read once."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._known = set(draft.paths)
        self._loadings: dict[tuple[str, str], Loading] = {}
        self._named: dict[tuple[str, str], set[str]] = {}
        self._resolved: dict[tuple[str, str], str] = {}
        self._settings: dict[str, Settings] = {}
        self._packages: dict[str, Package] = {}

    def settings(self, path: str) -> Settings:
        """Those of its folder, which may not `apply` to the file itself."""
        if (folder := posixpath.dirname(path)) not in self._settings:
            self._settings[folder] = Settings(self.draft, path)
        return self._settings[folder]

    def package(self, path: str) -> Package:
        if (folder := posixpath.dirname(path)) not in self._packages:
            self._packages[folder] = Package(self.draft, path)
        return self._packages[folder]

    def loading(self, path: str) -> Loading:
        if (key := (path, self.draft.text(path))) not in self._loadings:
            self._loadings[key] = loading.read(*key)
        return self._loadings[key]

    def resolve(self, path: str, specifier: str) -> str:
        """A file of the repository; "" for anything else."""
        if (key := (posixpath.dirname(path), specifier)) not in self._resolved:
            found = map(self._file, self._places(path, specifier.partition("?")[0]))
            self._resolved[key] = next(filter(None, found), "")
        return self._resolved[key]

    def loaded(self, start: str) -> Loaded:
        found, open_files = Loaded({start: set()}), {start}
        stack = [(start, iter(self.loading(start).steps))]
        while stack:
            path, steps = stack[-1]
            if (step := next(steps, None)) is None:
                open_files.remove(stack.pop()[0])
            elif isinstance(step, int):
                found.events.append((path, ""))
            elif step.is_erasable and not self._keeps_imports(path):
                continue
            elif not (target := self.resolve(path, step.specifier)):
                self._note_outside(found, path, step)
            else:
                if target in open_files:
                    found.events.append((path, target))
                elif target not in found.importers:
                    open_files.add(target)
                    stack.append((target, iter(self.loading(target).steps)))
                found.importers.setdefault(target, set()).add(path)
        return found

    def named_by(self, path: str) -> set[str]:
        """By any kind of import, at any time. It parses nothing."""
        if (key := (path, self.draft.text(path))) not in self._named:
            self._named[key] = {self.resolve(path, name) for name in _NAMED.findall(key[1])} - {""}
        return self._named[key]

    def can_load(self, start: str, path: str) -> bool:
        found, seen = [start], {start}
        for known in found:  # it grows
            targets = self.named_by(known)
            found += targets - seen
            seen |= targets
            if path in seen:
                return True
        return False

    def _keeps_imports(self, path: str) -> bool:
        return bool(self.settings(path).options.get("verbatimModuleSyntax"))

    def _note_outside(self, found: Loaded, path: str, step: Load) -> None:
        is_path = step.specifier.startswith(".")  # of a file that a build makes
        name = joined(posixpath.dirname(path), step.specifier) if is_path else step.specifier
        if step.is_bare and (name, "") not in found.events:
            found.events.append((name, ""))
        is_whole = is_path or name.startswith(("@/", "~", "#", "$", "next/"))
        found.packages.setdefault(name if is_whole else package_of(name), path)

    def _file(self, place: str) -> str:
        stem = stem_of(place)
        stems = (stem, joined(place, "index"))
        built = [stem + place[len(stem) :].replace("js", "ts")] if stem != place else []
        for path in (place, *built, *(one + suffix for one in stems for suffix in SOURCES)):
            if path in self._known or self.draft.is_edited(path):
                return path
        return ""

    def _places(self, path: str, specifier: str) -> Iterator[str]:
        if specifier.startswith("."):
            yield joined(posixpath.dirname(path), specifier)
            return
        if is_builtin(specifier):
            return
        settings, package = self.settings(path), self.package(path)
        yield from _mapped(settings.aliases, specifier)
        yield from _mapped(package.imports(CONDITIONS), specifier)
        if "baseUrl" in settings.options:
            yield joined(settings.options["baseUrl"], specifier)
        if specifier.startswith(("@/", "~/")):  # an alias that only a bundler is told of
            yield from (joined(package.folder, top + specifier[2:]) for top in ("src/", "", "app/"))
        if specifier.startswith("$lib"):
            yield joined(package.folder, f"src/{specifier[1:]}")
        if other := self._workspaces.get(package_of(specifier)):
            targets = _mapped(other.exports(CONDITIONS), specifier)
            yield from sorted(targets, key=lambda target: bool(re.search(r"\.d\.\w+$", target)))
            yield joined(other.folder, specifier[len(other.name) + 1 :])

    @cached_property
    def _workspaces(self) -> dict[str, Package]:
        manifests = (p for p in self.draft.paths if posixpath.basename(p) == "package.json")
        return {package.name: package for package in map(self.package, manifests)}


def _mapped(names: dict[str, list[str]], specifier: str) -> list[str]:
    start, _, end = (pattern := pattern_for(names, specifier)).partition("*")
    middle = specifier.removeprefix(start).removesuffix(end)
    return [target.replace("*", middle) for target in names.get(pattern, ())]
