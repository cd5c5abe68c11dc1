"""Keeps the columns that gofmt lines up, where a change would shift them."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, child
from fn_registry.refactor.go import scopes
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_LONGEST_ONE_LINER = 100  # gofmt breaks a longer function into lines

Marker = Callable[[int], Node | None]  # what opens a column in a row


def realigned(file: Parsed, changes: list[Splice]) -> list[Splice]:
    """The further changes, of spaces only, that these call for."""
    rows = _Rows(file, changes)
    markers = rows.body, rows.equals, rows.value, rows.comment  # from left to right
    return [padding for marker in markers for padding in rows.lined_up(marker)]


def require_room(file: Parsed, node: Node, text: str) -> None:
    """Refuses a longer name that gofmt might answer by breaking the line."""
    growth = len(text) - (node.end_byte - node.start_byte)
    for holder in ancestors(node) if growth > 0 else ():
        is_one_liner = holder.type in scopes.FUNCTIONS and _is_on_one_line(holder)
        if is_one_liner and holder.end_byte - holder.start_byte + growth > _LONGEST_ONE_LINER:
            reason = f"the function at {scopes.place(file, node)} would outgrow its one line"
            raise RefusalError(Cause.LAYOUT, reason)


def _is_on_one_line(node: Node) -> bool:
    return node.start_point[0] == node.end_point[0]


class _Rows:
    def __init__(self, file: Parsed, changes: list[Splice]) -> None:
        assert file.root
        self._root, self._source = file.root, file.source
        self._lines = file.source.split(b"\n")
        self._within: dict[int, list[Splice]] = defaultdict(list)
        self._gone: set[int] = set()
        self._touched: set[int] = set()
        for change in changes:
            first = file.source.count(b"\n", 0, change.start)
            last = first + file.source.count(b"\n", change.start, change.end)
            if first == last and "\n" not in change.text:
                self._within[first].append(change)
                self._touched.add(first)
            elif not change.text:
                self._gone.update(range(first, last))
                self._touched.update((first - 1, last))

    def body(self, row: int) -> Node | None:
        function = self._opening(row, "function_declaration", "method_declaration")
        return function and function.child_by_field_name("body")

    def equals(self, row: int) -> Node | None:
        spec = self._opening(row, "const_spec", "var_spec")
        return child(spec, "=") if spec and not spec.child_by_field_name("type") else None

    def value(self, row: int) -> Node | None:
        pair = self._opening(row, "keyed_element")
        return pair and pair.child_by_field_name("value")

    def comment(self, row: int) -> Node | None:
        end = len(self._lines[row].rstrip())
        leaf = self._root.descendant_for_point_range((row, max(end - 1, 0)), (row, end))
        if not leaf or leaf.type != "comment" or not _is_on_one_line(leaf):
            return None
        return leaf if leaf.start_point[1] > self._indent(row) else None

    def lined_up(self, marker: Marker) -> list[Splice]:
        paddings, done = [], set[int]()
        for row in sorted(self._touched - self._gone):
            if row in done or not 0 <= row < len(self._lines) or not (node := marker(row)):
                continue
            run = [*reversed(self._along(marker, node, -1)), node, *self._along(marker, node, 1)]
            done.update(one.start_point[0] for one in run)
            paddings += self._padded(run)
        return paddings

    def _padded(self, run: list[Node]) -> list[Splice]:
        rows = [node.start_point[0] for node in run]
        has_lost_a_row = any({row - 1, row + 1} & self._gone for row in rows)
        widths = [len(self._before(node).rstrip()) + self._growth(node) for node in run]
        if not has_lost_a_row and not any(map(self._growth, run)):
            return []
        paddings = []
        for node, row, width in zip(run, rows, widths, strict=True):
            gap = len(self._before(node)) - len(self._before(node).rstrip())
            if gap != (wanted := max(widths) - width + 1):
                paddings.append(Splice(node.start_byte - gap, node.start_byte, " " * wanted))
                self._within[row].append(paddings[-1])
                self._touched.add(row)
        return paddings

    def _along(self, marker: Marker, node: Node, step: int) -> list[Node]:
        """The rest of its column, in one direction."""
        run, row = [node], node.start_point[0] + step
        while 0 <= row < len(self._lines):
            if row not in self._gone:
                if not (found := marker(row)) or self._indent(row) != self._indent(
                    node.start_point[0]
                ):
                    break
                run.append(found)
            row += step
        for count, (one, other) in enumerate(pairwise(run), 1):
            are_next = abs(one.start_point[0] - other.start_point[0]) == 1
            if are_next and len(self._before(one)) != len(self._before(other)):
                return run[1:count]  # gofmt starts a new column where sizes differ much
        return run[1:]

    def _opening(self, row: int, *types: str) -> Node | None:
        """The node of such a type that starts the row, and ends in it."""
        start = (row, self._indent(row))
        leaf = self._root.descendant_for_point_range(start, (row, start[1] + 1))
        found = (node for node in (ancestors(leaf) if leaf else ()) if node.type in types)
        return next((n for n in found if n.start_point == start and _is_on_one_line(n)), None)

    def _indent(self, row: int) -> int:
        return len(self._lines[row]) - len(self._lines[row].lstrip())

    def _before(self, node: Node) -> str:
        return self._lines[node.start_point[0]][: node.start_point[1]].decode()

    def _growth(self, node: Node) -> int:
        """Of what stands before it in its row."""
        earlier = (one for one in self._within[node.start_point[0]] if one.end <= node.start_byte)
        return sum(
            len(one.text) - len(self._source[one.start : one.end].decode()) for one in earlier
        )
