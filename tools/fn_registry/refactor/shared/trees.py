"""Walks a syntax tree."""

from collections.abc import Iterator

from tree_sitter import Node


def walk(node: Node, but: str = "") -> Iterator[Node]:
    """In source order, and not into nodes of the type `but`."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if node.type != but:
            pending += reversed(node.named_children)
