"""Finds a shared home for a function, and writes the function there."""

import posixpath
import re

from tree_sitter import Node

from fn_registry.languages.go.syntax import SYNTAX
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.go import guards, naming, reach, removal, scopes
from fn_registry.refactor.go.change import Change
from fn_registry.refactor.go.packages import Packages, folder_of, is_test
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.merger import Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_FILE_NAMES = ("helpers", "util", "utils", "helper", "common", "shared")
MOVING = "__moving"
_MOST_OFFERED = 3
_LICENCE = re.compile(r"(?://.*\n)*//.*(?:Copyright|SPDX-).*\n(?://.*\n)*\n")


def shared(packages: Packages, paths: list[str]) -> list[str]:
    """A file in each package that all of these use and lie under, or that is for any helper."""
    folders = {folder_of(path) for path in paths}
    if len(folders) == 1:
        return []
    imports = set.intersection(*map(packages.sure_imports, paths))
    used = {folder for folder in map(packages.folder_for, imports) if folder is not None}
    ranked = []
    near = {f for f in packages.for_any_helper if all(reach.serves(f, path) for path in paths)}
    for folder in (used | near) - folders:
        name, home = packages.folder(folder).name, _file_in(packages, folder, paths)
        is_above = all(one.startswith(f"{folder}/") for one in folders)
        is_for_any = folder in packages.for_any_helper or reach.is_among_tests(home)
        fits = reach.is_among_tests(home) == reach.is_among_tests(paths[0])
        if name and fits and (is_for_any or is_above) and reach.may_grow(packages, home):
            ranked.append((folder not in used, not is_for_any, -len(folder), home))
    return [home for *_, home in sorted(ranked)[:_MOST_OFFERED]]


def _file_in(packages: Packages, folder: str, copies: list[str]) -> str:
    """Where all their files have one name, that is the function's subject."""
    known = packages.folder(folder)
    subject, *others = {posixpath.basename(path).removesuffix("_test.go") for path in copies}
    named = posixpath.join(folder, f"{subject.removesuffix('.go')}.go")
    is_plain = not any(packages.head(path).constraint for path in (*copies, named))
    if is_plain and not others and not named.endswith(("/main.go", f"/{known.name}.go")):
        return named
    stems = (*_FILE_NAMES, *[known.name] * reach.is_for_helpers(known.name))
    paths = [posixpath.join(folder, f"{stem}.go") for stem in stems]
    return next((p for p in paths if p in known.code and not known.heads[p].constraint), paths[0])


def plant(packages: Packages, file: Parsed, function: Node, wanted: Copy, may_drag: bool) -> str:
    """Returns its name there."""
    home = wanted.path
    is_new_package = not packages.folder(folder_of(home)).heads
    _provide(packages, home, file)
    change = Change(packages)
    if packages.are_together(file.path, home):
        return _start_moving(change, file, function, home)
    if packages.module(home) != packages.module(file.path):
        raise RefusalError(Cause.DEPENDENCY, f"{home} is in another module than {file.path}")
    guards.require_portable(packages, file, function)
    name = field(function, "name")
    new_name = naming.exported(wanted.name, packages.head(home).package)
    pieces = []
    for node in _needs(packages, file, function):
        naming.require_free(packages, home, new_name if node == function else field(node, "name"))
        pieces.append(_moved(change, file, node, home, {name: new_name}))
    for imported in change.needed(home):
        _require_in_all_builds(packages, file.path, home, imported)
        reach.require_open(packages, home, imported)
        if not is_new_package:
            reach.require_import(packages, home, imported, may_drag)
        if not (may_drag or packages.is_standard(imported)) and (
            imported not in packages.sure_imports(home)
        ):
            raise RefusalError(Cause.DEPENDENCY, f"{home} would come to depend on `{imported}`")
    _append(change, home, pieces)
    return new_name


def _require_in_all_builds(packages: Packages, path: str, home: str, imported: str) -> None:
    """What a package offers may depend on the platform, and on whether its tests are built."""
    is_everywhere = packages.is_standard(imported) and "syscall" not in imported
    is_covered = reach.is_built_with(packages.head(path).constraint, packages.head(home).constraint)
    if not (is_everywhere or is_covered) or imported == packages.import_path(path):
        raise RefusalError(Cause.BUILD, f"{home} may not get from `{imported}` what {path} does")


def _start_moving(change: Change, file: Parsed, function: Node, home: str) -> str:
    """A package cannot have one name twice, so it has another until `finish_moving`."""
    head = change.packages.head
    if is_test(home) != is_test(file.path) or head(home).constraint != head(file.path).constraint:
        raise RefusalError(Cause.BUILD, f"{home} is not in the same builds as {file.path}")
    name = field(function, "name")
    text = _moved(change, file, function, home, {})
    _append(change, home, [re.sub(rf"(?m)^func {name}\b", rf"\g<0>{MOVING}", text, count=1)])
    return name + MOVING


def finish_moving(change: Change, old: tuple[Parsed, Node], new: tuple[Parsed, Node]) -> str:
    (file, function), (home, moved) = old, new
    name, title = field(function, "name"), moved.child_by_field_name("name")
    if not title or text_of(title) != name + MOVING:
        raise RefusalError(Cause.NAME, f"`{name}` in {file.path} waits for one that cannot move")
    removal.require_known_imports(change, file, scopes.free_names(function))
    change.add(file.path, removal.deletion(file, function))
    change.add(home.path, Splice.over(title, name))
    change.make()
    return name


def _append(change: Change, home: str, pieces: list[str]) -> None:
    text = change.draft.text(home)
    gap = "\n" * (2 - min(len(text) - len(text.rstrip("\n")), 2))
    change.add(home, Splice.at(len(text.encode()), gap + "\n\n".join(pieces) + "\n"))
    change.make()


def _provide(packages: Packages, home: str, model: Parsed) -> None:
    """Makes the file, if it is new, under the licence of the one that the function comes from."""
    if not home.endswith(".go"):
        raise RefusalError(Cause.FILE, f"{home} is no Go file")
    if not packages.draft.text(home):
        known = packages.folder(folder_of(home))
        last = packages.import_path(home).rpartition("/")[2]
        name = known.name or next((head.package for head in known.heads.values()), "")
        name = name or re.sub(r"\W", "", last.lower())
        if not name.isidentifier():
            raise RefusalError(Cause.NAME, f"the folder of {home} gives no name for a package")
        licence = _LICENCE.match(model.text)
        packages.note_edit(home)
        packages.draft.create(home, f"{licence[0] if licence else ''}package {name}\n", model.path)
    if home not in packages.members(home) or packages.head(home).is_script:
        raise RefusalError(Cause.SCRIPT, f"{home} is left out of its package's build")


def _needs(packages: Packages, file: Parsed, function: Node) -> list[Node]:
    """The function, after the constants and before the helpers of its file that it uses."""
    declarations, imported = dict(scopes.top_level(file)), packages.import_names(file.path)
    found = [function]
    for node in found:  # it grows
        for use in scopes.free_names(node):
            name = text_of(use)
            needed = declarations.get(name)
            is_field = scopes.is_key(use) and not (needed and needed.type == "const_spec")
            is_at_hand = not needed and (name in imported or name in guards.PREDECLARED)
            if is_field or is_at_hand or needed in found:
                continue
            if not needed or not _can_be_copied(needed):
                reason = f"{scopes.place(file, use)} needs `{name}`, which stays in its package"
                raise RefusalError(Cause.STATE, reason)
            if needed.type == "function_declaration":
                guards.require_plain(packages, file, needed)
            found.append(needed)
    return sorted(found, key=lambda node: node.type == "function_declaration")


def _can_be_copied(node: Node) -> bool:
    first, *others = SYNTAX.declared(node)
    return not others and bool(first.function or first.value)


def _moved(change: Change, file: Parsed, node: Node, home: str, names: dict[str, str]) -> str:
    """Its text as it must stand in the home."""
    packages = change.packages
    imported, own = packages.import_names(file.path), packages.import_path(home)
    edits, title = [], node.child_by_field_name("name")
    for use in (*filter(None, [title]), *scopes.free_names(node)):
        name, selection = text_of(use), scopes.selection(use)
        if name in names and not scopes.is_key(use):
            edits.append((use, names[name]))
        elif selection and imported.get(name) == own:
            edits.append(selection)
        elif selection and name in imported:
            change.need(home, name, imported[name])
    text = bytearray(file.source[node.start_byte : node.end_byte])
    for old, new in reversed(edits):
        if old != title and scopes.is_local(new, old):
            raise RefusalError(Cause.NAME, f"a local hides `{new}` at {scopes.place(file, old)}")
        text[old.start_byte - node.start_byte : old.end_byte - node.start_byte] = new.encode()
    code = text.decode()
    if node.type != "function_declaration":
        node, code = _standing_alone(file, node, code)
    comment = "".join(f"{text_of(line)}\n" for line in splices.comments_above(file, node))
    for name, new_name in names.items():
        comment = naming.renamed(comment, name, new_name)
    return comment + code


def _standing_alone(file: Parsed, spec: Node, code: str) -> tuple[Node, str]:
    """The node that has a constant's comment, and the constant as a declaration of its own."""
    left, _, value = code.partition("=")
    code = " ".join((spec.type.removesuffix("_spec"), *left.split(), f"={value}"))
    if spec.parent and spec.parent.start_point[0] == spec.start_point[0]:
        return spec.parent, code
    if "\n" in code:
        raise RefusalError(Cause.LAYOUT, f"{scopes.place(file, spec)} spans lines of a group")
    return spec, code
