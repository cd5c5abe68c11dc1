"""Python's imports: the name that a file has, and the entries that a name leads to. Hook path."""

from __future__ import annotations

import keyword
import posixpath
import re
from functools import lru_cache

from fn_registry.languages.python.projects import PROJECT_FILES, manifest_of
from fn_registry.languages.shared.dependencies import would_close_cycle
from fn_registry.languages.shared.invocation import relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from fn_registry.core.function import Record
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.uses_in_code import Code

# A folder with one of these names, or one of these files, is where Python is started.
_HOLDERS = ("lib", "libs", "python", "py", "backend", "server", "tools", "packages", "source")
_HOLDER_FILES = ("requirements.txt", "manage.py", "Pipfile", "Dockerfile", "main.py", "app.py")
_FILES_REMEMBERED = 512
_NEIGHBOURS_READ = 60
_MAX_MODULES_FOLLOWED = 25  # a hook waits for it, and most cycles are short
_IMPORTS_BYTES = 8000
_TOP_IMPORT = r"^(?:from ([\w.]+) )?import (\([^)]*|.*)"


class Module:
    def __init__(self, root: str, name: str, is_on_path: bool) -> None:
        self.root = root  # the folder that has to be on sys.path, relative to the repository's root
        self.name = name  # dotted; "" when no import statement can name the file
        self.is_on_path = is_on_path  # whether the project's code can be expected to find `root`


def locate(path: str, exists: Callable[[str], bool]) -> Module:
    *folders, file_name = path.split("/")

    def has(depth: int, name: str) -> bool:
        return exists("/".join([*folders[:depth], name]))

    depths = range(1, len(folders) + 1)
    packages = [depth for depth in depths if has(depth, "__init__.py")]
    start = 0
    for depth in depths:
        if depth not in packages and (
            any(has(depth, name) for name in PROJECT_FILES)
            or (folders[depth - 1] == "src" and not any(start < p < depth for p in packages))
        ):
            start = depth
    project = start
    # Under src/, a folder without __init__.py is a namespace package. Elsewhere it only holds one.
    inner_packages = [depth for depth in packages if depth > start]
    if inner_packages and folders[start - 1 : start] != ["src"]:
        start = inner_packages[0] - 1
    unspeakable = [
        depth for depth in depths if depth > project and not _is_name(folders[depth - 1])
    ]
    start = max([start, *unspeakable])

    stem = file_name.removesuffix(".py")
    parts = folders[start:] if stem == "__init__" else [*folders[start:], stem]
    is_importable = stem != file_name and _is_name(stem)
    name = ".".join(parts) if is_importable else ""
    return Module("/".join(folders[:start]), name, not unspeakable)


def as_imported(files: Neighbours, path: str, text: str) -> Module:
    """Like `locate`, which takes `acme/` above the package `acme/core/` to be only its holder.

    It may as well be a namespace package, and is one unless something says otherwise.
    """
    module = locate(path, files.exists)
    project = posixpath.dirname(manifest := files.nearest(path, *PROJECT_FILES))
    holder = relative(module.root, project)
    first = module.name.partition(".")[0]
    if not (first and module.is_on_path and holder[0] != ".") or "src" in holder.split("/"):
        return module
    dotted = holder.replace("/", ".")
    texts = text + files.text(posixpath.join(module.root, first, "__init__.py"))
    imported = set(re.findall(r"^[ \t]*(?:from|import) +([\w.]+)", texts, re.MULTILINE))
    is_holder = not any(f"{name}.".startswith(f"{dotted}.{first}.") for name in imported) and (
        any(name.partition(".")[0] == first for name in imported)
        or posixpath.basename(holder) in _HOLDERS
        or any(files.exists(f"{module.root}/{name}") for name in _HOLDER_FILES)
        or _is_source_root(files.text(manifest), holder, first)
    )
    return module if is_holder else Module(project, f"{dotted}.{module.name}", True)


def _is_source_root(manifest: str, folder: str, package: str) -> bool:
    keys = r"where|from|pythonpath|mypy_path|package.dir|sources?|dev-mode-dirs|\"\""
    inside = re.escape(f"{folder}/{package}")
    pattern = rf"(?:{keys})\W{{1,12}}{re.escape(folder)}\b|[\"']{inside}\b"
    return re.search(pattern, manifest) is not None


def as_imported_nearby(entry: Record, file_path: str, files: Neighbours) -> str:
    """From where the nearest files take that name or module, which may be a re-export."""
    name, own = entry.symbol.partition(".")[0], manifest_of(files, file_path)
    by_path = "." + entry.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    folder = posixpath.dirname(file_path)
    home = posixpath.dirname(manifest_of(files, entry.path))
    is_elsewhere = bool(own and home) and home != posixpath.dirname(own)
    for path, text in files.nearby(file_path, posixpath.dirname(own), (".py",), _NEIGHBOURS_READ):
        if is_elsewhere and manifest_of(files, path) != own:
            continue  # an inner project's files have other dependencies
        for source, names in _imports_in(text):
            if name not in names and source.rpartition(".")[2] not in by_path:
                continue
            dots = len(source) - len(source.lstrip("."))
            steps = (*path.split("/")[:-dots], source[dots:]) if dots else (source,)
            whole = ".".join(["", *filter(None, steps)])
            # A relative import, or a loose script's of its sibling, works only from that folder.
            is_local = dots or (whole.count(".") == 1 and not entry.module.startswith(source))
            if is_local and posixpath.dirname(path) != folder:
                continue
            has_name = name in names
            if by_path.endswith(whole) and (has_name or whole.count(".") > 1):
                return f"from {source} import {name}"
            is_around_the_file = f"{whole}." in f".{folder}.".replace("/", ".")
            if has_name and f"{whole}." in by_path and not is_around_the_file:
                return f"from {source} import {name}"
    return ""


@lru_cache(maxsize=_FILES_REMEMBERED)
def _imports_in(text: str) -> list[tuple[str, list[str]]]:
    found = re.findall(r"^from ([\w.]+) import (\([^)]*|.*)", text, re.MULTILINE)
    return [(source, re.findall(r"\w+", names)) for source, names in found]


def would_make_cycle(entry: Record, file_path: str, files: Neighbours) -> bool:
    """Whether loading the entry's module loads the file, which would then find it half-made."""
    read: list[str] = []

    def loaded_by(path: str) -> Iterable[str]:
        if len(read) == _MAX_MODULES_FOLLOWED or not files.exists(path):
            return ()
        read.append(path)
        return _imported_files(path, files.text(path, _IMPORTS_BYTES), entry, file_path)

    return would_close_cycle(file_path, entry.path, loaded_by)


def _imported_files(path: str, text: str, entry: Record, wanted: str) -> Iterator[str]:
    """Those of the entry's top package that a file may load at once. Not each of them exists."""
    top = entry.module.partition(".")[0]
    for source, names in re.findall(_TOP_IMPORT, re.sub("#.*", "", text), re.MULTILINE):
        dots = len(source) - len(source.lstrip("."))
        start = path.split("/")[:-dots] if dots else [entry.package]
        inner = [f"{source}.{name}" for name in re.findall(r"(?:^|[,(])\s*([\w.]+)", names)]
        for module in (source, *inner):
            stem = "/".join(filter(None, (*start, *module.split("."))))
            is_ours = dots or module.lstrip(".").partition(".")[0] == top
            if is_ours or f"{stem}.py" == wanted:
                yield f"{stem}.py"
            # A package that gathers its modules' names is written to be used half-made.
            if is_ours and not entry.path.startswith(f"{stem}/"):
                yield f"{stem}/__init__.py"


def import_line(entry: Record, folder: str) -> str:
    """`form` is "sys.path" where the module's root is not on it."""
    name = entry.symbol.partition(".")[0]
    if not entry.module:
        return f"import runpy; {name} = runpy.run_path({relative(entry.path, folder)!r})[{name!r}]"
    line = f"from {entry.module} import {name}"
    if entry.form != "sys.path":
        return line
    return f"import sys; sys.path.append({relative(entry.package, folder)!r}); {line}"


def _is_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)


def follow_imports(index: Lookup[E], code: Code) -> tuple[list[E], set[str]]:
    """The entries that the code imports, and every name that its imports bind."""
    bound = _imports(code)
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
    nearest: dict[tuple[str, str], tuple[int, E]] = {}
    for entry in index.by_symbol(wanted) if wanted else ():
        for module in wanted[entry.symbol] if entry.lang == "py" else ():
            distance = _distance(entry, module, code.folder)
            key = (module, entry.symbol)
            is_a_module = (
                distance > 0 and entry.kind == "function" and f"{module}.{entry.symbol}" in modules
            )
            is_nearest = key not in nearest or distance < nearest[key][0]
            if distance >= 0 and not is_a_module and is_nearest:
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


def _imports(code: Code) -> dict[str, str]:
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
                origin = f"{source}.{name}".lstrip(".").replace("/.", "/")
                bound[name if len(spelt) == 1 else spelt[-1]] = origin
    return bound


def _distance(entry: Record, module: str, folder: str) -> int:
    """How many levels below `module` the entry is, since packages re-export; -1 for none."""
    by_path = entry.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    if by_path == f"{folder.replace('/', '.')}.{module}":  # a sibling of a loose script
        return 0
    for name in (by_path, entry.module) if module[0] != "/" else (f"/{by_path}",):
        if f"{name}.".startswith(f"{module}."):
            return name.count(".") - module.count(".")
    return -1
