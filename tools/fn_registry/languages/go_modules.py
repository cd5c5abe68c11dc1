"""Go's modules, workspaces and build constraints: what builds, and what may import what."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.invocation import relative
from fn_registry.languages.neighbours import InTree
from fn_registry.shell.quoting import dotted, path_word, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import Entry
    from fn_registry.languages.neighbours import Neighbours

# The words of a program's `form`.
AS_FILE = "file"  # outside any module, or left out of its package
IN_MODULE = "in-module"  # it needs its module's folder to be the current one
NO_WORKSPACE = "no-workspace"  # its module is not in the go.work above it

_PLATFORMS = ("linux amd64 unix", "darwin arm64 unix", "windows amd64", "freebsd unix", "js wasm")
_USE = r'^[ \t]*(?:use[ \t]+\(?[ \t]*)?"?([^\s"()]+)"?[ \t)]*(?://.*)?$'
_HEAD_BYTES = 4000
_MAX_FILES_READ = 1500


def imports_in(lines: list[str]) -> dict[str, str]:
    """Each import path and its alias, if it has one."""
    imports = {}
    for line in lines:
        words = line.partition(" //")[0].removeprefix("import ").split() if '"' in line else []
        alias = " ".join(words[:-1])
        is_path = bool(words) and words[-1][0] == words[-1][-1] == '"'
        if is_path and (not alias or (alias.isidentifier() and alias != "return")):
            imports[words[-1].strip('"')] = alias
    return imports


def package_name(import_path: str) -> str:
    """The name that a path such as `gopkg.in/yaml.v3` or `x/go-gh/v2` is known by."""
    last = re.sub(r"[./]v\d+$", "", import_path).rpartition("/")[2]
    return last.removeprefix("go-").removesuffix("-go")


def module_of(tree: Tree, path: str) -> tuple[str, str]:
    """The folder and name of the nearest go.mod; empty without one."""
    folder = posixpath.dirname(path)
    return tree.remembered(("go.mod", folder), lambda: _module_in(InTree(tree), path))


def _module_in(files: Neighbours, path: str) -> tuple[str, str]:
    go_mod = files.nearest(path, "go.mod")
    found = re.search(r'^[ \t]*module[ \t]+"?([^\s"]+)', files.text(go_mod), re.MULTILINE)
    return (posixpath.dirname(go_mod), found[1]) if found else ("", "")


def is_built(text: str) -> bool:
    """Whether a plain `go build` takes the file, on some usual platform."""
    head = text[:_HEAD_BYTES]
    line = "//go:build" in head and re.search(r"^//go:build (.{1,200})", head, re.MULTILINE)
    tags = (f"{platform} gc {cgo}".split() for platform in _PLATFORMS for cgo in ("cgo", ""))
    return not line or any(_holds(line[1], each) for each in tags)


def _holds(constraint: str, tags: list[str]) -> bool:
    def value(tag: re.Match[str]) -> str:
        return "1" if tag[0] in tags or tag[0].startswith("go1") else "0"

    def without_brackets(text: str) -> str:
        text = text.replace("!!", "").replace("!0", "1").replace("!1", "0")
        return "1" if any("0" not in all_of for all_of in text.split("||")) else "0"

    text, count = re.sub(r"[\w.]+", value, constraint).replace(" ", ""), 1
    while count:
        text, count = re.subn(r"\(([^()]*)\)", lambda inner: without_brackets(inner[1]), text)
    return without_brackets(text) == "1"


def program_form(tree: Tree, path: str, text: str) -> str:
    folder, name = module_of(tree, path)
    if not name:
        return AS_FILE
    is_alone = not is_built(text)
    # The standard library's paths have no dot, and work from any folder.
    has_needs = any(
        "." in each or each.startswith(f"{name}/") for each in imports_in(text.split("\n"))
    )
    words = {
        AS_FILE: is_alone,
        IN_MODULE: has_needs or not is_alone,
        NO_WORKSPACE: _workspace(InTree(tree), folder) is None,
    }
    return " ".join(word for word, holds in words.items() if holds)


def run_command(path: str, form: str, module_folder: str, folder: str) -> str:
    words = form.split()
    target = path if AS_FILE in words else posixpath.dirname(path)
    start = "GOWORK=off go run" if NO_WORKSPACE in words else "go run"
    if IN_MODULE not in words or f"{folder}/".startswith(posixpath.join(module_folder, "")):
        return f"{start} {quote(dotted(relative(target, folder)))}"
    module = path_word(relative(module_folder, folder))
    return f"{start} -C {module} {quote(dotted(relative(target, module_folder)))}"


def _workspace(files: Neighbours, module_folder: str) -> str | None:
    """The go.work that uses a module; "" with none above it, None if that leaves it out."""
    work = files.nearest(posixpath.join(module_folder, "go.mod"), "go.work")
    used = re.findall(_USE, files.text(work), re.MULTILINE)
    here = relative(module_folder, posixpath.dirname(work))
    return work if not work or here in map(posixpath.normpath, used) else None


def missing_requirement(entry: Entry, file_path: str, files: Neighbours) -> str:
    """What to tell a file whose module does not have the entry's; "" if it has."""
    folder, name = _module_in(files, file_path)
    theirs = _module_in(files, entry.path)[1]
    go_mod = posixpath.join(folder, "go.mod")
    if not (name and theirs) or theirs in (name, *files.text(go_mod).split()):
        return ""
    work = _workspace(files, folder)
    is_shared = work and work == _workspace(files, entry.package)
    return "" if is_shared else f" // first require {theirs} in {go_mod}"


def would_make_cycle(entry: Entry, file_path: str, files: Neighbours) -> bool:
    """Whether the entry's package imports the file's, directly or through others of its module."""
    folder, name = _module_in(files, entry.path)
    own_folder, own_name = _module_in(files, file_path)
    inside = relative(posixpath.dirname(file_path), own_folder)
    own = posixpath.normpath(f"{own_name}/{inside}")
    packages, budget = [entry.module], _MAX_FILES_READ
    for package in packages if name else ():  # it grows
        place = posixpath.join(folder, package[len(name) + 1 :]).rstrip("/")
        for path in files.beside(place, (".go",)):
            if path.endswith("_test.go") or (budget := budget - 1) < 0:
                continue
            head = files.text(path, _HEAD_BYTES)
            found = imports_in(head.partition("\nfunc ")[0].split("\n")) if is_built(head) else {}
            if own in found:
                return True
            packages += [p for p in found if f"{p}/".startswith(f"{name}/") and p not in packages]
    return False
