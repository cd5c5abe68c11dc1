"""The names that a package.json or a tsconfig.json gives a file, besides its path. Hook path."""

from __future__ import annotations

import posixpath
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fn_registry.languages.neighbours import Neighbours

_SUFFIX = r"(?:\.d)?\.[cm]?[jt]sx?$"
_SOURCES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs")
_REEXPORT = r"""\bexport\s+(\*|\{[^{}]*\})\s*from\s*["'](\.[^"'\n]*)"""
_BUILD_FOLDERS = r"^(?:dist|lib|build|out)/(?:(?:esm|cjs|es|types|src)/)?"
_MAX_STEPS = 4  # of `extends`, and of one index file's re-exporting another


class Package:
    """The nearest named package above a file, and the compiler settings that apply there."""

    def __init__(self, files: Neighbours, path: str) -> None:
        self._files = files
        self.manifest_path = files.nearest(path, "package.json")
        self.manifest = files.json(self.manifest_path)
        self.is_es_module = self.manifest.get("type") == "module"
        while "name" not in self.manifest and (folder := posixpath.dirname(self.manifest_path)):
            if not (outer := files.nearest(folder, "package.json")):
                break
            self.manifest_path, self.manifest = outer, files.json(outer)
        self.folder = posixpath.dirname(self.manifest_path)
        self.name = str(self.manifest.get("name") or "")
        self.is_deno = files.nearest(path, "deno.json", "package.json").endswith("deno.json")
        self.options: dict[str, Any] = {}
        self.aliases: list[tuple[str, str]] = []  # a pattern, and the path from the root it means
        if config := files.nearest(path, "tsconfig.json", "jsconfig.json"):
            self._read_config(config, _MAX_STEPS)
            self._read_config(config.replace("config.json", "config.app.json"), _MAX_STEPS)
        for pattern, target in _targets(self.manifest.get("imports")):
            self.aliases += [(pattern, each) for each in self._sources_of(target)]

    def _read_config(self, path: str, steps: int) -> None:
        config, folder = self._files.json(path), posixpath.dirname(path)
        bases = config.get("extends")
        for base in bases if isinstance(bases, list) else [bases]:
            if steps and isinstance(base, str) and base.startswith("."):
                self._read_config(joined(folder, base.removesuffix(".json") + ".json"), steps - 1)
        if not isinstance(options := config.get("compilerOptions"), dict):
            return
        self.options |= options
        if "baseUrl" in options:
            self.options["baseUrl"] = joined(folder, str(options["baseUrl"]))
        if "paths" in options:
            base = self.options.get("baseUrl", folder)
            self.aliases = [(key, joined(base, each)) for key, each in _targets(options["paths"])]

    @property
    def suffix_style(self) -> str:
        """How its settings want a TypeScript file named: "" bare, "js" as output, "ts" as it is."""
        resolution = str(self.options.get("moduleResolution") or self.options.get("module")).lower()
        if self.is_deno:
            return "ts"
        if not self.is_es_module or resolution in ("bundler", "preserve"):
            return ""
        return "ts" if self.options.get("allowImportingTsExtensions") else "js"

    def alias_of(self, path: str, name: str) -> tuple[str, bool]:
        """The file by an alias, and whether that ends in its path, so that a suffix may follow."""
        return self._best(self.aliases, path, name)

    def export_of(self, path: str, name: str) -> tuple[str, bool]:
        """The same for what another package writes to get `name` from this one's file."""
        exports = self.manifest.get("exports")
        if not (isinstance(exports, dict) and all(key.startswith(".") for key in exports)):
            fields = (self.manifest.get(key) for key in ("types", "module", "main"))
            exports = {".": exports or [*filter(None, fields), "index.js"]}
        table = [
            (self.name + key[1:], source)
            for key, target in _targets(exports)
            for source in self._sources_of(target)
        ]
        return self._best(table, path, name) if self.name else ("", False)

    def depends_on(self, name: str) -> bool:
        tables = (
            each for key, each in self.manifest.items() if key.lower().endswith("ependencies")
        )
        return any(isinstance(table, dict) and name in table for table in tables)

    def _sources_of(self, target: str) -> list[str]:
        """What is published is built, mostly from `src/`."""
        target = target.removeprefix("./")
        inner = re.sub(_BUILD_FOLDERS, "", target)
        return [
            joined(self.folder, each) for each in dict.fromkeys((target, f"src/{inner}", inner))
        ]

    def _best(self, table: list[tuple[str, str]], path: str, name: str) -> tuple[str, bool]:
        found = []
        for pattern, target in table:
            before, star, after = stem_of(target).partition("*")
            if not star and gives(self._files, before, path, name):
                found.append((pattern, False))
            elif star and (stem := stem_of(path)).startswith(before) and stem.endswith(after):
                middle = stem[len(before) : len(stem) - len(after)]
                found.append((pattern.replace("*", middle), target.endswith("*")))
        return min(found, key=lambda each: len(each[0]), default=("", False))


def gives(files: Neighbours, stem: str, path: str, name: str, steps: int = _MAX_STEPS) -> bool:
    """Whether importing `stem` gives `name` from the file at `path`, itself or by re-export."""
    if stem_of(path) in (stem, f"{stem}/index"):
        return True
    is_folder = path.startswith(f"{stem}/")
    if not (steps and name and (is_folder or path.startswith(posixpath.dirname(stem)))):
        return False
    stems = [f"{stem}/index", stem] if is_folder else [stem]
    source = next((s + x for s in stems for x in _SOURCES if files.exists(s + x)), "")
    for names, specifier in re.findall(_REEXPORT, files.text(source)):
        target = stem_of(joined(posixpath.dirname(source), specifier))
        is_on_the_way = f"{stem_of(path)}/".startswith(target.removesuffix("/index") + "/")
        has_name = names == "*" or name in (each.strip() for each in names[1:-1].split(","))
        if is_on_the_way and has_name and gives(files, target, path, name, steps - 1):
            return True
    return False


def stem_of(path: str) -> str:
    return re.sub(_SUFFIX, "", path)


def joined(folder: str, path: str) -> str:
    whole = posixpath.normpath(posixpath.join(folder, path))
    return "" if whole == "." else whole


def _targets(table: object) -> Iterator[tuple[str, str]]:
    """Each key with each path under it, whatever conditions or lists those are in."""
    for key, value in table.items() if isinstance(table, dict) else ():
        pending = [value]
        while pending:
            each = pending.pop()
            if isinstance(each, str):
                yield key, each
            elif isinstance(each, dict | list):
                pending += each.values() if isinstance(each, dict) else each
