"""What the place of a node says about it, in any grammar. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

_ARMS = frozenset(("consequence", "alternative", "body"))


def is_a_choice(node: Node) -> bool:
    return node.type in ("ternary_expression", "conditional_expression", "conditional")


def follows_a_word(node: Node) -> bool:
    """`this` may be a node without a name."""
    earlier = node.prev_sibling
    return earlier is not None and earlier.prev_sibling is not None


def needs_its_brackets(node: Node) -> bool:
    """`(a?.b).c` fails where `a?.b.c` does not, and `(a.b)()` may call a field and no method."""
    if not node.type.startswith("parenthesized") or (parent := node.parent) is None:
        return False
    is_first = parent.start_byte == node.start_byte
    is_followed = parent.type.startswith(
        ("call", "member", "subscript", "function_call", "invocation", "element")
    )
    inner = node.named_children[0].type
    return (
        is_first
        and is_followed
        and (b"?" in (node.text or b"") or inner.startswith(("field", "member")))
    )


def could_have_braces(parent: Node, node: Node, field: str | None) -> bool:
    is_an_arm = field in _ARMS or parent.type == "else_clause"
    return is_an_arm and node.type.endswith("_statement") and "switch" not in parent.type
