"""Rust: functions and methods, and the `use` line that reaches one through its crate's modules."""

# language: name=rust suffixes=.rs

from __future__ import annotations

import posixpath
import re

from fn_registry.languages import conventions
from fn_registry.languages.language import Language, Place
from fn_registry.languages.neighbours import InTree
from fn_registry.languages.parsed import Definition, Parsed
from fn_registry.languages.syntax_trees import child, comment_above, field, first_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import E, Entry, Lookup
    from fn_registry.languages.neighbours import Neighbours
    from fn_registry.languages.preamble import Preamble
    from fn_registry.languages.uses_in_code import Code

_PUB = r"^[ \t]*(?:#\[.*\][ \t]*)?(pub(?:\([^)]*\))? +)?"
_FOR_TESTS = r"#!?\[cfg\((?:all\()?test\b"
_TEST_CASE = r"#\[(?:[\w:]*(?:test|bench)|test_case|proptest)\b"
_OWN_CRATES = ("src/bin/", "tests/", "benches/", "examples/")


class _Item(Definition):
    inline: tuple[tuple[str, str], ...] = ()  # each `mod` block around it, and that one's `pub`
    is_imported = True  # a trait's implementation is reached through its type


class Rust(Language):
    """`module` starts with its library's name, or `crate` in a program. `form` is the module that
    it is visible in, from `crate` on, or "anywhere".
    """

    test_files = r"tests?\.rs|.*_tests\.rs"
    setup_files = r"build\.rs"
    has_namesakes = True
    grammar = "tree_sitter_rust:language"
    definition_types = frozenset(("function_item", "function_signature_item"))
    header = r"\bfn +{0}\b"
    other_header = r"\b(?:struct|enum|trait|type|const|static) +{0}\b"
    deprecation_mark = r"#\[deprecated\b"
    listed_visibilities = ("public", "package")

    def platform_of(self, path: str) -> set[str]:
        return conventions.systems_in(path)

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        found = _Item(file, field(node, "name"), "function", parent)
        found.at(node)
        attributes, found.first_line = _attributes(node)
        pub = text_of(child(node, "visibility_modifier"))
        found.is_test_case = "[" in attributes and bool(re.search(_TEST_CASE, attributes))
        found.overrides = found.name == "main" or node.type == "function_signature_item"
        holder = node.parent
        while holder and (parent is None or holder.start_byte > parent.node.start_byte):
            if holder.type == "mod_item":
                mod_pub = text_of(child(holder, "visibility_modifier"))
                found.inline = ((field(holder, "name"), mod_pub), *found.inline)
            elif holder.type in ("impl_item", "trait_item"):
                owner = field(holder, "type") or field(holder, "name")
                found.kind = "method"
                found.qualifier = re.split(r"\W+", owner.partition("<")[0].strip("&[]() "))[-1]
                if holder.child_by_field_name("trait"):
                    found.overrides, found.is_imported, pub = True, False, "pub"
                elif holder.type == "trait_item":
                    pub = text_of(child(holder, "visibility_modifier"))
            attributes += _attributes(holder)[0] if holder.type.endswith("_item") else ""
            holder = holder.parent
        found.is_test_helper = "test" in attributes and bool(re.search(_FOR_TESTS, attributes))
        found.visibility = "public" if pub == "pub" else "package" if _reach(pub) > 1 else "private"
        found.form = pub
        return found

    def comment_of(self, definition: Definition) -> list[str]:
        lines = comment_above(definition.file.lines, definition.first_line - 1, self)
        between = definition.file.lines[definition.first_line - 1 : definition.line - 1]
        lines += [line.strip()[3:] for line in between if line.lstrip().startswith("///")]
        return [line for line in lines if not line.startswith("!")]

    def locate(self, tree: Tree, file: Parsed) -> Place:
        files = InTree(tree)
        crate = _Crate(files, file.path)
        parents = [crate.source_of(crate.module[:at]) for at in range(len(crate.module))]
        declared = [
            _declaration(text, name) for text, name in zip(parents, crate.module, strict=True)
        ]
        is_for_tests = any(re.search(_FOR_TESTS, attributes) for attributes, _ in declared)
        for each in file.definitions:
            assert isinstance(each, _Item)
            if is_for_tests:
                each.listed, each.is_test_helper = False, not each.is_test_case
            if each.parent:
                continue
            name, pub = each.symbol.partition(".")[0], each.form
            if each.qualifier:
                kind = re.search(
                    rf"{_PUB}(?:struct|enum|trait|union) +{re.escape(name)}\b", file.text, re.M
                )
                each.is_imported &= kind is not None
                pub = min(pub, (kind[1] or "").strip(), key=_reach) if kind else pub
            steps = [
                (n, p, t) for n, (_, p), t in zip(crate.module, declared, parents, strict=True)
            ]
            steps += [(n, p, file.text) for n, p in each.inline]
            # A method goes wherever its type does, even from an `impl` in a private module.
            goes_with_type = each.qualifier and not each.is_imported and _reach(pub) > 1
            path, scope = _visible(name, pub, [] if goes_with_type else steps)
            is_open = scope is None and bool(crate.library)
            each.form = "anywhere" if is_open else "::".join(["crate", *(scope or [])])
            each.module = "::".join([crate.library or "crate", *path]) if each.is_imported else ""
        return Place(package=crate.folder)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        for node in file.top:
            if node.type == "use_declaration":
                for name in re.findall(r"(\w+)\s*[,;}]", text := " ".join(text_of(node).split())):
                    preamble.add_import(name, text)
            elif node.type in ("const_item", "static_item"):
                preamble.add_constant(field(node, "name"), text_of(node))

    def signature(self, definition: Definition) -> str:
        header = super().signature(definition).rstrip(",")
        return re.sub(r"^pub(?:\(.*?\))? ", "", header).replace(
            f"fn {definition.name}", f"fn {definition.symbol.replace('.', '::')}", 1
        )

    def spell(self, entry: Entry, folder: str) -> str:
        return _use(entry, entry.form != "anywhere") if entry.visibility != "private" else ""

    def spell_in(self, entry: Entry, file_path: str, files: Neighbours) -> str:
        crate = _Crate(files, file_path, entry.package)
        line = _use(entry, crate.holds(entry) or entry.form != "anywhere")
        library = entry.module.partition("::")[0]
        manifest = posixpath.join(crate.folder, "Cargo.toml")
        wanted = files.text(manifest).replace("-", "_")
        if line and crate.folder != entry.package and not re.search(rf"\b{library}\b", wanted):
            return f"{line} // first add {library} to {manifest}"
        return line

    def reaches(self, entry: Entry, file_path: str, files: Neighbours) -> bool:
        if entry.visibility == "local" or not entry.form:
            return bool(entry.card)
        crate = _Crate(files, file_path, entry.package)
        inside = "::".join(["crate", *crate.module, ""]).startswith(f"{entry.form}::")
        return entry.form == "anywhere" or (inside and crate.holds(entry))

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        """A function whose module is named too, in a `use` line or before it."""
        calls = code.calls - code.defined
        found = [
            entry
            for entry in index.by_symbol(code.names - code.defined)
            if entry.lang == "rust" and entry.module.rpartition("::")[2] in code.names - {"crate"}
        ]
        return found + code.by_name_alone(index, calls)


class _Crate:
    """The crate that a file is in, by Cargo's conventions, and the file's module there."""

    def __init__(self, files: Neighbours, path: str, guess: str = "") -> None:
        self._files = files
        manifest = files.nearest(path, "Cargo.toml")
        is_in_guess = path.startswith(f"{guess}/")
        self.folder = posixpath.dirname(manifest) if manifest else guess if is_in_guess else ""
        inside = path.removeprefix(self.folder).lstrip("/").removesuffix(".rs")
        base = next((each for each in _OWN_CRATES if inside.startswith(each)), "src/")
        self.module = inside.removeprefix(base).removesuffix("/mod").split("/")
        self._base = posixpath.join(self.folder, base if inside.startswith(base) else "")
        self.library, self._root = "", f"{self._base}main.rs"
        if base != "src/" and not inside.endswith("/mod"):  # each file or folder is a program
            self._base += f"{self.module.pop(0)}/"
            self._root = f"{self._base}main.rs"
        elif base == "src/" and self.module != ["main"]:
            first, library = self.module[0], f"{self._base}lib.rs"
            is_programs = _declaration(files.text(self._root), first)[1] is not None
            is_declared = first == "lib" or _declaration(files.text(library), first)[1] is not None
            if files.exists(library) and (is_declared or not is_programs):
                self.library, self._root = _library_name(files.text(manifest)), library
        self.module = [] if self.module in (["lib"], ["main"]) else self.module
        self._is_known = bool(manifest) or base != "src/" or inside == "src/main"

    def source_of(self, module: list[str]) -> str:
        stem, text = self._base + "/".join(module), self._files.text
        return text(f"{stem}.rs") or text(f"{stem}/mod.rs") if module else text(self._root)

    def holds(self, entry: Entry) -> bool:
        if self.folder != entry.package:
            return False
        theirs = _Crate(self._files, entry.path, entry.package)
        return theirs._root == self._root if self._is_known or theirs._is_known else True


def _attributes(node: Node) -> tuple[str, int]:
    """The attributes before an item, and the line of the first."""
    found, line = "", first_line(node)
    while (before := node.prev_sibling) and before.type in ("attribute_item", "line_comment"):
        node = before
        if node.type == "attribute_item":
            found, line = text_of(node) + found, first_line(node)
    return found, line


def _declaration(parent: str, name: str) -> tuple[str, str | None]:
    """The attributes and the `pub` of `mod name;`. None for a module that is not declared."""
    if f"mod {name}" not in parent:
        return "", None
    found = re.search(rf"((?:^[ \t]*#\[.*\n)*){_PUB}mod +{re.escape(name)}\b", parent, re.M)
    return (found[0], (found[2] or "").strip()) if found else ("", None)


def _library_name(manifest: str) -> str:
    for table in ("lib", "package"):
        if found := re.search(rf'^\[{table}\][^[]*?^name *= *"([\w-]+)"', manifest, re.M):
            return found[1].replace("-", "_")
    return ""


def _reach(pub: str | None) -> int:
    return {"": 0, "pub(self)": 0, "pub(super)": 1, "pub": 3, None: 3}.get(pub, 2)


def _visible(
    name: str, pub: str, steps: list[tuple[str, str | None, str]]
) -> tuple[list[str], list[str] | None]:
    """The path to an item, and the module it is visible in: None for outside its crate too.

    A step is a module's name, its `pub`, and its parent's text, which may re-export the item.
    """
    names = [step[0] for step in steps]

    def scope_of(pub: str | None, depth: int) -> int:
        """How many modules deep the scope is; -1 for none."""
        return (depth, max(depth - 1, 0), 0, -1)[_reach(pub)]

    path, scope, own = names, scope_of(pub, len(names)), scope_of(pub, len(names))
    for depth in reversed(range(len(steps))):
        module, module_pub, parent = steps[depth]
        scope = max(scope, scope_of(module_pub, depth))
        if scope > own:
            inner = "::".join(path[depth:])
            start = rf"(?:self::|crate::(?:\w+::)*)?(?:{re.escape(inner)}|{re.escape(module)})::"
            listed = rf"(?:\*|[^;]*?\b{name}\b(?! as))"
            if found := re.search(rf"{_PUB}use +{start}{listed}", parent, re.M):
                wider = max(own, scope_of((found[1] or "").strip(), depth))
                path, scope = (names[:depth], wider) if wider < scope else (path, scope)
    return path, None if scope < 0 else names[:scope]


def _use(entry: Entry, is_same_crate: bool) -> str:
    first, *path = entry.module.split("::")
    if not entry.module:
        return ""
    item = "::".join(["crate" if is_same_crate else first, *path, entry.symbol.partition(".")[0]])
    return f"use {item};"


LANGUAGE = Rust()
