"""The names that a package.json gives a file, and what its package depends on. Hook path."""

from __future__ import annotations

import posixpath
import re
from functools import lru_cache

from fn_registry.languages.shared.dependencies import is_app_or_tests, would_close_cycle
from fn_registry.languages.shared.neighbours import joined, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from typing import Any

    from fn_registry.languages.shared.neighbours import Neighbours

    Names = dict[str, list[str]]  # a pattern, and the paths from the root that it may mean

_SUFFIX = r"(?:\.d)?\.[cm]?[jt]sx?$"
_SOURCES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs")
_REEXPORT = r"""\bexport\s+(\*|\{[^{}]*\})\s*from\s*["'](\.[^"'\n]*)"""
_BUILD_FOLDERS = r"^(?:dist|lib|build|out)/(?:(?:esm|cjs|es|types|src)/)?"
_MAX_STEPS = 4  # of one index file's re-exporting another


class Route:
    """A name that is not a path, for a file."""

    def __init__(self, specifier: str, is_open: bool, target: str) -> None:
        self.specifier = specifier
        self.is_open = is_open  # it ends in the file's path, so that a suffix may follow
        self.target = target  # what is loaded, which may be built from the file


class Package:
    """The nearest named package above a file."""

    def __init__(self, files: Neighbours, path: str) -> None:
        self._files = files
        # Node looks no further than the nearest, named or not, for `type` and `imports`.
        self.scope_path = self.manifest_path = files.nearest(path, "package.json")
        self._scope = self.manifest = files.json(self.manifest_path)
        self.type = self._scope.get("type")
        while "name" not in self.manifest and (folder := posixpath.dirname(self.manifest_path)):
            if not (outer := files.nearest(folder, "package.json")):
                break
            self.manifest_path, self.manifest = outer, files.json(outer)
        self.folder = posixpath.dirname(self.manifest_path)
        self.name = str(self.manifest.get("name") or "")

    @property
    def has_entry_points(self) -> bool:
        return not {"exports", "main"}.isdisjoint(self.manifest)

    def imports(self, conditions: Collection[str]) -> Names:
        folder = posixpath.dirname(self.scope_path)
        entries = table(self._scope, "imports").items()
        return {key: _sources(folder, value, conditions) for key, value in entries}

    def exports(self, conditions: Collection[str]) -> Names:
        exports = self.manifest.get("exports")
        if not exports:
            keys = [key for key in ("types", "module") if key in conditions]
            exports = [*filter(None, map(self.manifest.get, ("main", *keys)))]
        if not exports:
            return {self.name: [joined(self.folder, "index.js")]}
        if not (isinstance(exports, dict) and all(key.startswith(".") for key in exports)):
            exports = {".": exports}
        return {
            self.name + key[1:]: _sources(self.folder, value, conditions)
            for key, value in exports.items()
        }

    def depends_on(self, name: str) -> bool:
        return name in _dependencies(self.manifest)

    def may_add(self, other: Package) -> bool:
        """Whether `other` is a library that does not need this package in turn."""
        is_started = "start" in table(other.manifest, "scripts") or "bin" in other.manifest
        is_only_run = not other.has_entry_points and bool(other.manifest.get("private"))
        if is_app_or_tests(other.folder, can_be_started=is_started or is_only_run):
            return False
        others = map(self._files.json, self._files.manifests("package.json"))
        by_name = {str(manifest.get("name")): manifest for manifest in (*others, other.manifest)}
        return not would_close_cycle(
            self.name, other.name, lambda name: _dependencies(by_name.get(name, {}))
        )


def _dependencies(manifest: dict[str, Any]) -> set[str]:
    keys = (key for key in manifest if key.lower().endswith("ependencies"))
    return {name for key in keys for name in table(manifest, key)}


def _sources(folder: str, value: object, conditions: Collection[str]) -> list[str]:
    """The target that these conditions choose, then all that it may be built from."""
    if not (chosen := next(_chosen(value, conditions), None)):
        return []
    # Only a compiler or a bundler may take another than the one that Node would.
    targets = (chosen, *filter(None, _chosen(value, None))) if "types" in conditions else (chosen,)
    found: list[str] = []
    for target in (target.removeprefix("./") for target in targets):
        inner = re.sub(_BUILD_FOLDERS, "", target)
        found += [joined(folder, path) for path in (target, f"src/{inner}", inner)]
    return list(dict.fromkeys(found))


def _chosen(value: object, conditions: Collection[str] | None) -> Iterator[str]:
    """The targets under these conditions, or under any, in order. A `null` is ""."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            taken = (item[key] for key in item if conditions is None or key in conditions)
            pending += reversed(list(taken))
        elif isinstance(item, list):
            pending += reversed(item)
        else:
            yield item if isinstance(item, str) else ""


def route(files: Neighbours, names: Names, path: str, name: str) -> Route | None:
    """The shortest of these names that gives `name` from the file at `path`."""
    found = []
    for pattern, targets in names.items():
        for target in targets:
            before, star, after = stem_of(target).partition("*")
            if not star and gives(files, before, path, name):
                found.append((pattern, Route(pattern, False, targets[0])))
            elif star and (stem := stem_of(path)).startswith(before) and stem.endswith(after):
                middle, is_open = stem[len(before) : len(stem) - len(after)], target.endswith("*")
                loaded = targets[0].replace("*", middle) + path[len(stem) :] * is_open
                is_built = target != targets[0] or stem_of(target) == target
                if is_built or built_suffix(target) == built_suffix(path):
                    found.append((pattern, Route(pattern.replace("*", middle), is_open, loaded)))
    unshadowed = (
        way
        for pattern, way in found
        if pattern_for(names, way.specifier + built_suffix(path) * way.is_open) == pattern
    )
    return min(unshadowed, key=lambda way: len(way.specifier), default=None)


def pattern_for(names: Names, specifier: str) -> str:
    """The one that decides: the specifier itself, else that with the longest start."""
    if specifier in names:
        return specifier
    parts = (pattern.partition("*") for pattern in names if "*" in pattern)
    fitting = (
        (len(start), len(end), f"{start}*{end}")
        for start, _, end in parts
        if specifier.startswith(start) and specifier[len(start) :].endswith(end)
    )
    return max(fitting, default=(0, 0, ""))[2]


def gives(files: Neighbours, stem: str, path: str, name: str, steps: int = _MAX_STEPS) -> bool:
    """Whether importing `stem` gives `name` from the file at `path`, itself or by re-export."""
    if stem_of(path) in (stem, f"{stem}/index"):
        return True
    is_folder = path.startswith(f"{stem}/")
    if not (steps and name and (is_folder or path.startswith(posixpath.dirname(stem)))):
        return False
    stems = [f"{stem}/index", stem] if is_folder else [stem]
    source = next((s + x for s in stems for x in _SOURCES if files.exists(s + x)), "")
    for names, specifier in _reexports(files.text(source)):
        target = stem_of(joined(posixpath.dirname(source), specifier))
        is_on_the_way = f"{stem_of(path)}/".startswith(target.removesuffix("/index") + "/")
        has_name = "*" in names or name in names
        if is_on_the_way and has_name and gives(files, target, path, name, steps - 1):
            return True
    return False


@lru_cache(maxsize=32)
def _reexports(text: str) -> list[tuple[set[str], str]]:
    found = re.findall(_REEXPORT, without_comments(text))
    return [({*map(str.strip, names.strip("{}").split(","))}, source) for names, source in found]


def without_comments(text: str) -> str:
    """Those that start a line. Elsewhere the marks may be in a string."""
    return re.sub(r"(?m)^[ \t]*+(?://.*|/\*(?s:.*?)(?:\*/|\Z))", "", text)


@lru_cache(maxsize=4096)
def stem_of(path: str) -> str:
    return re.sub(_SUFFIX, "", path)


def suffix_of(path: str) -> str:
    return path[len(stem_of(path)) :]


def built_suffix(path: str) -> str:
    """That of the JavaScript which the file is, or is compiled to."""
    return suffix_of(path).removeprefix(".d").replace("ts", "js").removesuffix("x")
