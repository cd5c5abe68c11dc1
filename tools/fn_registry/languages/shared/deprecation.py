"""Which definitions are deprecated: by a mark of their own, or by one on what holds them."""

from __future__ import annotations

import inspect
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from fn_registry.core.tree import Tree
from fn_registry.languages.shared import deprecation_marks as marks
from fn_registry.languages.shared.deprecation_marks import in_attributes, in_doc
from fn_registry.languages.shared.file_kinds import may_deprecate
from fn_registry.languages.shared.syntax_trees import comment_above, field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.language import Language
    from fn_registry.languages.shared.parsed import Definition, Parsed

# What holds definitions, and is none itself.
_SCOPES = frozenset(
    """
    module internal_module namespace_definition mod_item impl_item trait_item object_declaration
    companion_object lexical_declaration
    """.split()  # noqa: SIM905
)
_DECLARES_TYPE = re.compile(
    r"\s*(?:pub\S* )?(?:type |enum |(?:struct|class|namespace) "
    r"(?:\[\[.*\]\] |[A-Z_]+(?:\(.*\))? |__\w+\(.*\) ){0,3})(\w+)"
)
_SIGNATURES = ("function_signature", "method_signature")
_WARNS = r"(?:\w+\.)?warn\((?s:.*)DeprecationWarning"
_OPENING_STATEMENTS = 3
_ABOUT_THE_FILE = r"[@\\](?:file|fileoverview|module|packageDocumentation)\b"


def of(definition: Definition) -> str | None:
    """What its own mark says; "" for one on its class or scope, whose successor is not its own."""
    if (own := _own(definition)) is not None:
        return own
    parent, file = definition.parent, definition.file
    is_held = bool(parent and parent.deprecated) or _is_in_marked_scope(definition)
    return "" if is_held or _marks_owner(definition, file.text) else None


def covers(tree: Tree, file: Parsed) -> bool:
    """Whether the whole file is deprecated, or a package that holds it."""
    return _marks_file(file) or any(
        _marks_package(tree, file.language, path, member) for path, member in _packages(file)
    )


def spread(tree: Tree, file: Parsed, is_covered: bool) -> None:
    """Applies the marks that take other files to know. C's headers must have been located."""
    has_headers = file.language.name in marks.C_FAMILY
    for definition in file.definitions:
        is_held = is_covered or (has_headers and _marks_header(tree, definition))
        if is_held and not definition.deprecated:
            definition.deprecation = ""
    _list_live_overloads(file)


def _list_live_overloads(file: Parsed) -> None:
    """Only the first overload is listed, and its mark must not stand for the others."""
    retired = {old.symbol: old for old in file.definitions if old.listed and old.deprecated}
    for other in file.definitions if retired and file.language.name != "py" else ():
        old = retired.get(other.symbol)
        if old and old.visibility == other.visibility and not (other.deprecated or other.overrides):
            old.listed, other.listed = False, True
            del retired[other.symbol]


def _own(definition: Definition) -> str | None:
    file, language = definition.file, definition.file.language
    name, row = definition.name, definition.first_line - 1
    attributes = _attributes(file.lines, row, definition.line - 1, name)
    if (found := in_attributes(attributes, language.name)) is not None:
        return found
    if language.name == "py":
        return _in_python(definition)
    if declared := getattr(definition, "header_line", ""):
        if not _declares(declared, definition):
            return in_doc(comment_above(file.lines, row, language))
        if (found := in_attributes(marks.around(declared, name), language.name)) is not None:
            return found
    if overloads := list(_signatures_before(definition)):
        said = [_at(language, file.lines, node.start_point[0], name) for node in overloads]
        return _at(language, file.lines, row, name) if None in said else said[0]
    comment = language.comment_of(definition)
    if re.search(_ABOUT_THE_FILE, "\n".join(comment)):
        return None
    return in_doc(comment, _parameters(definition))


def _parameters(definition: Definition) -> set[str]:
    text = field(definition.node, "parameters") if definition.file.root else ""
    return set(re.findall(r"[(,]\s*\**(\w+)", text))


def _attributes(lines: list[str], first: int, row: int, name: str) -> str:
    """From a definition's first attribute to its name, which is on `row`."""
    return "\n".join(
        [*lines[marks.first_attribute(lines, first) : row], marks.around(lines[row], name)]
    )


def _at(language: Language, lines: list[str], row: int, name: str) -> str | None:
    """The mark of whatever is declared on a row."""
    first = marks.first_attribute(lines, row)
    found = in_attributes(_attributes(lines, first, row, name), language.name)
    return in_doc(comment_above(lines, first, language)) if found is None else found


def _declares(declared: str, definition: Definition) -> bool:
    """A header is searched by name, which finds the first overload for them all."""
    if sum(other.symbol == definition.symbol for other in definition.file.definitions) == 1:
        return True

    def types(header: str) -> list[str]:
        parameters = header.partition(f"{definition.name}(")[2].partition(")")[0]
        return re.findall(r"(?:^|,)\s*(?:const )?([\w:]+)", parameters)

    return types(declared) == types(text_of(definition.node))


def _signatures_before(definition: Definition) -> Iterator[Node]:
    """TypeScript's overloads."""
    node = definition.outer.prev_named_sibling if definition.file.root else None
    while node:
        declared = node.child_by_field_name("declaration") or node
        if declared.type in _SIGNATURES and field(declared, "name") == definition.name:
            yield node
        elif node.type != "comment":
            return
        node = node.prev_named_sibling


def _in_python(definition: Definition) -> str | None:
    statements = _statements(definition.body.named_children if definition.body else [])
    if (found := in_doc(_docstring(statements), _parameters(definition))) is not None:
        return found
    if definition.kind == "class":
        made = (node for node in statements if field(node, "name") == "__init__")
        body = next((node.child_by_field_name("body") for node in made), None)
        statements = _statements(body.named_children if body else [])
    return _warning(statements[:_OPENING_STATEMENTS])


def _statements(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.type != "comment"]


def _docstring(statements: list[Node]) -> list[str]:
    text = text_of(statements[0]) if statements else ""
    quoted = re.fullmatch(r"(?s)[rRuU]?(\"\"\"|'''|\"|')(.*)\1", text)
    return inspect.cleandoc(quoted[2]).split("\n") if quoted else []


def _warning(statements: list[Node]) -> str | None:
    """One under an `if` is about some calls only."""
    calls = (text_of(node) for node in statements if node.type == "expression_statement")
    return next((call for call in calls if re.match(_WARNS, call)), None)


def _is_in_marked_scope(definition: Definition) -> bool:
    file = definition.file
    node = definition.outer.parent if file.root else None
    while node and node.parent:
        if node.type in _SCOPES:
            name = field(node, "name")
            if _at(file.language, file.lines, node.start_point[0], name) is not None:
                return True
        node = node.parent
    return False


@lru_cache(maxsize=4)
def _marked_types(language: Language, text: str) -> set[str]:
    """For methods that are defined apart from their type, as in Go, Rust and C++."""
    lines = text.split("\n")
    declared = ((row, _DECLARES_TYPE.match(line[:400])) for row, line in enumerate(lines))
    return {
        found[1]
        for row, found in declared
        if found and _at(language, lines, row, found[1]) is not None
    }


def _marks_owner(definition: Definition, text: str) -> bool:
    name = definition.qualifier.rpartition(".")[2]
    return bool(name) and name in _marked_types(definition.file.language, text)


def _marks_header(tree: Tree, definition: Definition) -> bool:
    language, path = definition.file.language, definition.module

    def read() -> tuple[str, bool]:
        if not may_deprecate(text := tree.text_if_any(path)):
            return "", False
        return text, _opens_with_mark(language, text.split("\n"))

    text, is_whole = tree.remembered((__name__, "header", path), read) if path else ("", False)
    return is_whole or _marks_owner(definition, text)


def _marks_file(file: Parsed) -> bool:
    if not file.may_be_deprecated:
        return False
    language, lines = file.language, file.lines
    if language.name == "py":
        statements = _statements(file.top)
        return in_doc(_docstring(statements)) is not None or _warning(statements) is not None
    if language.name == "rust":
        inner = [line[3:] for line in lines if line.startswith("//!")]
        return in_doc(inner) is not None or any(map(re.compile(r"#!\[deprecated\b").match, lines))
    if language.name in ("go", "java"):
        row = next(
            (row for row, line in enumerate(lines) if re.match(r"(@\S+ )?package ", line)), 0
        )
        return _at(language, lines, row, "package") is not None
    return _opens_with_mark(language, lines)


def _opens_with_mark(language: Language, lines: list[str]) -> bool:
    """In a comment that says it is about the file, or that a blank line sets apart from code."""
    end, is_open = 0, False
    for row, line in enumerate(map(str.strip, lines)):
        is_comment = is_open or line.startswith(("/*", *language.line_comments))
        is_open = (is_open or line.startswith("/*")) and "*/" not in line
        if not is_comment and end == row:
            comment = comment_above(lines, end, language)
            # A doc block belongs to the next declaration, however many blank lines come between.
            following = next((later for later in lines[row:] if later.strip()), "")
            is_apart = not line and not lines[end - 1].rstrip().endswith("*/")
            is_apart |= following.startswith(("import ", "namespace ", "declare(", "#", "/*"))
            is_about_file = is_apart or re.search(_ABOUT_THE_FILE, "\n".join(comment))
            if is_about_file and in_doc(comment) is not None:
                return True
        if is_comment:
            end = row + 1
        elif line and line != "<?php":
            break
    return False


def _packages(file: Parsed) -> Iterator[tuple[str, str]]:
    """The files that can deprecate this one, each with the Rust module that it would declare."""
    lang, (folder, name) = file.language.name, posixpath.split(file.path)
    if lang == "java":
        yield posixpath.join(folder, "package-info.java"), ""
    elif lang == "go":
        for stem in ("doc", posixpath.basename(folder)):
            yield posixpath.join(folder, f"{stem}.go"), ""
    member = name.removesuffix(".rs")
    while folder and lang in ("py", "rust"):
        if lang == "py":
            yield f"{folder}/__init__.py", ""
        else:
            for parent in (".rs", "/mod.rs", "/lib.rs"):
                yield folder + parent, member
        folder, member = posixpath.split(folder)


def _marks_package(tree: Tree, language: Language, path: str, member: str) -> bool:
    def marked() -> set[str]:
        """The modules that it deprecates, and "" for itself."""
        if not may_deprecate(text := tree.text_if_any(path)):
            return set()
        file = language.parse(path, text)
        declared = {
            field(node, "name")
            for node in file.top
            if node.type == "mod_item"
            and _at(language, file.lines, node.start_point[0], field(node, "name")) is not None
        }
        return declared | ({""} if _marks_file(file) else set())

    if not tree.exists(path):
        return False
    return not tree.remembered((__name__, path), marked).isdisjoint(("", member))
