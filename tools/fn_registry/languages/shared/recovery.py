"""Confines a syntax error to the definition that it is in. Hook path.

tree-sitter lets an unclosed bracket swallow what follows it. Indentation still tells where each
definition starts, so those parts are parsed one by one, a member between its class's two ends.
"""

from __future__ import annotations

from itertools import accumulate, pairwise

from fn_registry.languages.shared.syntax_trees import breaks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.grammars import Grammar

    Rows = tuple[int, int]  # from, and up to

_MAX_NESTING = 3  # a namespace, a class, and a class in that
_MAX_OPENING_ROWS = 30
_GOES_ON = (
    b"else",
    b"elif",
    b"except",
    b"finally",
    b"catch",
    b"rescue",
    b"ensure",
    b"end",
    b"where",
)
_TEXT_NODES = ("string", "comment", "heredoc", "template")


class Recovery:
    def __init__(self, grammar: Grammar, source: bytes, root: Node) -> None:
        self._grammar, self._source, self._root = grammar, source, root
        self._lines = source.split(b"\n")[:-1]
        self._offsets = list(accumulate((len(line) + 1 for line in self._lines), initial=0))
        self._found: dict[tuple[int, str], Node] = {}
        self.top: list[Node] = []
        self.errors: list[Node] = []
        self._recover()

    @property
    def nodes(self) -> list[Node]:
        return sorted(self._found.values(), key=lambda node: (node.start_byte, -node.end_byte))

    def _recover(self) -> None:
        top = [self._root] if self._root.is_error else self._root.named_children
        is_broken = bytearray(len(self._lines) + 1)
        for node in filter(breaks, top):
            first, last = node.start_point[0], node.end_point[0] + 1
            is_broken[first:last] = b"\1" * (last - first)
        for first, end in self._parts((0, len(self._lines))):
            if any(is_broken[first:end]):
                is_broken[first:end] = b"\1" * (end - first)
                self.top += self._parse_part([], (first, end), []).named_children
        self.top += [node for node in top if not is_broken[node.start_point[0]]]
        self.top.sort(key=lambda node: node.start_byte)
        for node in self._grammar.find(self._root):
            if not (node.has_error and is_broken[node.start_point[0]]):
                self._found.setdefault((node.start_byte, node.type), node)

    def _parse_part(self, before: list[Rows], part: Rows, after: list[Rows]) -> Node:
        spans = [(a, self._offsets[a], b, self._offsets[b]) for a, b in (*before, part, *after)]
        root = self._grammar.parse_part(self._source, spans)
        errors = breaks(root)
        inside = self._inside(part) if errors and len(before) < _MAX_NESTING else None
        members = self._parts(inside) if inside else []
        if inside and len(members) > 1:
            closing = [(inside[1], part[1])] if inside[1] < part[1] else []
            for member in members:
                self._parse_part([*before, (part[0], inside[0])], member, closing + after)
        else:
            self.errors += errors
        for node in self._grammar.find(root):
            known = self._found.get((node.start_byte, node.type))
            # Each member's parse has the class around it too, and the longest reaches its end.
            is_around = node.start_point[0] < (inside or part)[0]
            if known is None or (is_around and node.end_byte > known.end_byte):
                self._found[node.start_byte, node.type] = node
        return root

    def _inside(self, part: Rows) -> Rows | None:
        """The rows between a part's opening lines and its closing one."""
        rows = [row for row in range(*part) if self._lines[row].strip()]
        opening = list(pairwise(rows[:_MAX_OPENING_ROWS]))
        margin = self._indent(rows[0]) if rows else 0
        for previous, row in opening:
            ends_header = self._indent(previous) == margin or self._lines[previous].endswith(b"{")
            goes_on = self._lines[previous].rstrip().endswith((b"(", b",", b"/**"))
            if self._indent(row) > margin + 1 and ends_header and not goes_on:
                last = max(each for each in rows if self._indent(each) > margin + 1)
                return row, last + 1
        return None

    def _parts(self, rows: Rows) -> list[Rows]:
        """Cut before each line that starts something new at the first line's indent."""
        filled = [row for row in range(*rows) if self._lines[row].strip()]
        margin = self._indent(filled[0]) if filled else 0
        cuts = [rows[0]]
        for previous, row in pairwise(filled):
            if self._indent(row) != margin or not _starts_something(self._lines[row].strip()):
                continue
            above = self._lines[previous].strip()
            is_after_one = (
                row - previous > 1
                or self._indent(previous) > margin + 1
                or above.endswith((b"}", b";", b"end"))
            )
            if is_after_one and not self._is_in_text(row):
                cuts.append(row)
        return list(pairwise([*cuts, rows[1]]))

    def _indent(self, row: int) -> int:
        line = self._lines[row].expandtabs(4)
        return len(line) - len(line.lstrip())

    def _is_in_text(self, row: int) -> bool:
        offset = self._offsets[row]
        node = self._root.descendant_for_byte_range(offset, offset + 1)
        if node and node.parent and "string" in node.parent.type:
            node = node.parent
        if not (node and node.start_byte < offset and any(w in node.type for w in _TEXT_NODES)):
            return False
        # After an error the parser may take the closing quote of a short string to open one.
        opening = self._source[node.start_byte : node.start_byte + 2]
        return opening[:1] not in b"\"'" or opening in (b'""', b"''")


def _starts_something(line: bytes) -> bool:
    word = line.split(None, 1)[0]
    is_label = word.endswith(b":") or word in _GOES_ON
    return not is_label and (line[:1].isalpha() or line.startswith((b"@", b"#[", b"/", b"_", b"[")))
