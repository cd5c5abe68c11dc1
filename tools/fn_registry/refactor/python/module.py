"""One file as the draft has it now, with its names."""

import re
from functools import cached_property

from tree_sitter import Node

from fn_registry.languages.python.syntax import SYNTAX
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field
from fn_registry.refactor.python import uses
from fn_registry.refactor.python.outline import IMPORTS
from fn_registry.refactor.python.uses import Role, Use
from fn_registry.refactor.shared.refusal import Cause, RefusalError


class Module:
    def __init__(self, file: Parsed) -> None:
        self.file, self.path = file, file.path
        self._found: dict[str, list[Use]] = {}
        self._needs: dict[int, set[str]] = {}

    def occurrences(self, name: str) -> list[Use]:
        if name not in self._found:
            self._found[name] = uses.occurrences(self.file, name)
        return self._found[name]

    def place(self, node: Node) -> str:
        return uses.place(self.file, node)

    def reads(self, name: str, outside: list[Node] | None = None) -> list[Use]:
        found = uses.module_reads(self.occurrences(name))
        return [use for use in found if not any(uses.holds(n, use.node) for n in outside or ())]

    def bindings(self, name: str) -> list[Node]:
        return uses.module_bindings(self.occurrences(name))

    def function(self, name: str) -> Node:
        """With its decorators. Refuses one that is not the name's only meaning."""
        if len(bindings := self.bindings(name)) != 1:
            where = self.place(bindings[1]) if bindings else self.path
            raise RefusalError(Cause.NAME, f"`{name}` is bound again at {where}")
        first = bindings[0]
        statement = uses.top_statement(first)
        if definition_in(statement) != first.parent or statement.type == "class_definition":
            raise RefusalError(Cause.NOT_TOP_LEVEL, f"{self.place(first)} is under a condition")
        return statement

    def declaration(self, name: str) -> Node | None:
        """The one import, function, class or plain assignment that gives a name its meaning."""
        bindings = self.bindings(name)
        if len(bindings) != 1:
            return None
        if imported := next((n for n in ancestors(bindings[0]) if n.type in IMPORTS), None):
            return imported
        statement = uses.top_statement(bindings[0])
        inner = statement.named_child(0) if statement.type == "expression_statement" else None
        value = inner.child_by_field_name("right") if inner else None
        is_plain = inner and value and value.type != "assignment" and field(inner, "left") == name
        return statement if is_plain or definition_in(statement) == bindings[0].parent else None

    def needs(self, node: Node) -> set[str]:
        if node.id not in self._needs:
            self._needs[node.id] = uses.names_read(node)
        return self._needs[node.id]

    def all_needs(self, node: Node) -> dict[str, Node | None]:
        """Also what the helpers and constants that it reads need, each with its declaration."""
        found: dict[str, Node | None] = {}
        waiting = [node]
        while waiting:
            for name in sorted(self.needs(waiting.pop()) - found.keys()):
                declaration = found[name] = self.declaration(name)
                waiting += [declaration] if declaration and declaration.type not in IMPORTS else []
        return found

    def can_take(self, name: str, at: list[Node]) -> bool:
        """Whether a new name of the module would change nothing, and be seen at these places."""
        is_taken = self.bindings(name) or self.reads(name) or name in SYNTAX.builtins
        return not is_taken and not self.hides(name, at)

    def hides(self, name: str, at: list[Node]) -> bool:
        scopes = uses.local_scopes(self.occurrences(name))
        is_mangled = name.startswith("__") and not name.endswith("__")
        return is_mangled or any(uses.holds(scope, node) for scope in scopes for node in at)

    def strings(self, name: str) -> list[Node]:
        """Those that are just this name, but for `__all__`."""
        found = (use.node for use in self.occurrences(name) if use.role is Role.STRING)
        whole = (node for node in found if node.text == name.encode())
        return [n for n in whole if not (uses.top_statement(n).text or b"").startswith(b"__all__")]

    @cached_property
    def looks_at_itself(self) -> str:
        """The place where it computes one of its own names."""
        pattern = r"globals\(\)|sys\.modules\[__name__\]|^\S.*\b(?:locals|vars|dir)\(\)|eval\("
        marks = ("globals()", "modules[__name__]", "locals()", "vars()", "dir()", "eval(")
        if not any(mark in self.file.text for mark in marks) or not self.file.root:
            return ""
        for match in re.finditer(rf"(?m)(?<![\w.])(?:{pattern})".encode(), self.file.source):
            node = self.file.root.descendant_for_byte_range(match.end() - 1, match.end())
            if node and node.type not in ("string_content", "comment"):
                return self.place(node)
        return ""


def definition_in(statement: Node) -> Node:
    return statement.child_by_field_name("definition") or statement
