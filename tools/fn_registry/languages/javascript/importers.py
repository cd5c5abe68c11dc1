"""What a JavaScript or TypeScript file can import, and in which syntax. Hook path."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from fn_registry.languages.javascript.packages import (
    Package,
    built_suffix,
    stem_of,
    suffix_of,
    without_comments,
)
from fn_registry.languages.javascript.settings import CONFIGS, Settings
from fn_registry.languages.shared.neighbours import strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_FOR_NODE = (".js", ".mjs", ".cjs")
_ES_SYNTAX = r"""(?m)^(?:import[ \t]*[{*"']|import[ \t]+[\w$]|export\b)"""
_COMMON_JS = r"""\brequire\(["']|\bmodule\.exports\b|(?m:^exports\.)"""
# An import with no suffix, or by an alias, which Node cannot resolve.
_FOR_A_BUNDLER = r"""\bfrom ["'](?:[@~]/|\.\.?/(?:[^"'\n]*/)?[\w-]+["'])"""
_BUNDLERS = """
    next nuxt vite webpack parcel react-scripts react-native expo astro gatsby @sveltejs/kit
    @vue/cli-service @angular/core
    """.split()  # noqa: SIM905
_SCRIPT_FOLDERS = frozenset(("script", "scripts", "bin", "tools"))
_NEIGHBOURS_READ = 12


class Importer:
    """A file, written or not. `usual_keyword` decides where nothing tells its module system."""

    def __init__(self, files: Neighbours, path: str, usual_keyword: str = "import") -> None:
        self._files, self._usual_keyword = files, usual_keyword
        self.path, self.folder = path, posixpath.dirname(path)
        self._suffix = posixpath.splitext(path)[1] or ".js"
        self.package, self.settings = Package(files, path), Settings(files, path)
        self.is_deno = files.nearest(path, "deno.json", "package.json").endswith("deno.json")
        self.is_typescript = self._suffix in TYPESCRIPT

    @cached_property
    def _openings(self) -> list[str]:
        """Its own text; for one that imports and exports nothing yet, that of those beside it."""
        own = without_comments(self._files.text(self.path))
        if re.search(_ES_SYNTAX, own) or re.search(_COMMON_JS, own):
            return [own]
        beside = self._files.beside(self.folder, (".js",))[:_NEIGHBOURS_READ]
        return [own, *(without_comments(self._files.text(path, 4000)) for path in beside)]

    @cached_property
    def keyword(self) -> str:
        """Which of `import` and `require` it writes."""
        if self._suffix != ".js" or self.package.type == "module":
            return "require" if self._suffix == ".cjs" else "import"
        by_import = sum(bool(re.search(_ES_SYNTAX, text)) for text in self._openings)
        by_require = sum(bool(re.search(_COMMON_JS, text)) for text in self._openings)
        if by_import or by_require:
            return "import" if by_import >= by_require else "require"
        return "require" if self.package.type == "commonjs" else self._usual_keyword

    @cached_property
    def is_run_by_node(self) -> bool:
        """As it stands, with no compiler or bundler to resolve its imports."""
        if self.is_deno or self._suffix not in _FOR_NODE:
            return False
        if self._suffix != ".js" or self.keyword == "require":
            return True
        if self._openings[0].startswith("#!") or self.path.endswith(".config.js"):
            return True
        if any(re.search(_FOR_A_BUNDLER, text) for text in self._openings):
            return False
        inside = self.folder.removeprefix(self.package.folder).strip("/")
        if inside.partition("/")[0] in _SCRIPT_FOLDERS:
            return True
        is_compiled = self.settings.apply and self.settings.options.get("allowJs")
        return not (is_compiled or any(map(self.package.depends_on, _BUNDLERS)))

    @property
    def is_es_module(self) -> bool:
        """To Node, once it is compiled."""
        if self.is_run_by_node:
            return self.keyword == "import"
        by_suffix = {".mts": True, ".cts": False}
        return by_suffix.get(self._suffix, self.package.type == "module")

    @property
    def needs_suffixes(self) -> bool:
        is_for_node = self._suffix == ".mts" and not self.settings.apply
        is_strict = self.is_run_by_node or is_for_node or self.settings.follows_node
        return self.is_deno or (is_strict and self.is_es_module)

    @cached_property
    def conditions(self) -> set[str]:
        """Those of `exports` and `imports` that hold for it."""
        if self.is_run_by_node:
            return {self.keyword, "node", "default"}
        custom = strings(self.settings.options.get("customConditions"))
        if self.settings.follows_node:
            keyword = "import" if self.is_es_module else "require"
            return {keyword, "node", "default", "types", *custom}
        return {"import", "module", "browser", "default", "types", *custom}

    @property
    def aliases(self) -> dict[str, list[str]]:
        return {} if self.is_run_by_node else self.settings.aliases

    def suffix_for(self, path: str, style: str | None, is_required: bool = False) -> str:
        """`style` is how other imports end: "js" as the output does, "ts" as the source, or ""."""
        suffix = suffix_of(path)
        if style is None:
            if suffix in (".js", ".jsx"):
                return suffix
            is_bundled = self.settings.resolution in ("bundler", "preserve")
            style = "ts" if self.settings.allows_ts_suffix else "js"
            style = style if self.is_es_module and not is_bundled else ""
        is_required |= self.needs_suffixes or suffix[1:2] in ("c", "m")
        if self.is_deno or (style == "ts" and self._allows_ts_suffix):
            return suffix
        if not (style or is_required):
            return ""
        return suffix if suffix == ".jsx" else built_suffix(path)

    @property
    def _allows_ts_suffix(self) -> bool:
        settings = self.settings
        return settings.allows_ts_suffix or not (settings.apply and settings.is_whole)

    def resolves_like(self, other: str) -> bool:
        """Whether a name that works in another file works in this one."""
        nearest = self._files.nearest
        if nearest(other, *CONFIGS) != self.settings.path:
            return False
        if nearest(other, "package.json") != self.package.scope_path:
            return False
        theirs = Importer(self._files, other, self._usual_keyword)
        return theirs._rules == self._rules

    @property
    def _rules(self) -> tuple[object, ...]:
        return self.is_run_by_node, self.needs_suffixes, self.conditions, self.settings.apply

    def can_load(self, path: str) -> bool:
        """By any line at all. Node runs no TypeScript, JSX or component as it stands."""
        return not self.is_run_by_node or posixpath.splitext(path)[1] in ("", *_FOR_NODE)

    def is_sure_of(self, path: str, name: str) -> bool:
        """Whether its one-line import of that file gives `name`, or with "" the default export."""
        if self.is_run_by_node:
            return self._node_takes(path, name)
        if not (self.is_typescript and self.settings.apply):
            return True
        return self._compiler_takes(path)

    def _node_takes(self, path: str, name: str) -> bool:
        theirs = Importer(self._files, path, self.keyword)
        if theirs.keyword == "import":
            # Only the newest releases of Node can require an ES module.
            is_marked = path.endswith(".mjs") or theirs.package.type != "commonjs"
            text = without_comments(self._files.text(path))
            if not (self.keyword == "import" and is_marked) or re.search(_FOR_A_BUNDLER, text):
                return False
            return not re.search(r"(?m)^module\.exports\b", text)
        text = self._files.text(path)
        return self.keyword == "require" or not (name and text) or _node_finds(name, text)

    def _compiler_takes(self, path: str) -> bool:
        settings = self.settings
        if settings.follows_node and not self.is_es_module:
            if settings.options.get("verbatimModuleSyntax"):
                return False  # it would have to be `import x = require(...)`
            is_old = str(settings.options.get("module")).lower() in ("node16", "node18")
            if is_old and Importer(self._files, path, "require").is_es_module:
                return False
        suffix = suffix_of(path)
        if not suffix or suffix.endswith(TYPESCRIPT) or not self._files.exists(path):
            return True
        types = f"{stem_of(path)}.d{built_suffix(path).replace('js', 'ts')}"
        has_types = self._files.exists(types) or "types" in Package(self._files, path).manifest
        return has_types or settings.allows_js or settings.allows_untyped


def _node_finds(name: str, common_js: str) -> bool:
    """Node finds CommonJS's names without running it, and gives up at a value that is no name."""
    name, word = re.escape(name), r"[A-Za-z_$][\w$]*"
    in_object = (
        rf"module\.exports\s*=\s*\{{\s*(?:{word}(?:\s*:\s*{word})?\s*,\s*)*"
        rf"{name}\s*(?:[,}}(]|:\s*[A-Za-z_$])"
    )
    assigned = rf"""\bexports\.{name}\s*=|defineProperty\(exports, ["']{name}["']"""
    return bool(re.search(f"{assigned}|{in_object}", without_comments(common_js)))
