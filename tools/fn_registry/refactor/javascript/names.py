"""Where a file's top-level names are used, and where an inner one hides them."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from fn_registry.languages.javascript.syntax import SYNTAX
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import ancestors, child, text_of
from fn_registry.refactor.shared.trees import walk

FUNCTIONS = SYNTAX.functions
RESERVED = words("""default delete new class function import export in for if do try catch finally
    return switch throw typeof void while with continue break case const enum static await""")
SHORTHAND = "shorthand_property_identifier"
_NAMES = ("identifier", "type_identifier", SHORTHAND, f"{SHORTHAND}_pattern")
_BLOCKS = ("statement_block", "for_statement", "for_in_statement", "switch_body", "program")
_PATTERNS = ("object_pattern", "array_pattern", "rest_pattern")
_PART_THAT_BINDS = {
    "pair_pattern": "value",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
}
_SEEN_ONLY_INSIDE = {
    "arrow_function": "parameter",
    "catch_clause": "parameter",
    "function_expression": "name",
    "generator_function": "name",
    "class": "name",
}


def is_field(node: Node, name: str) -> bool:
    return node.parent is not None and node.parent.child_by_field_name(name) == node


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def spelt_in(node: Node) -> list[str]:
    """Each variable and type that the code names, its own included."""
    return list(dict.fromkeys(text_of(part) for part in walk(node) if part.type in _NAMES))


def mentions(root: Node, source: bytes, name: str) -> Iterator[tuple[int, Node]]:
    """Each offset of the word, and the smallest node around it, which may be a comment."""
    word, at = name.encode(), -1
    while word and (at := source.find(word, at + 1)) >= 0:
        edges = source[max(at - 1, 0) : at] + source[at + len(word) : at + len(word) + 1]
        if not re.search(rb"[\w$]", edges) and (
            node := root.named_descendant_for_byte_range(at, at + len(word))
        ):
            yield at, node


def occurrences(root: Node, source: bytes, name: str) -> Iterator[Node]:
    """As a variable or a type, in any scope."""
    for _, node in mentions(root, source, name):
        if node.type in _NAMES and text_of(node) == name and not _is_of_another_module(node):
            yield node


def at_top_level(root: Node, source: bytes, name: str) -> list[Node]:
    """The occurrences that no inner declaration hides, with the name's own declaration."""
    found = list(occurrences(root, source, name))
    scopes = [scope for node in found if (scope := scope_of(node)) and scope != root]
    return [node for node in found if not any(holds(scope, node) for scope in scopes)]


def _is_of_another_module(node: Node) -> bool:
    """`a` in `import { a as b }`, `b` in `export { a as b }`, `a` in `<a>` and in `lib.a`."""
    parent = node.parent
    assert parent
    if parent.type == "import_specifier":
        return is_field(node, "name") and parent.child_by_field_name("alias") is not None
    if parent.type == "export_specifier":
        is_passed_on = ancestors(parent)[1].child_by_field_name("source") is not None
        return is_passed_on or is_field(node, "alias")
    if parent.type.startswith("jsx") and is_field(node, "name"):
        return text_of(node)[0].islower()
    return parent.type == "nested_type_identifier" and is_field(node, "name")


def pattern_around(node: Node) -> Node:
    """The whole of the destructuring that a name is a target of; else the name."""
    while (parent := node.parent) and (
        parent.type in _PATTERNS or is_field(node, _PART_THAT_BINDS.get(parent.type, "none"))
    ):
        node = parent
    return node


def scope_of(node: Node) -> Node | None:
    """Where the name that is declared here can be seen; None for a use."""
    node = pattern_around(node)
    parent = node.parent
    assert parent
    if parent.type == "formal_parameters":
        return parent.parent
    if is_field(node, _SEEN_ONLY_INSIDE.get(parent.type, "none")):
        return parent
    if parent.type == "type_parameter" and is_field(node, "name"):
        return ancestors(parent)[1]
    if parent.type == "for_in_statement" and is_field(node, "left"):
        keyword = child(parent, "var", "let", "const")
        return keyword and (_around(parent, is_var=True) if keyword.type == "var" else parent)
    if parent.type == "variable_declarator" and is_field(node, "name"):
        return _around(parent, is_var=ancestors(parent)[0].type == "variable_declaration")
    if parent.type.endswith("_declaration") and is_field(node, "name"):
        return _around(parent, is_var=False)
    return None


def _around(node: Node, is_var: bool) -> Node:
    kinds = (*FUNCTIONS, "program") if is_var else _BLOCKS
    return next(above for above in ancestors(node) if above.type in kinds)
