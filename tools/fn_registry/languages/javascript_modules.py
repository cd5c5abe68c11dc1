"""JavaScript's imports: the name that a file has, and the entries that one leads to. Hook path."""

from __future__ import annotations

import json
import os
import posixpath
import re

from fn_registry.languages.invocation import relative
from fn_registry.shell.quoting import dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import E, Entry, Lookup
    from fn_registry.languages.uses_in_code import Code

_ES_MODULE = r'"type"\s*:\s*"module"'


def import_line(entry: Entry, folder: str) -> str:
    """`form` is "import" or "require", then " default" for a default export."""
    if not entry.form:
        return ""
    specifier = json.dumps(dotted(relative(entry.module, folder)), ensure_ascii=False)
    name = entry.symbol.partition(".")[0]
    binding = name if entry.form.endswith("default") else f"{{ {name} }}"
    if entry.form.startswith("require"):
        return f"const {binding} = require({specifier})"
    return f"import {binding} from {specifier}"


def importable_path(tree: Tree, path: str) -> str:
    """TypeScript is imported by the name of its output, whose suffix an ES module must spell."""
    stem, suffix = posixpath.splitext(path)
    if suffix in (".mts", ".cts"):
        return stem + suffix.replace("ts", "js")
    if suffix not in (".ts", ".tsx"):
        return path
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        if tree.exists(posixpath.join(folder, "deno.json")):
            return path
        if tree.exists(manifest := posixpath.join(folder, "package.json")):
            return f"{stem}.js" if re.search(_ES_MODULE, tree.text(manifest)) else stem
    return stem


def follow_imports(index: Lookup[E], code: Code) -> tuple[list[E], set[str]]:
    """The entries that the code imports, and every name that its imports bind."""
    text = "\n".join(code.lines)
    wanted: dict[str, set[str]] = {}  # symbol -> the modules it is taken from
    imported = set()
    pattern = (
        r"(?:import|const|let|var)\s([\w$\s,*]{0,200}+(?:\{[^{}]{0,4000}+\}[\s\w]{0,12}+)?)"
        r"""(?:=\s*(?:require|await import)\()?['"]([^'"\n]++)"""
    )
    has_imports = "import " in text or "require(" in text
    members: dict[str, list[str]] = {}
    for name in code.names:
        owner, _, member = name.partition(".")
        members.setdefault(owner, []).append(member)
    for clause, specifier in re.findall(pattern, text) if has_imports else ():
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
