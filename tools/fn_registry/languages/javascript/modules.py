"""JavaScript's imports: the name that a file has, and the entries that one leads to. Hook path."""

from __future__ import annotations

import json
import os
import posixpath
import re
from functools import lru_cache

from fn_registry.core import system
from fn_registry.languages.javascript.importers import Importer
from fn_registry.languages.javascript.packages import (
    Package,
    built_suffix,
    pattern_for,
    route,
    stem_of,
    without_comments,
)
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.language import Place
from fn_registry.languages.shared.neighbours import InTree, joined
from fn_registry.shell.quoting import dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.javascript.packages import Names, Route
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Parsed
    from fn_registry.languages.shared.uses_in_code import Code

_IMPORT = (
    r"(?:import|const|let|var)\s([\w$\s,*]{0,200}+(?:\{[^{}]{0,4000}+\}[\s\w]{0,12}+)?)"
    r"""(?:=\s*(?:require|await import)\()?['"]([^'"\n]++)"""
)
_RELATIVE = r"""\bfrom ["'](\.[^"'\n]*)"""
_SOURCES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte")
_ALWAYS_SPELT = (".css", ".scss", ".json", ".svg", ".png", ".vue", ".svelte", ".mjs", ".cjs")
_FILES_REMEMBERED = 512
_NEIGHBOURS_READ = 80


def locate(tree: Tree, file: Parsed) -> Place:
    """For a page: by its workspace name, else by an alias, else by its path from the root."""
    files, path = InTree(tree), file.path
    exported = [definition for definition in file.definitions if definition.form]
    if file.language.is_read_as_suite(file):
        return Place("", Package(files, path).folder)
    reader = Importer(files, path)  # a page's line is for a file like this one
    package, style = reader.package, suffix_style(re.findall(_RELATIVE, file.text))
    for name in ("src/index.ts", "src/main.ts", "index.ts") if exported and style is None else ():
        if text := files.text(joined(package.folder, name)):
            style = suffix_style(re.findall(_RELATIVE, text))
            break
    style = None if path.endswith((".js", ".jsx")) else style  # its own suffix always works
    exports = package.exports(reader.conditions) if package.folder and package.name else {}
    by_name: dict[str, str] = {}
    for definition in exported:
        name = _exported_name(definition.symbol, definition.form)
        if name not in by_name:
            way = route(files, exports, path, name) or _by_alias(reader, files, path, name)
            by_name[name] = _spelt(way, reader, path, style) if way else ""
        definition.module = by_name[name]
    return Place(f"./{stem_of(path)}{reader.suffix_for(path, style)}", package.folder)


def import_line(entry: Record, folder: str) -> str:
    is_path = entry.module.startswith("./")
    specifier = dotted(relative(entry.module, folder)) if is_path else entry.module
    return _line(entry, entry.form.partition(" ")[0], specifier) if specifier else ""


def import_line_in(entry: Record, file_path: str, files: Neighbours) -> str | None:
    """As the nearest files import that module, else as they import others, else by the settings.

    It is "" where no line is sure to work, and None where the file cannot use the module at all.
    """
    if not (entry.form and entry.module):
        return ""
    if not files.exists(entry.path):
        has_own_rules = file_path.endswith((".cjs", ".mjs", ".cts", ".mts"))
        return "" if has_own_rules else import_line(entry, posixpath.dirname(file_path))
    key = ("import", entry.path, entry.symbol, file_path)
    return files.remembered(key, lambda: _import_line_in(entry, file_path, files))


def _import_line_in(entry: Record, file_path: str, files: Neighbours) -> str | None:
    importer = Importer(files, file_path, entry.form.partition(" ")[0])
    own, theirs = importer.package, Package(files, entry.path)
    name = _exported_name(entry.symbol, entry.form)
    other = theirs.name if own.folder != theirs.folder and theirs.folder else ""
    is_lacking = bool(other and own.manifest) and not own.depends_on(other)
    exports: Names = theirs.exports(importer.conditions) if other else {}
    exported = route(files, exports, entry.path, name)
    aliased = _by_alias(importer, files, entry.path, name)
    is_inside = file_path.startswith(f"{theirs.folder}/")
    if other and theirs.has_entry_points and not (exported or aliased or is_inside):
        return None  # a package that names its entry points keeps the rest to itself

    specifier, seen = _as_imported_nearby(entry, importer, files, other)
    style = suffix_style([written for written in seen if written.startswith(".")])
    target, note = entry.path, ""
    if specifier:
        target = exported.target if exported and specifier.startswith(other) else target
    elif aliased and (other or _prefers(aliased.specifier, seen, entry.path, importer.folder)):
        specifier = _spelt(aliased, importer, entry.path, style)
        target = aliased.target if importer.is_run_by_node else target
    elif other and (exported or not theirs.has_entry_points):
        if is_lacking and not own.may_add(theirs):
            return None
        note = f" // first add {other} to {own.manifest_path}" * is_lacking
        if exported:
            specifier, target = _spelt(exported, importer, entry.path, style), exported.target
        else:
            specifier = f"{other}/{_by_path(importer, entry.path, theirs.folder, style)}"
    elif not importer.is_typescript or importer.settings.has_under_root(entry.path):
        specifier = dotted(_by_path(importer, entry.path, importer.folder, style))
    if not importer.can_load(target):
        return None
    is_sure = specifier and importer.is_sure_of(target, name)
    return _line(entry, importer.keyword, specifier) + note if is_sure else ""


def _by_alias(importer: Importer, files: Neighbours, path: str, name: str) -> Route | None:
    names = importer.aliases | importer.package.imports(importer.conditions)
    way = route(files, names, path, name)
    is_of_a_folder = way and not (way.is_open or posixpath.splitext(way.target)[1])
    return None if is_of_a_folder and importer.needs_suffixes else way


def _by_path(importer: Importer, path: str, folder: str, style: str | None) -> str:
    return relative(stem_of(path) + importer.suffix_for(path, style), folder)


def _spelt(way: Route, importer: Importer, path: str, style: str | None) -> str:
    """Only a tsconfig's `paths` tries suffixes. What a package.json maps must be whole."""
    if not way.is_open:
        return way.specifier
    is_whole = not pattern_for(importer.aliases, way.specifier)
    return way.specifier + importer.suffix_for(path, style, is_required=is_whole)


def _as_imported_nearby(
    entry: Record, importer: Importer, files: Neighbours, other: str
) -> tuple[str, list[str]]:
    """What the nearest file that imports the entry's module calls it, and what else was seen."""
    name, own = _exported_name(entry.symbol, entry.form), importer.package
    seen, by_path = [], ""
    is_dependency = bool(other) and (own.depends_on(other) or not own.manifest)
    for path, text in files.nearby(importer.path, own.folder, _SOURCES, _NEIGHBOURS_READ):
        if not own.folder and other and path.startswith(f"{entry.package}/"):
            continue
        for clause, specifier in _imports_in(text):
            seen.append(specifier)
            target = joined(posixpath.dirname(path), specifier)
            if not specifier.startswith("."):
                is_it = _names_it(specifier, clause, entry.path, name, other)
                if is_it and importer.resolves_like(path):
                    return specifier, seen
            elif _is_file(target, entry.path) and not is_dependency:
                if posixpath.dirname(path) == importer.folder and importer.resolves_like(path):
                    return specifier, seen
                # One that sits beside the module says nothing of how it is named from afar.
                if specifier.startswith("../") and not by_path and importer.resolves_like(path):
                    by_path = dotted(relative(target, importer.folder))
    return by_path, seen


@lru_cache(maxsize=_FILES_REMEMBERED)
def _imports_in(text: str) -> list[tuple[str, str]]:
    return re.findall(_IMPORT, without_comments(text))


def _is_file(target: str, path: str) -> bool:
    """`a.mjs` and `a.cjs` may stand side by side, and neither is `./a`."""
    is_same_kind = (built_suffix(target) or ".js") == (built_suffix(path) or ".js")
    return is_same_kind and stem_of(target) == stem_of(path)


def _names_it(specifier: str, clause: str, path: str, name: str, package: str) -> bool:
    """Whether an import that is not relative is of the file at `path`, or gives `name` from it."""
    has_name = name in re.findall(r"[\w$]+", clause.partition("{")[2])
    if package:
        return has_name and f"{specifier}/".startswith(f"{package}/")
    start, _, inner = stem_of(specifier).partition("/")
    if inner and f"/{stem_of(path)}".endswith(f"/{inner}"):
        return start in ("@", "~", "#") or f"/{start.lstrip('@$#~')}/{inner}" in f"/{path}"
    return has_name and _leads_to(specifier, path, "")


def _prefers(alias: str, seen: list[str], path: str, folder: str) -> bool:
    """Whether the files nearby write an alias where the path would do."""
    start = "./" if path.startswith(posixpath.join(folder, "")) else "../"
    uses = sum(each.startswith(alias.partition("/")[0] + "/") for each in seen)
    by_path = sum(each.startswith(start) for each in seen)
    return uses >= by_path if start == "../" else uses > 0 == by_path


def _line(entry: Record, keyword: str, specifier: str) -> str:
    """`form` is "import" or "require", then " default" for a default export."""
    if not entry.form:
        return ""
    quoted, name = json.dumps(specifier, ensure_ascii=False), entry.symbol.partition(".")[0]
    binding = name if entry.form.endswith("default") else f"{{ {name} }}"
    if keyword == "require":
        return f"const {binding} = require({quoted})"
    return f"import {binding} from {quoted}"


def _exported_name(symbol: str, form: str) -> str:
    """Empty for a default export, which `export *` does not pass on."""
    return "" if form.endswith("default") else symbol.partition(".")[0]


def suffix_style(specifiers: list[str]) -> str | None:
    """What most of these relative imports end in: "js", "ts" or "". None without any."""
    suffixes = (posixpath.splitext(e)[1] for e in specifiers if not e.endswith(_ALWAYS_SPELT))
    styles = [each[1:3] if each in (".js", ".jsx", ".ts", ".tsx") else "" for each in suffixes]
    return max(("js", "ts", ""), key=styles.count) if styles else None


def follow_imports(index: Lookup[E], code: Code) -> tuple[list[E], set[str]]:
    """The entries that the code imports, and every name that its imports bind."""
    text = "\n".join(code.lines)
    wanted: dict[str, set[str]] = {}  # symbol -> the modules it is taken from
    imported = set()
    has_imports = "import " in text or "require(" in text
    members: dict[str, list[str]] = {}
    for name in code.names:
        owner, _, member = name.partition(".")
        members.setdefault(owner, []).append(member)
    for clause, specifier in re.findall(_IMPORT, text) if has_imports else ():
        for item in clause.replace("{", ",").replace("}", ",").replace(":", " ").split(","):
            if spelt := [word for word in item.split() if word not in ("from", "type", "as", "*")]:
                imported.add(spelt[-1])
                for symbol in (spelt[0], *members.pop(spelt[-1], ())):
                    wanted.setdefault(symbol, set()).add(specifier)
    found = [
        entry
        for entry in (index.by_symbol(wanted) if wanted else ())
        if entry.lang in ("js", "ts")
        and any(_leads_to(specifier, entry.path, code.folder) for specifier in wanted[entry.symbol])
    ]
    return found, imported


def _leads_to(specifier: str, path: str, folder: str) -> bool:
    """Whether an import names this file, or a folder or workspace whose index may re-export it."""
    stem, suffix = os.path.splitext(specifier)
    module = stem if suffix[-2:] in ("js", "ts", "sx") else specifier
    file = f"/{os.path.splitext(path)[0]}/"
    if module.startswith("."):
        target = system.normpath(system.join("/", folder, module)).removesuffix("/index")
        return file.startswith(target.rstrip("/") + "/")
    if module.startswith(("@", "~", "#", "$")):  # an alias for a folder, or a workspace's scope
        inner = module.partition("/")[2]
        return f"/{inner}/" in file or f"/{inner.partition('/')[0]}/src/" in file
    return "/" in module and f"/{module}/" in file
