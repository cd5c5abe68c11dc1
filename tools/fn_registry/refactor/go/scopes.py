"""Which words of a Go file name something of the package, an import or the language."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, child, text_of
from fn_registry.refactor.shared.trees import walk

FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")
_NAMES = ("identifier", "type_identifier", "package_identifier")
_GROUPS = ("var_declaration", "var_spec_list", "const_declaration", "type_declaration")
_SPECS = ("var_spec", "const_spec", "type_spec", "type_alias")
_WITH_INITIALIZER = (
    "if_statement",
    "for_clause",
    "expression_switch_statement",
    "type_switch_statement",
)
_ASSIGNING = ("short_var_declaration", "range_clause", "receive_statement")


def place(file: Parsed, node: Node) -> str:
    return f"{file.path}:{node.start_point[0] + 1}"


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


def mentions(file: Parsed, name: str) -> Iterator[tuple[int, Node]]:
    """Where the word stands, and its leaf, which may be a comment or the inside of a string."""
    assert file.root
    word = re.escape(name.encode())
    for found in re.finditer(
        rb"%b(?<![\w\x80-\xff]%b)(?![\w\x80-\xff])" % (word, word), file.source
    ):
        if leaf := file.root.descendant_for_byte_range(*found.span()):
            yield found.start(), leaf


def uses(file: Parsed, name: str, with_keys: bool = False) -> list[Node]:
    """A bare key may be a field or a constant. It is never a function or a package."""
    found = (leaf for _, leaf in mentions(file, name))
    return [leaf for leaf in found if _is_free(leaf) and (with_keys or not is_key(leaf))]


def free_names(node: Node) -> list[Node]:
    """The names in a declaration that it does not declare, bare keys among them."""
    return [leaf for leaf in walk(node) if _is_free(leaf)]


def needed(file: Parsed, pieces: list[Node]) -> list[Node]:
    """The declarations of the file that these pieces of it use, directly or not."""
    declarations, found = dict(top_level(file)), list(pieces)
    for node in found:  # it grows
        names = (text_of(use) for use in free_names(node) if not is_key(use))
        used = dict.fromkeys(declarations[name] for name in names if name in declarations)
        found += [one for one in used if one not in found]
    return found[len(pieces) :]


def selection(qualifier: Node) -> tuple[Node, str] | None:
    """The whole of `qualifier.Name`, and that name."""
    parent = qualifier.parent
    if parent and parent.type in ("selector_expression", "qualified_type"):
        return parent, text_of(parent.named_children[-1])
    return None


def is_key(name: Node) -> bool:
    element = name.parent
    pair = element.parent if element and element.type == "literal_element" else None
    return bool(pair and pair.type == "keyed_element" and pair.child(0) == element)


def is_local(name: str, at: Node) -> bool:
    """Whether a parameter or a local of this name is in sight there."""
    *around, _ = ancestors(at) or [at]
    for inner, outer in zip([at, *around], around, strict=False):
        is_at_the_top = outer.type in _GROUPS + _SPECS and around[-1].type in _GROUPS
        if is_at_the_top and not any(holder.type == "block" for holder in ancestors(outer)):
            declaring = [outer.child_by_field_name("type_parameters")]
        else:
            declaring = _in_sight(outer, inner)
        if any(text_of(one) == name for node in declaring if node for one in declared(node)):
            return True
    return False


def top_level(file: Parsed) -> Iterator[tuple[str, Node]]:
    """Each name that the file gives its package, with its function or its spec."""
    for node in file.top:
        if node.type == "function_declaration":
            yield text_of(node.child_by_field_name("name")), node
        elif node.type in _GROUPS:
            yield from ((text_of(name), name.parent) for name in declared(node) if name.parent)


def declared(node: Node) -> Iterator[Node]:
    """The names that a statement, a clause or a list of parameters declares."""
    if node.type in _SPECS or node.type.endswith("parameter_declaration"):
        yield from (name for name in node.children_by_field_name("name") if name.is_named)
    elif node.type in _ASSIGNING:
        left = node.child_by_field_name("left")
        yield from left.named_children if left and child(node, ":=") else ()
    elif node.type == "expression_list":  # of a type switch
        yield from node.named_children
    elif node.type == "type_arguments":  # of a receiver
        yield from (leaf for leaf in walk(node) if leaf.type == "type_identifier")
    elif node.type == "for_clause":
        first = node.child_by_field_name("initializer")
        yield from declared(first) if first else ()
    elif node.type in (*_GROUPS, "labeled_statement") or node.type.endswith("parameter_list"):
        for inner in node.named_children:
            yield from declared(inner)


def _in_sight(outer: Node, inner: Node) -> list[Node | None]:
    """The parts of `outer` whose declarations its part `inner` sees."""
    part = outer.child_by_field_name
    if outer.type in FUNCTIONS:
        receiver = part("receiver")
        generic = (n for n in walk(receiver) if n.type == "type_arguments") if receiver else ()
        own = [receiver, part("parameters"), part("result")] if inner.type == "block" else []
        return [part("type_parameters"), *generic, *own]
    if outer.type in ("type_spec", "type_alias"):
        return [outer, part("type_parameters")]
    if outer.type in _WITH_INITIALIZER:
        first = part("initializer")
        alias = part("alias") if inner.type.endswith("_case") else None
        return [first if first != inner else None, alias]
    if outer.type in (*_GROUPS, "statement_list", "for_statement", "communication_case"):
        return [node for node in outer.named_children if node.end_byte <= inner.start_byte]
    return []


def _is_free(leaf: Node) -> bool:
    parent = leaf.parent
    if leaf.type not in _NAMES or not parent or parent.type in ("import_spec", "package_clause"):
        return False
    if leaf in parent.children_by_field_name("name"):
        return False
    holder = parent.parent if parent.type == "expression_list" else None
    if holder and (parent == holder.child_by_field_name("alias") or leaf in declared(holder)):
        return False
    return not is_local(text_of(leaf), leaf)
