"""Loads tree-sitter and one grammar at a time, and finds nodes by type. Hook path."""

from __future__ import annotations

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node, Query

# A query takes 1 to 18 ms to compile, which is a walk over about this many nodes.
_NODES_THAT_REPAY_A_QUERY = 20_000


class Grammar:
    def __init__(self, name: str, wanted: frozenset[str]) -> None:
        """`name` is `package:function`; `wanted` are the node types that `find` looks for."""
        package, _, function = name.partition(":")
        self._library = _compiled_part("tree_sitter")
        self._language = self._library.Language(getattr(_compiled_part(package), function)())
        self._wanted = wanted
        self._query: Query | None = None
        self._nodes_seen = 0

    def parse(self, source: bytes) -> Node:
        root: Node = self._library.Parser(self._language).parse(source).root_node
        return root

    def find(self, root: Node) -> list[Node]:
        """The wanted nodes in source order, each before those inside it."""
        self._nodes_seen += root.descendant_count
        if self._nodes_seen < _NODES_THAT_REPAY_A_QUERY:
            return self._walk(root)
        if self._query is None:
            known = [each for each in self._wanted if self._language.id_for_node_kind(each, True)]
            pattern = " ".join(f"({each})" for each in sorted(known))
            self._query = self._library.Query(self._language, f"[{pattern}] @found")
        found = self._library.QueryCursor(self._query).captures(root).get("found", [])
        return sorted(found, key=lambda node: (node.start_byte, -node.end_byte))

    def _walk(self, root: Node) -> list[Node]:
        found, pending = [], [root]
        while pending:
            node = pending.pop()
            if node.type in self._wanted:
                found.append(node)
            pending += [child for child in reversed(node.named_children) if child.child_count]
        return found


@cache
def load(name: str, wanted: frozenset[str]) -> Grammar:
    return Grammar(name, wanted)


def _compiled_part(package: str) -> Any:
    """A package's extension module alone, else the package itself, which has the same names.

    The packages import `typing` and `importlib.resources`, which cost more than a Python start-up.
    """
    name = f"{package}._binding"
    if name in sys.modules:
        return sys.modules[name]
    outer = PathFinder.find_spec(package)
    spec = outer and PathFinder.find_spec(name, outer.submodule_search_locations)
    if not (spec and spec.loader and (module := spec.loader.create_module(spec))):
        return import_module(package)
    spec.loader.exec_module(module)
    sys.modules[name] = module
    return module
