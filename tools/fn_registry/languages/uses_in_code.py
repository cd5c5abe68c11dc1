"""Follows a file's imports to the functions that it uses. Hook path.

A name alone proves little, since `get` and `Run` are everywhere. An edit comes without its file's
imports, so there a call also counts when its name is of several words and only one function has it.
"""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.uses import Lookup
    from fn_registry.store.reader import Entry

# Keeps what makes up a dotted name or opens a call, and turns the rest into spaces.
_KEPT = b"_.$("
_TO_SPACES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in _KEPT else 32 for byte in range(256)
)
_DEFINERS = frozenset(("def", "class", "func", "function", "const", "let", "var", "fn", "sub"))


class _Code:
    def __init__(self, text: str, path: str, family: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        comment = ("#",) if family == "py" else ("//", "/*", "* ")
        self.lines = [
            line for line in map(str.strip, text.split("\n")) if not line.startswith(comment)
        ]
        spaced = " ".join(self.lines).encode(errors="replace").translate(_TO_SPACES)
        words = spaced.replace(b"(", b"( ").replace(b"...", b" ").decode().split()
        distinct = set(words)
        self.calls = {word[:-1] for word in distinct if word[-1] == "("}
        self.names = {word.rstrip("(") for word in distinct}
        self.defined = {
            words[at].rstrip("(") for at in range(1, len(words)) if words[at - 1] in _DEFINERS
        }
        if family not in ("py", "go"):  # where a method's definition has no keyword
            headers = (line for line in self.lines if line.endswith("{") and _is_header(line))
            self.defined.update(line.partition("(")[0].rpartition(" ")[2] for line in headers)


def _is_header(line: str) -> bool:
    return line.count("(") == line.count(")") > 0 and "=" not in line.partition("(")[0]


def find(index: Lookup, text: str, file_path: str, family: str) -> list[Entry]:
    code = _Code(text, file_path, family)
    follow = {"py": _python, "go": _go, "js": _javascript}.get(family)
    found, imported = follow(index, code) if follow else ([], set())
    found += _by_name_alone(index, code, family, imported)
    return list({entry.id: entry for entry in found}.values())


def _by_name_alone(index: Lookup, code: _Code, family: str, imported: set[str]) -> list[Entry]:
    calls = code.calls - code.defined - imported
    if family not in ("py", "js", "go"):
        calls = {call.rpartition(".")[2] for call in calls}
    telling = [call for call in calls if "." not in call and _has_several_words(call)]
    namesakes: dict[str, list[Entry]] = {}
    for entry in index.by_symbol(telling) if telling and family != "go" else ():
        is_same_language = {"ts": "js", "c": "cpp"}.get(entry.lang, entry.lang) == family.lstrip(
            "."
        )
        if is_same_language and entry.kind in ("function", "class"):
            namesakes.setdefault(entry.symbol, []).append(entry)
    return [entries[0] for entries in namesakes.values() if len(entries) == 1]


def _has_several_words(name: str) -> bool:
    return "_" in name.strip("_") or not (name[1:].islower() or name.isupper() or len(name) < 2)


def _python(index: Lookup, code: _Code) -> tuple[list[Entry], set[str]]:
    bound = _python_imports(code)
    targets = set(bound.values())
    for name in code.names:
        head, dot, rest = name.partition(".")
        if dot and head in bound:
            targets.add(f"{bound[head]}.{rest}")
    wanted: dict[str, set[str]] = {}  # symbol -> the modules it is taken from
    for target in targets:
        parts = target.split(".", 12)
        for at in range(1, len(parts)):
            wanted.setdefault(parts[at], set()).add(".".join(parts[:at]))
    modules = set().union(*wanted.values())
    nearest: dict[tuple[str, str], tuple[int, Entry]] = {}
    for entry in index.by_symbol(wanted) if wanted else ():
        for module in wanted[entry.symbol] if entry.lang == "py" else ():
            distance = _python_distance(entry, module, code.folder)
            key = (module, entry.symbol)
            is_a_module = (
                distance > 0 and entry.kind == "function" and f"{module}.{entry.symbol}" in modules
            )
            if (
                distance >= 0
                and not is_a_module
                and (key not in nearest or distance < nearest[key][0])
            ):
                nearest[key] = (distance, entry)
    found = [
        entry
        for _, entry in nearest.values()
        if entry.symbol not in code.defined or entry.symbol not in bound
    ]
    attributes = {call.rpartition(".")[2] for call in code.calls if "." in call}
    methods = [
        f"{each.symbol}.{name}"
        for each in found[:50]
        if each.kind == "class"
        for name in attributes
    ]
    paths = {entry.path for entry in found}
    found += [each for each in (index.by_symbol(methods) if methods else ()) if each.path in paths]
    return found, set(bound)


def _python_imports(code: _Code) -> dict[str, str]:
    """Each imported name and its dotted origin. A relative one starts at the root, with a "/"."""
    bound = {}
    statements = iter(";".join(code.lines).replace("\\;", " ").split(";"))
    for statement in statements:
        if "import" not in statement:
            continue
        before, _, names = f" {statement.partition('#')[0]}".partition(" import ")
        words = before.split()
        if not names or (words and (len(words) != 2 or words[0] != "from")):
            continue
        parts = [names]
        while names.lstrip().startswith("(") and ")" not in parts[-1]:
            parts.append(next(statements, ")").partition("#")[0])
        source = words[1] if words else ""
        if dots := len(source) - len(source.lstrip(".")):
            package = code.path.split("/")[:-dots]
            source = "/" + ".".join(filter(None, (*package, source[dots:])))
        for item in " ".join(parts).replace("(", " ").replace(")", " ").split(","):
            if spelt := item.split():
                is_plain_module = not source and len(spelt) == 1
                name = spelt[0].partition(".")[0] if is_plain_module else spelt[0]
                bound[name if len(spelt) == 1 else spelt[-1]] = f"{source}.{name}".lstrip(
                    "."
                ).replace("/.", "/")
    return bound


def _python_distance(entry: Entry, module: str, folder: str) -> int:
    """How many levels below `module` the entry is, since packages re-export; -1 for none."""
    by_path = entry.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    if by_path == f"{folder.replace('/', '.')}.{module}":  # a sibling of a loose script
        return 0
    by_import = entry.native.rpartition("from ")[2].partition(" ")[0]
    for name in (by_path, by_import) if module[0] != "/" else (f"/{by_path}",):
        if f"{name}.".startswith(f"{module}."):
            return name.count(".") - module.count(".")
    return -1


def _go(index: Lookup, code: _Code) -> tuple[list[Entry], set[str]]:
    imports = {}  # import path -> its alias, if it has one
    for line in code.lines:
        words = line.partition(" //")[0].removeprefix("import ").split() if '"' in line else []
        alias = " ".join(words[:-1])
        is_path = bool(words) and words[-1][0] == words[-1][-1] == '"'
        if is_path and (not alias or (alias.isidentifier() and alias != "return")):
            imports[words[-1].strip('"')] = alias
    names = {name for name in code.names if name.count(".") == 1} | (code.calls - code.defined)
    symbols = {name.rpartition(".")[2] for name in names}
    found = []
    for entry in index.by_symbol(symbols):
        if entry.lang != "go" or entry.kind != "function":
            continue
        if os.path.dirname(entry.path) == code.folder and entry.symbol in names:
            found.append(entry)
        elif entry.native:
            alias, _, import_path = entry.native.removeprefix("import ").rstrip('"').partition('"')
            package = imports.get(import_path) or alias.strip() or import_path.rpartition("/")[2]
            is_imported = not imports or any(path.endswith(import_path) for path in imports)
            if is_imported and f"{package}.{entry.symbol}" in names:
                found.append(entry)
    return found, set()


def _javascript(index: Lookup, code: _Code) -> tuple[list[Entry], set[str]]:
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
