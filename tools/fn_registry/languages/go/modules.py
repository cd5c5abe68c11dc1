"""Go's modules and workspaces: how a program is run, and what may import what. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.go.builds import HEAD_BYTES, is_built
from fn_registry.languages.shared.dependencies import is_app_or_tests, would_close_cycle
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.neighbours import InTree, joined
from fn_registry.languages.shared.syntax_trees import without_c_comments
from fn_registry.shell.quoting import dotted, path_word, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours

# The words of a program's `form`.
AS_FILE = "file"  # outside any module, or left out of its package
IN_MODULE = "in-module"  # it needs its module's folder to be the current one
NO_WORKSPACE = "no-workspace"  # its module is not in the go.work above it

_USE = r'^[ \t]*(?:use[ \t]+\(?[ \t]*)?"?([^\s"()]+)"?[ \t)]*(?://.*)?$'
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
    return tree.remembered(("go.mod", folder), lambda: module_in(InTree(tree), path))


def module_in(files: Neighbours, path: str) -> tuple[str, str]:
    go_mod = files.nearest(path, "go.mod")
    found = re.search(r'^[ \t]*module[ \t]+"?([^\s"]+)', files.text(go_mod), re.MULTILINE)
    return (posixpath.dirname(go_mod), found[1]) if found else ("", "")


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


def package_clause(text: str) -> str:
    code = without_c_comments(text[:HEAD_BYTES])
    found = re.search(r"^[ \t]*package[ \t]+(\w+)", code, re.MULTILINE)
    return found[1] if found else ""


def _arguments(keyword: str, text: str) -> str:
    """What follows each `import` or `require`, on its line or in brackets."""
    pattern = rf"^[ \t]*{keyword}\b[ \t]*(\([^)]*|.*)"
    return "\n".join(re.findall(pattern, without_c_comments(text), re.MULTILINE))


def _requirements(files: Neighbours, folder: str) -> list[str]:
    required = _arguments("require", files.text(posixpath.join(folder, "go.mod")))
    return re.findall(r'([^\s"(]+)"?[ \t]+v\d', required)


def _import_path(entry: Record, file_path: str, files: Neighbours) -> str:
    """Of the file's package. With no go.mod to read, it is taken to be in the entry's module."""
    folder, name = module_in(files, file_path)
    if not name:
        inside = posixpath.dirname(entry.path).removeprefix(entry.package).strip("/")
        folder, name = entry.package, entry.module.removesuffix(inside)
    return joined(name, relative(posixpath.dirname(file_path), folder))


def may_import(entry: Record, file_path: str, files: Neighbours) -> bool:
    """By the rule for `internal`, and by whether the file's module has or may get the entry's."""
    parent, internal, _ = f"/{entry.module}/".rpartition("/internal/")
    if internal and not f"/{_import_path(entry, file_path, files)}/".startswith(f"{parent}/"):
        return False
    if not missing_requirement(entry, file_path, files):
        return True
    is_program = package_clause(files.text(posixpath.join(entry.package, "main.go"))) == "main"
    if is_app_or_tests(entry.package, can_be_started=is_program):
        return False
    modules = [module_in(files, path) for path in (file_path, entry.path)]
    others = (module_in(files, go_mod) for go_mod in files.manifests("go.mod"))
    folders = {name: folder for folder, name in (*others, *modules)}
    return not would_close_cycle(
        modules[0][1],
        modules[1][1],
        lambda name: _requirements(files, folders[name]) if name in folders else (),
    )


def missing_requirement(entry: Record, file_path: str, files: Neighbours) -> str:
    """What to tell a file whose module does not have the entry's; "" if it has."""
    folder, name = module_in(files, file_path)
    theirs = module_in(files, entry.path)[1]
    if not (name and theirs) or theirs in (name, *_requirements(files, folder)):
        return ""
    work = _workspace(files, folder)
    is_shared = work and work == _workspace(files, entry.package)
    return "" if is_shared else f" // first require {theirs} in {posixpath.join(folder, 'go.mod')}"


def are_in_modules(files: Neighbours, *paths: str) -> bool:
    """Outside a module, a folder has no import path and can use none of the repository's."""
    return all(module_in(files, path)[1] for path in paths)


def would_make_cycle(entry: Record, file_path: str, files: Neighbours) -> bool:
    """Whether the entry's package imports the file's, directly or through others."""
    work = files.nearest(file_path, "go.work")
    used = re.findall(_USE, files.text(work), re.MULTILINE)
    in_workspace = (joined(posixpath.dirname(work), f"{folder}/go.mod") for folder in used)
    modules = {module_in(files, path) for path in (entry.path, file_path, *in_workspace)}
    innermost_first = sorted(modules, key=lambda module: module[1], reverse=True)
    budget = _MAX_FILES_READ

    def imports_of(package: str) -> Iterator[str]:
        nonlocal budget
        places = (
            joined(folder, package[len(name) + 1 :])
            for folder, name in innermost_first
            if name and f"{package}/".startswith(f"{name}/")
        )
        place = next(places, None)
        for path in files.beside(place, (".go",)) if place is not None else ():
            if not path.endswith("_test.go") and (budget := budget - 1) >= 0:
                head = files.text(path, HEAD_BYTES).partition("\nfunc ")[0]
                if is_built(head):
                    yield from re.findall(r'["`]([^"`\s]+)["`]', _arguments("import", head))

    return would_close_cycle(_import_path(entry, file_path, files), entry.module, imports_of)
