"""What the tsconfig.json or jsconfig.json above a file says about its imports. Hook path."""

from __future__ import annotations

import posixpath

from fn_registry.languages.shared.neighbours import joined, strings, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.languages.shared.neighbours import Neighbours

CONFIGS = ("tsconfig.json", "jsconfig.json")
_MAX_EXTENDS = 4


class Settings:
    def __init__(self, files: Neighbours, path: str) -> None:
        self._files = files
        self.path = files.nearest(path, *CONFIGS)
        self.options: dict[str, Any] = {}
        self._paths: dict[str, Any] = {}
        self._paths_folder = ""
        self._lists: dict[str, list[str]] = {}  # `files`, `include` and `exclude`, from the root
        self.has_references = False
        self.is_whole = True  # whether all that it extends could be read
        if self.path:
            self._read(self.path, _MAX_EXTENDS)
            if files.exists(app := self.path.replace("config.json", "config.app.json")):
                self._read(app, _MAX_EXTENDS)
        listed = [*self._lists.get("files", ()), *self._lists.get("include", ())]
        is_listed = not listed or any(_may_fit(pattern, path) for pattern in listed)
        is_left_out = any(_is_under(folder, path) for folder in self._lists.get("exclude", ()))
        self.apply = bool(self.path) and is_listed and not is_left_out

    def _read(self, path: str, steps: int) -> None:
        config, folder = self._files.json(path), posixpath.dirname(path)
        bases = config.get("extends")
        for base in strings(bases if isinstance(bases, list) else [bases]) if steps else ():
            if found := self._base(path, base):
                self._read(found, steps - 1)
            self.is_whole &= bool(found)
        self.has_references |= "references" in config
        for key in config.keys() & {"files", "include", "exclude"}:
            self._lists[key] = [self._place(folder, name) for name in strings(config[key])]
        options = table(config, "compilerOptions")
        self.options |= options
        for key in options.keys() & {"baseUrl", "rootDir"}:
            self.options[key] = self._place(folder, str(options[key]))
        if "paths" in options:
            self._paths, self._paths_folder = table(options, "paths"), folder

    def _base(self, path: str, base: str) -> str:
        if base.startswith("."):
            found = joined(posixpath.dirname(path), base.removesuffix(".json") + ".json")
            return found if self._files.exists(found) else ""
        endings = ("", ".json", "/tsconfig.json")
        return self._files.nearest(path, *(f"node_modules/{base}{end}" for end in endings))

    def _place(self, folder: str, path: str) -> str:
        if path.startswith("${configDir}"):
            folder, path = posixpath.dirname(self.path), path.replace("${configDir}", ".")
        return joined(folder, path)

    @property
    def aliases(self) -> dict[str, list[str]]:
        """Each pattern of `paths`, and the paths from the root that it means."""
        base = self.options.get("baseUrl", self._paths_folder)
        return {
            pattern: [self._place(base, target) for target in strings(targets)]
            for pattern, targets in (self._paths.items() if self.apply else ())
        }

    @property
    def resolution(self) -> str:
        return str(self.options.get("moduleResolution") or self.options.get("module")).lower()

    @property
    def follows_node(self) -> bool:
        """Whether the compiler tells ES modules from CommonJS as Node does."""
        return self.resolution in ("node16", "node18", "node20", "nodenext")

    @property
    def allows_ts_suffix(self) -> bool:
        keys = ("allowImportingTsExtensions", "rewriteRelativeImportExtensions")
        return any(map(self.options.get, keys))

    @property
    def allows_js(self) -> bool:
        by_default = self.path.endswith("jsconfig.json") or self.options.get("checkJs")
        return bool(self.options.get("allowJs", by_default))

    @property
    def allows_untyped(self) -> bool:
        return self.options.get("noImplicitAny", self.options.get("strict")) is False

    def has_under_root(self, path: str) -> bool:
        """The compiler takes no source from outside `rootDir`, unless another project builds it."""
        return self.has_references or _is_under(self.options.get("rootDir", ""), path)


def _is_under(folder: str, path: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def _may_fit(pattern: str, path: str) -> bool:
    start, star, _ = pattern.partition("*")
    return path.startswith(start) if star else _is_under(pattern, path)
