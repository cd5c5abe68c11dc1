"""Loads tree-sitter and one grammar at a time, and finds nodes by type. Hook path."""

from __future__ import annotations

import re
import sys
import time
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node, Query

# A query takes 1 to 18 ms to compile, which is a walk over about this many nodes.
_NODES_THAT_REPAY_A_QUERY = 20_000
# A tree takes about 400 bytes for each of these. Only a table of data has so many in 2 MB.
_MAX_PUNCTUATION = 450_000
_PUNCTUATION = b",;:()[]{}+-*/<>=!&|.\"'"
# Some grammars take quadratic time on odd texts. Code of 2 MB takes about a second.
_MAX_SECONDS = 10
_ALWAYS_QUICK_BYTES = 100_000
# A node is found by passing its siblings, so very many look-ups could take quadratic time.
_MAX_KEYWORDS = 3000
_LIBRARY_NAMES = ("Language", "Parser", "Query", "QueryCursor", "Range")


class Grammar:
    def __init__(self, name: str, wanted: frozenset[str]) -> None:
        """`name` is `package:function`; `wanted` are the node types that `find` looks for."""
        package, _, function = name.partition(":")
        self._library = _compiled_part("tree_sitter", *_LIBRARY_NAMES)
        grammar = getattr(_compiled_part(package, function), function)()
        self._language = self._library.Language(grammar)
        self._wanted = wanted
        self._query: Query | None = None
        self._nodes_seen = 0

    def parse(self, source: bytes) -> Node | None:
        """None for a text that would take too much memory or time."""
        parser, tree = self._library.Parser(self._language), None
        if len(source) > _ALWAYS_QUICK_BYTES:
            if len(source) - len(source.translate(None, _PUNCTUATION)) > _MAX_PUNCTUATION:
                return None
            give_up = time.process_time() + _MAX_SECONDS

            def read(offset: int, _: object) -> bytes:
                return source[offset : offset + 4096] if time.process_time() < give_up else b""

            tree = parser.parse(read)
            if time.process_time() >= give_up:
                return None
        # With the first tree this takes no time, and gives nodes that know their text.
        root: Node = (parser.parse(source, tree) if tree else parser.parse(source)).root_node
        return root

    def parse_part(self, source: bytes, spans: list[tuple[int, int, int, int]]) -> Node:
        """Only some whole lines. A span is the row and offset of its start, then of its end."""
        ranges = [self._library.Range((a, 0), (b, 0), start, end) for a, start, b, end in spans]
        root: Node = (
            self._library.Parser(self._language, included_ranges=ranges).parse(source).root_node
        )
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

    def find_by_keywords(
        self, root: Node, source: bytes, keywords: tuple[bytes, ...]
    ) -> list[Node]:
        """Like `find`, where each wanted node has one of these words, and no others are visited."""
        spans = sorted(
            hit.span() for word in keywords for hit in re.finditer(word + rb"\b", source)
        )
        if not keywords or root.has_error or len(spans) > _MAX_KEYWORDS:
            return self.find(root)
        holders = (root.named_descendant_for_byte_range(*span) for span in spans)
        return [node for node in holders if node and node.type in self._wanted]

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


def _compiled_part(package: str, *names: str) -> Any:
    """A package's extension module alone, if it has these names; else the package itself.

    That module is private, and any release may change it. It is worth trying because the packages
    import `typing` and `importlib.resources`, which would add about 20 ms to a hook.
    """
    try:
        module = _extension(package)
    except Exception:  # the public import then works, or tells what is wrong
        module = None
    return module if all(hasattr(module, name) for name in names) else import_module(package)


def _extension(package: str) -> object:
    name = f"{package}._binding"
    if name not in sys.modules:
        # Every finder is asked: in a hook, the libraries are not on `sys.path`.
        outer = next(filter(None, (each.find_spec(package, None) for each in sys.meta_path)), None)
        spec = outer and PathFinder.find_spec(name, outer.submodule_search_locations)
        if spec and spec.loader and (module := spec.loader.create_module(spec)):
            spec.loader.exec_module(module)
            sys.modules[name] = module
    return sys.modules.get(name)
