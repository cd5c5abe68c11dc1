"""Rust: functions and methods. `modules` and `packages` have their `use` lines."""

from __future__ import annotations

import re

from fn_registry.languages.rust import modules
from fn_registry.languages.rust.modules import Module, Step
from fn_registry.languages.rust.packages import Package
from fn_registry.languages.shared import conventions
from fn_registry.languages.shared.language import Language, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import (
    child,
    comment_above,
    field,
    first_line,
    text_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble
    from fn_registry.languages.shared.uses_in_code import Code

_PUB = r"^[ \t]*(?:#\[.*\][ \t]*)?(pub(?:\([^)]*\))? +)?"
_FOR_TESTS = r"#!?\[cfg\((?:all\()?test\b"
_TEST_CASE = r"#\[(?:[\w:]*(?:test|bench)|test_case|proptest)\b"
_NARROW = ("", "pub(self)", "pub(super)", "pub(inself)", "pub(insuper)")
_ANYWHERE = "anywhere"
_NOT_BY_DEFAULT = "-"


class _Item(Definition):
    inline: tuple[tuple[str, str], ...] = ()  # each `mod` block around it, and that one's `pub`
    conditions: frozenset[str] = frozenset()  # of each `#[cfg]` on it or around it in its file
    is_imported = True  # a trait's implementation is reached through its type


class Rust(Language):
    """`module` starts with its library's name, or `crate` in a program. `form` is the module that
    it is visible in, from `crate` on, or "anywhere"; then the `#[cfg]` conditions that it is
    built under, and `_NOT_BY_DEFAULT` unless a plain build meets them.
    """

    test_files = r"tests?\.rs|.*_tests\.rs"
    setup_files = r"build\.rs"
    has_namesakes = True
    grammar = "tree_sitter_rust:language"
    definition_types = frozenset(("function_item", "function_signature_item"))
    keywords = (b"fn",)
    header = r"\bfn +{0}\b"
    other_header = r"\b(?:struct|enum|trait|type|const|static) +{0}\b"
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
        found.visibility = "public" if pub == "pub" else "package" if _is_wide(pub) else "private"
        found.conditions = modules.conditions_in(attributes)
        found.form = pub
        return found

    def comment_of(self, definition: Definition) -> list[str]:
        lines = comment_above(definition.file.lines, definition.first_line - 1, self)
        between = definition.file.lines[definition.first_line - 1 : definition.line - 1]
        lines += [line.strip()[3:] for line in between if line.lstrip().startswith("///")]
        return [line for line in lines if not line.startswith("!")]

    def locate(self, tree: Tree, file: Parsed) -> Place:
        files = InTree(tree)
        module = modules.locate(files, file.path)
        items = [item for item in file.definitions if isinstance(item, _Item)]
        if modules.FOR_TESTS in module.conditions:
            for item in items:
                item.listed, item.is_test_helper = False, not item.is_test_case
        is_suite = any(item.is_test_case for item in items)
        for item in (item for item in items if not item.parent):
            _place(item, module, _conditions(item, items))
            if is_suite and item.is_test_helper:
                item.module = ""
        return Place(package=module.package.folder)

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

    def spell(self, entry: Record, folder: str) -> str:
        scope, *conditions = entry.form.split() or [""]
        if entry.visibility == "private" or _NOT_BY_DEFAULT in conditions:
            return ""
        return _use(entry, entry.module.partition("::")[0] if scope == _ANYWHERE else "crate")

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        scope, *needed = [word for word in entry.form.split() if word != _NOT_BY_DEFAULT] or [""]
        caller = modules.locate(files, file_path, entry.package)
        own, theirs = caller.package, Package(files, entry.path, entry.package)
        # A helper of tests is only ever advised to tests, which may be inside the caller's file.
        is_helper = modules.FOR_TESTS in needed or self.is_test(entry.path)
        is_inline_test = (
            is_helper and not caller.is_for_tests and _has_inline_tests(file_path, files)
        )
        start = "#[cfg(test)] " * is_inline_test
        holding = {*caller.conditions, *modules.conditions_of_file(files.text(file_path))}
        if caller.is_for_tests or is_inline_test:
            holding.add(modules.FOR_TESTS)
        if own.folder == theirs.folder and caller.shares_crate_with(entry.path):
            inside = "::".join(["crate", *caller.names, ""]).replace("r#", "")
            is_visible = scope == _ANYWHERE or inside.startswith(f"{scope}::".replace("r#", ""))
            if not (is_visible and modules.are_met(set(needed) - holding, own.features())):
                return None
            return (line := _use(entry, "crate")) and start + line
        if scope != _ANYWHERE:
            return None
        link = own.link_to(theirs, caller.root, holding)
        # Another crate is built without `test`, and with its own features.
        is_own = own.folder == theirs.folder
        shared = {word for word in holding if is_own or not word.startswith("feature=")}
        unmet = set(needed) - (shared - {modules.FOR_TESTS})
        if link is None or not modules.are_met(unmet, link.features):
            return None
        line = _use(entry, link.name or entry.module.partition("::")[0]) if link.is_sure else ""
        return line and start + line + (link.first_step and f" // first {link.first_step}")

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if entry.visibility == "local" or not entry.form:
            return bool(entry.card)
        return self.route(entry, file_path, files) is not None

    def has_test_code(self, path: str, files: Neighbours) -> bool:
        return self.is_test(path) or _has_inline_tests(path, files)

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        """A function whose module is named too, in a `use` line or before it."""
        calls = code.calls - code.defined
        found = [
            entry
            for entry in index.by_symbol(code.names - code.defined)
            if entry.lang == "rust" and entry.module.rpartition("::")[2] in code.names - {"crate"}
        ]
        return found + code.by_name_alone(index, calls)


def _has_inline_tests(path: str, files: Neighbours) -> bool:
    return re.search(_FOR_TESTS, files.text(path)) is not None


def _conditions(item: _Item, items: list[_Item]) -> frozenset[str]:
    """Less one whose opposite has a version of the item too."""
    if not item.conditions:
        return item.conditions
    twins = (twin for twin in items if (twin.symbol, twin.inline) == (item.symbol, item.inline))
    opposites = {
        opposite
        for twin in twins
        for condition in twin.conditions
        for opposite in modules.opposites_of(condition)
    }
    return item.conditions - opposites


def _place(item: _Item, module: Module, conditions: frozenset[str]) -> None:
    """Turn its `form`, which is its `pub` so far, into that of an entry, and give it a `module`."""
    name, pub, text = item.symbol.partition(".")[0], item.form, item.file.text
    if item.qualifier:
        kind = re.search(rf"{_PUB}(?:struct|enum|trait|union) +{re.escape(name)}\b", text, re.M)
        item.is_imported &= kind is not None
        type_pub = (kind[1] or "").strip() if kind else pub
        pub = max(pub, type_pub, key=lambda word: modules.depth_of(word, len(module.steps) + 1))
    steps, inside = [*module.steps], tuple(inner for inner, _ in item.inline)
    steps += [Step(*block, text, inside[:depth]) for depth, block in enumerate(item.inline)]
    # A method goes wherever its type does, even from an `impl` in a private module.
    goes_with_type = item.qualifier and not item.is_imported and _is_wide(pub)
    path, scope = modules.visible(name, pub, [] if goes_with_type else steps)
    is_open = scope is None and module.is_library and module.package.is_linkable
    conditions |= module.conditions | modules.conditions_of_file(text)
    is_usual = modules.are_met(conditions, module.package.features())
    words = [_ANYWHERE if is_open else "::".join(["crate", *(scope or [])]), *sorted(conditions)]
    item.form = " ".join(words if is_usual else [*words, _NOT_BY_DEFAULT])
    first = module.package.library_name if module.is_library else "crate"
    item.module = "::".join([first, *path]) if item.is_imported and module.is_declared else ""


def _attributes(node: Node) -> tuple[str, int]:
    """The attributes before an item, and the line of the first."""
    found, line = "", first_line(node)
    while (before := node.prev_sibling) and before.type in ("attribute_item", "line_comment"):
        node = before
        if node.type == "attribute_item":
            found, line = text_of(node) + found, first_line(node)
    return found, line


def _is_wide(pub: str) -> bool:
    """Whether it is meant for more than its own module and that one's parent."""
    return "".join(pub.split()) not in _NARROW


def _use(entry: Record, crate: str) -> str:
    path = [crate, *entry.module.split("::")[1:], entry.symbol.partition(".")[0]]
    return f"use {'::'.join(path)};" if entry.module else ""


LANGUAGE = Rust()
