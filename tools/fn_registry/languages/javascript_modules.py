"""JavaScript's imports: the name that a file has, and the entries that one leads to. Hook path."""

from __future__ import annotations

import json
import os
import posixpath
import re

from fn_registry.languages.invocation import relative
from fn_registry.languages.javascript_packages import Package, joined, stem_of
from fn_registry.languages.language import Place
from fn_registry.languages.neighbours import InTree
from fn_registry.shell.quoting import dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import E, Entry, Lookup
    from fn_registry.languages.neighbours import Neighbours
    from fn_registry.languages.parsed import Parsed
    from fn_registry.languages.uses_in_code import Code

_IMPORT = (
    r"(?:import|const|let|var)\s([\w$\s,*]{0,200}+(?:\{[^{}]{0,4000}+\}[\s\w]{0,12}+)?)"
    r"""(?:=\s*(?:require|await import)\()?['"]([^'"\n]++)"""
)
_RELATIVE = r"""\bfrom ["'](\.[^"'\n]*)"""
_SOURCES = (".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte")
_ALWAYS_SPELT = (".css", ".scss", ".json", ".svg", ".png", ".vue", ".svelte", ".mjs", ".cjs")
_NEIGHBOURS_READ = 80


def locate(tree: Tree, file: Parsed) -> Place:
    """For a page: by its workspace name, else by an alias, else by its path from the root."""
    files, path, folder = InTree(tree), file.path, posixpath.dirname(file.path)
    package = tree.remembered(("package.json", folder), lambda: Package(files, path))
    exported = [each for each in file.definitions if each.form]
    style = _suffix_style(re.findall(_RELATIVE, file.text))
    for name in ("src/index.ts", "src/main.ts", "index.ts") if exported and style is None else ():
        if text := files.text(joined(package.folder, name)):
            style = _suffix_style(re.findall(_RELATIVE, text))
            break
    suffix = _suffix(path, package.suffix_style if style is None else style)
    by_name: dict[str, str] = {}
    for each in exported:
        name = _exported_name(each.symbol, each.form)
        if name not in by_name:
            specifier, is_open = package.export_of(path, name) if package.folder else ("", False)
            if not specifier:
                specifier, is_open = package.alias_of(path, name)
            by_name[name] = specifier + suffix * is_open
        each.module = by_name[name]
    return Place(f"./{stem_of(path)}{suffix}", package.folder)


def import_line(entry: Entry, folder: str) -> str:
    is_path = entry.module.startswith("./")
    return _line(entry, dotted(relative(entry.module, folder)) if is_path else entry.module)


def import_line_in(entry: Entry, file_path: str, files: Neighbours) -> str:
    """As the nearest files import that module, else as they import others, else by the settings."""
    folder = posixpath.dirname(file_path)
    if not (entry.form and files.exists(entry.path)):
        return import_line(entry, folder)
    own, theirs = Package(files, file_path), Package(files, entry.path)
    other = theirs.name if own.folder != theirs.folder and theirs.folder else ""
    specifier, seen = _as_imported_nearby(entry, file_path, files, own, other)
    if not specifier:
        name = _exported_name(entry.symbol, entry.form)
        style = _suffix_style([each for each in seen if each.startswith(".")])
        suffix = _suffix(entry.path, own.suffix_style if style is None else style)
        suffix = "" if style == "" and suffix in (".js", ".jsx") else suffix
        specifier, is_open = own.alias_of(entry.path, name)
        if specifier and (other or _prefers(specifier, seen, entry.path, folder)):
            return _line(entry, specifier + suffix * is_open)
        specifier, is_open = theirs.export_of(entry.path, name) if other else ("", False)
        inside = relative(stem_of(entry.path) + suffix, theirs.folder if other else folder)
        specifier = specifier + suffix * is_open or (
            f"{other}/{inside}" if other else dotted(inside)
        )
        if other and own.manifest and not own.depends_on(other):
            return f"{_line(entry, specifier)} // first add {other} to {own.manifest_path}"
    return _line(entry, specifier)


def is_open(entry: Entry, file_path: str, files: Neighbours) -> bool:
    """A package that names its entry points keeps the rest of its files to itself."""
    if not entry.package or file_path.startswith(f"{entry.package}/"):
        return True
    theirs, name = Package(files, entry.path), _exported_name(entry.symbol, entry.form)
    if not (theirs.name and {"exports", "main"} & theirs.manifest.keys()):
        return True
    own = Package(files, file_path)
    return bool(theirs.export_of(entry.path, name)[0] or own.alias_of(entry.path, name)[0])


def _as_imported_nearby(
    entry: Entry, file_path: str, files: Neighbours, own: Package, other: str
) -> tuple[str, list[str]]:
    """What the nearest file that imports the entry's module calls it, and what else was seen."""
    name, folder = _exported_name(entry.symbol, entry.form), posixpath.dirname(file_path)
    seen, by_path = [], ""
    is_dependency = bool(other) and (own.depends_on(other) or not own.manifest)
    for path, text in files.nearby(file_path, own.folder, _SOURCES, _NEIGHBOURS_READ):
        if not own.folder and other and path.startswith(f"{entry.package}/"):
            continue
        for clause, specifier in re.findall(_IMPORT, text):
            seen.append(specifier)
            target = joined(posixpath.dirname(path), specifier)
            if not specifier.startswith("."):
                if _names_it(specifier, clause, entry.path, name, other):
                    return specifier, seen
            elif stem_of(target) == stem_of(entry.path) and not is_dependency:
                if posixpath.dirname(path) == folder:
                    return specifier, seen
                # One that sits beside the module says nothing of how it is named from afar.
                if specifier.startswith("../") and not by_path:
                    by_path = dotted(relative(target, folder))
    return by_path, seen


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


def _line(entry: Entry, specifier: str) -> str:
    """`form` is "import" or "require", then " default" for a default export."""
    if not entry.form:
        return ""
    quoted, name = json.dumps(specifier, ensure_ascii=False), entry.symbol.partition(".")[0]
    binding = name if entry.form.endswith("default") else f"{{ {name} }}"
    if entry.form.startswith("require"):
        return f"const {binding} = require({quoted})"
    return f"import {binding} from {quoted}"


def _exported_name(symbol: str, form: str) -> str:
    """Empty for a default export, which `export *` does not pass on."""
    return "" if form.endswith("default") else symbol.partition(".")[0]


def _suffix_style(specifiers: list[str]) -> str | None:
    """What most of these relative imports end in: "js", "ts" or "". None without any."""
    suffixes = (posixpath.splitext(e)[1] for e in specifiers if not e.endswith(_ALWAYS_SPELT))
    styles = [each[1:3] if each in (".js", ".jsx", ".ts", ".tsx") else "" for each in suffixes]
    return max(("js", "ts", ""), key=styles.count) if styles else None


def _suffix(path: str, style: str) -> str:
    """TypeScript is imported by the name of its output, or by none. JavaScript's always works."""
    suffix = path[len(stem_of(path)) :]
    if suffix in (".ts", ".tsx"):
        return suffix if style == "ts" else ".js" * bool(style)
    return suffix if style == "ts" else suffix.replace("ts", "js")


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
        target = os.path.normpath(os.path.join("/", folder, module)).removesuffix("/index")
        return file.startswith(target.rstrip("/") + "/")
    if module.startswith(("@", "~", "#", "$")):  # an alias for a folder, or a workspace's scope
        inner = module.partition("/")[2]
        return f"/{inner}/" in file or f"/{inner.partition('/')[0]}/src/" in file
    return "/" in module and f"/{module}/" in file
