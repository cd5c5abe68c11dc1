"""One side of a comparison: its code, its file, and what its outside names mean. Hook path."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

from fn_registry.languages.shared import grammars
from fn_registry.languages.shared import syntax as syntaxes
from fn_registry.languages.shared.meanings import Declared, Meaning, Names, Site
from fn_registry.languages.shared.syntax_trees import ancestors
from fn_registry.match.code.trees.functions import Code, declared_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Definition, Parsed
    from fn_registry.match.code.trees.terms import Term

_MAX_NODES = 20_000
_MAX_CODES_KEPT = 200
_MAX_FILE_BYTES = 2_000_000
_MAX_SHOWN = 100


class TooLargeError(Exception):
    pass


class File:
    """What has been worked out about a parsed file. That file keeps it."""

    def __init__(self, parsed: Parsed) -> None:
        self.parsed, self.syntax = parsed, syntaxes.of(parsed.language)
        self.source, root = parsed.source, parsed.root
        self._functions: list[Node] = []
        if self.syntax.grammar:
            grammar = grammars.load(self.syntax.grammar, self.syntax.functions)
            self.source = parsed.text.encode(errors="replace") + b"\n"
            root = grammar.parse(self.source)
            self._functions = grammar.find(root) if root else []
        if root is None:
            raise TooLargeError
        self.root = root
        self.names = Names(self.syntax, parsed.path, parsed.text, root)
        self._codes: dict[tuple[int, ...], Code] = {}
        self._declared: dict[int, set[str]] = {}

    @staticmethod
    def of(parsed: Parsed) -> File:
        if not isinstance(parsed.for_comparing, File):
            parsed.for_comparing = File(parsed)
        return parsed.for_comparing

    def node_of(self, definition: Definition) -> Node | None:
        if not self.syntax.grammar:
            return definition.node
        rows = (definition.line - 1, definition.end_line - 1)
        return next(
            (n for n in self._functions if (n.start_point[0], n.end_point[0]) == rows), None
        )

    def code(self, nodes: list[Node], is_function: bool) -> Code:
        key = (is_function, *(node.id for node in nodes))
        if key not in self._codes:
            if sum(node.descendant_count for node in nodes) > _MAX_NODES:
                raise TooLargeError
            if len(self._codes) >= _MAX_CODES_KEPT:
                del self._codes[next(iter(self._codes))]
            self._codes[key] = Code(self.syntax, self.source, nodes, is_function)
        return self._codes[key]

    def declared_in(self, node: Node) -> set[str]:
        if node.id not in self._declared:
            self._declared[node.id] = declared_in(self.syntax, self.source, node)
        return self._declared[node.id]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(b"\n", self.source))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line(self, number: int) -> str:
        """Empty past the end, where a fragment's frame closes."""
        return "".join(self.parsed.lines[number - 1 : number])

    def lines_of(self, term: Term) -> range:
        end = term.start + len(self.source[term.start : term.end].rstrip())
        return range(self.line_at(term.start), self.line_at(max(end - 1, term.start)) + 1)

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def shown(self, term: Term) -> str:
        return cut(self.text(term.start, term.end))

    def hidden(self, lines: range) -> list[tuple[int, list[str]]]:
        """What the grammar was not given, such as `#if`, and after how many lines of code."""
        if not self.syntax.is_rewritten:
            return []
        written, first = self.parsed.lines, lines.start
        while first > 1 and written[first - 2].startswith("@"):
            first -= 1
        found, count, starts = [], 0, self._line_starts
        for line in range(first, min(lines.stop, len(written) + 1, len(starts))):
            given = self.text(starts[line - 1], starts[line] - 1)
            if given != written[line - 1]:
                kept = set(re.findall(r"\w+|\S", given))
                lost = [
                    word for word in re.findall(r"\w+|\S", written[line - 1]) if word not in kept
                ]
                found += [(count, lost)] if lost else []
            count += bool(given.strip())
        return found


def cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MAX_SHOWN else text[: _MAX_SHOWN - 1] + "…"


class Side:
    def __init__(self, file: File, code: Code, files: Neighbours, is_fragment: bool) -> None:
        self.file, self.code, self.syntax = file, code, file.syntax
        self._files, self.is_fragment = files, is_fragment
        self._meanings: dict[tuple[str | None, str], Meaning] = {}

    @cached_property
    def real(self) -> File | None:
        """The file that a fragment is for."""
        parsed = self.file.parsed
        text = self._files.text(parsed.path, _MAX_FILE_BYTES) if self.is_fragment else ""
        if not text:
            return None
        key = ("parsed", parsed.path)
        return File.of(
            self._files.remembered(key, lambda: parsed.language.parse(parsed.path, text))
        )

    @cached_property
    def site(self) -> Site:
        real = self.real.names if self.real else None
        return Site(self.file.names, self.code.node, self._files, real)

    def at(self, nodes: list[Node], is_function: bool) -> Side:
        """A helper or a constant's value, which this side has named."""
        file = self.real if self.real and self.real.root in ancestors(nodes[0]) else self.file
        is_fragment = self.is_fragment and file is self.file
        return Side(file, file.code(nodes, is_function), self._files, is_fragment)

    @cached_property
    def _captured(self) -> dict[str, int]:
        """The locals of the functions and scopes around the code, and where the nearest starts."""
        syntax = self.syntax
        around = [
            n for n in ancestors(self.code.node) if n.type in syntax.functions | syntax.scopes
        ]
        read = [node for node in around if node.type in syntax.functions or node == around[-1]]
        return {name: around[0].start_byte for node in read for name in self.file.declared_in(node)}

    def is_called(self, leaf: Term) -> bool:
        return self.file.source[leaf.end : leaf.end + 1] in (b"(", b"!")

    def meaning(self, leaf: Term) -> Meaning:
        if leaf.origin:
            return self.syntax.imported(leaf.origin, self.site)
        is_a_path = self.file.source.startswith(b"::", leaf.end)
        use = "type" if leaf.is_type or is_a_path else "call" if self.is_called(leaf) else "value"
        if (leaf.text, use) not in self._meanings:
            self._meanings[leaf.text, use] = self._look_up(leaf.text or "", use)
        return self._meanings[leaf.text, use]

    def _look_up(self, name: str, use: str) -> Meaning:
        syntax, site = self.syntax, self.site
        if name == self.code.own_name and self._knows_its_name(name):
            itself = Meaning((*site.identity, name))
            itself.declared = Declared(name, function=self.code.node)
            return itself
        if name in self._captured:
            return site.own(f"{name} at {self._captured[name]}")
        if found := syntax.overriding(name, use, site) or site.bound(name):
            return found
        if name in syntax.of_the_function:
            return Meaning((*site.identity, name))
        if syntax.is_builtin(name, site):
            return Meaning((name,))
        if name in syntax.of_the_file or not self._sees_enough(use):
            return site.own(name)
        return syntax.unbound(name, use, site)

    def _knows_its_name(self, name: str) -> bool:
        """Where no container declares it."""
        return name in self._captured or self.code.node.type == "function_expression"

    def _sees_enough(self, use: str) -> bool:
        """Whether a name that the file lacks is known to be no local or field out of sight."""
        if not self.is_fragment:
            return True
        is_placed = not self.syntax.has_implicit_receiver or use == "type" or self.site.classes
        return bool(self.real and self.syntax.has_packages and self.code.is_function and is_placed)

    def is_a_key(self, leaf: Term) -> bool:
        node = self.file.root.descendant_for_byte_range(leaf.start, leaf.end)
        return node is not None and self.syntax.is_a_key(node, self.site)

    @cached_property
    def traits(self) -> set[Key]:
        return self.syntax.traits(self.site)

    def extension(self, member: Term) -> bool:
        """Whether the file gives a meaning to what looks like a member."""
        found = self.site.declarations(member.text or "")[0]
        return any(declared.may_be_a_member for declared in found)
