"""Where a name occurs in a Python file, and what it does there."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.python.syntax import SYNTAX
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of

_SCOPES = SYNTAX.functions | SYNTAX.classes | SYNTAX.scopes
_TARGETS = (SYNTAX.patterns - {"typed_parameter"}) | {"expression_list", "list_splat"}
_BINDING_FIELDS = {
    **dict.fromkeys(("assignment", "augmented_assignment", "for_statement"), "left"),
    **dict.fromkeys(("default_parameter", "typed_default_parameter", "named_expression"), "name"),
    **dict.fromkeys(("function_definition", "class_definition"), "name"),
    "for_in_clause": "left",
}
_BINDERS = frozenset(
    """parameters lambda_parameters typed_parameter delete_statement global_statement
    nonlocal_statement splat_pattern""".split()  # noqa: SIM905
)


class Role(Enum):
    READ = auto()
    BINDS = auto()
    MEMBER = auto()  # an attribute, a keyword, or a step in an import's path
    QUOTED_TYPE = auto()
    STRING = auto()
    PROSE = auto()  # a comment or a docstring


class Use(NamedTuple):
    node: Node  # the name, or the text that holds it
    start: int
    role: Role


def place(file: Parsed, node: Node) -> str:
    return f"{file.path}:{node.start_point[0] + 1}"


def occurrences(file: Parsed, name: str) -> list[Use]:
    assert file.root
    word, found = name.encode(), []
    for match in re.finditer(re.escape(word) + rb"(?![\w\x80-\xff])", file.source):
        start = match.start()
        if re.match(rb"[\w\x80-\xff]", file.source[start - 1 : start]):
            continue
        if node := file.root.descendant_for_byte_range(start, match.end()):
            found.append(Use(node, start, role_of(node)))
    return found


def role_of(node: Node) -> Role:
    parent = node.parent
    if node.type != "identifier" or not parent:
        return _role_of_text(node)
    if parent.type == "attribute":
        return Role.READ if parent.named_child(0) == node else Role.MEMBER
    if parent.type in ("keyword_argument", "keyword_pattern") and parent.named_child(0) == node:
        return Role.MEMBER
    if parent.type in ("dotted_name", "aliased_import"):
        return _role_in_a_path(node, parent)
    if parent.type == "as_pattern":
        return Role.READ if parent.named_child(0) == node else Role.BINDS
    return Role.BINDS if is_target(node) else Role.READ


def is_target(node: Node) -> bool:
    """Whether it is assigned to or deleted."""
    while (parent := node.parent) and parent.type in _TARGETS:
        if parent.type == "as_pattern_target":
            return True
        node = parent
    if not parent or parent.type in _BINDERS:
        return bool(parent)
    if parent.type == "type_alias_statement" or node.type == "type":
        return False
    name = _BINDING_FIELDS.get(parent.type)
    return bool(name and parent.child_by_field_name(name) == node)


def _role_in_a_path(node: Node, path: Node) -> Role:
    holder = path.parent
    if path.type == "aliased_import" or not holder:
        return Role.BINDS
    is_source = holder.child_by_field_name("module_name") == path
    if is_source or path.named_child(0) != node or holder.type.endswith("_import"):
        return Role.MEMBER
    is_capture = path.named_child_count == 1 and holder.type != "class_pattern"
    return Role.BINDS if "import" in holder.type or is_capture else Role.READ


def _role_of_text(node: Node) -> Role:
    string = next((n for n in (node, *ancestors(node)) if n.type == "string"), None)
    if not string or not string.parent or string.parent.type == "expression_statement":
        return Role.PROSE
    for above in ancestors(string):
        subject = (
            text_of(above.named_child(0)) if above.type in ("subscript", "generic_type") else ""
        )
        if subject.endswith("Literal"):
            break
        is_first = above.type == "argument_list" and above.named_child(0) == string
        called = text_of(above.prev_sibling) if above.type == "argument_list" else ""
        is_typing = (is_first and called.endswith("cast")) or called.endswith("TypeVar")
        is_generic = re.fullmatch(r"(?:\w+\.)?(?:[A-Z][a-z]\w+|list|dict|set|tuple|type)", subject)
        if above.type == "type" or is_typing or is_generic:
            return Role.QUOTED_TYPE
        if above.type.endswith(("statement", "argument_list", "assignment")):
            return Role.QUOTED_TYPE if field(above, "type").endswith("TypeAlias") else Role.STRING
    return Role.STRING


def scope_of(binding: Node) -> Node | None:
    """None for the module."""
    parent = binding.parent
    if not parent or parent.type == "global_statement":
        return None
    is_definition = parent.type in ("function_definition", "class_definition")
    scopes = _SCOPES - SYNTAX.scopes if parent.type == "named_expression" else _SCOPES
    return next(
        (n for n in ancestors(parent if is_definition else binding) if n.type in scopes), None
    )


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def local_scopes(found: list[Use]) -> list[Node]:
    """The functions, classes and comprehensions that have a name of their own spelt so."""
    return [scope for use in found if use.role is Role.BINDS and (scope := scope_of(use.node))]


def module_bindings(found: list[Use]) -> list[Node]:
    return [use.node for use in found if use.role is Role.BINDS and not scope_of(use.node)]


def module_reads(found: list[Use]) -> list[Use]:
    """Those that may mean the module's name. In a class that has it too, they may or may not."""
    bodies = [] if _is_declared_global(found) else list(map(_sure_extent, local_scopes(found)))
    reads = (use for use in found if use.role in (Role.READ, Role.QUOTED_TYPE))
    return [use for use in reads if not any(body and holds(body, use.node) for body in bodies)]


def _is_declared_global(found: list[Use]) -> bool:
    return any(use.node.parent and use.node.parent.type == "global_statement" for use in found)


def _sure_extent(scope: Node) -> Node | None:
    return None if scope.type in SYNTAX.classes else scope.child_by_field_name("body")


def descendants(node: Node, *types: str) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        if (inner := waiting.pop()).type in types:
            yield inner
        waiting += reversed(inner.named_children)


def names_read(node: Node) -> set[str]:
    """Those that some code may take from its module or from the builtins."""
    by_name: dict[str, list[Use]] = {}
    for leaf in descendants(node, "identifier", "string_content"):
        use = Use(leaf, leaf.start_byte, role_of(leaf))
        if use.role in (Role.READ, Role.BINDS, Role.QUOTED_TYPE):
            for name in re.findall(r"(?<![\w.])[^\W\d]\w*", text_of(leaf)):
                by_name.setdefault(name, []).append(use)
    return {name for name, found in by_name.items() if module_reads(found)}


def top_statement(node: Node) -> Node:
    return next(n for n in (node, *ancestors(node)) if n.parent and not n.parent.parent)


def call_of(reference: Node) -> Node | None:
    """The arguments, where the reference is called."""
    call = reference.parent
    is_called = call and call.type == "call" and call.child_by_field_name("function") == reference
    return call.child_by_field_name("arguments") if call and is_called else None


def code_in(holder: Node | None) -> list[Node]:
    return [node for node in holder.named_children if not node.is_extra] if holder else []


def docstring(holder: Node | None) -> Node | None:
    """Of a module or a body."""
    first = next(iter(code_in(holder)), None)
    is_lone = first and first.type == "expression_statement" and first.named_child_count == 1
    return first if first and is_lone and first.named_children[0].type.endswith("string") else None
