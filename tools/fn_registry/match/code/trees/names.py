"""Turns the names in a tree into leaves, and at the end tells locals from the rest. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.meanings import WILDCARD
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.match.code.trees.scopes import CAPTURED, SHARED, Scope
from fn_registry.match.code.trees.terms import LITERAL, LOCAL, MEMBER, OUTSIDE, RECEIVER, Term

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key
    from fn_registry.languages.shared.syntax import Syntax
    from fn_registry.match.code.trees.scopes import Local

DECLARING = frozenset(("declares", "declares_after", "declares_above", "assigns", "generic"))


class Namer:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self.top = Scope(Scope(None), is_function=True)
        self.locals: set[Local] = set()
        self._uses: list[tuple[Term, Scope, str]] = []
        self._keywords: set[str] = set()
        self.imports: dict[str, Key] = {}

    def leaf(
        self, name: str, start: int, end: int, scope: Scope, role: str, since: int = 0
    ) -> Term:
        term = Term(OUTSIDE, start, end, name)
        if role == "key":
            term.kind = MEMBER
            self._uses.append((term, scope, role))
        elif role in ("member", "keyword"):
            term.kind = MEMBER
            self._keywords.update([name] if role == "keyword" else ())
        elif name in self._syntax.receivers:
            term.kind = RECEIVER
        elif role in DECLARING and self._declares(name, scope, role):
            term.kind, term.local = LOCAL, self._declare(name, start, scope, role, since)
            self.locals.add(term.local)
        else:
            if role in (SHARED, CAPTURED):
                scope.function.not_own[name] = role
            self._uses.append((term, scope, role))
        return term

    def _declares(self, name: str, scope: Scope, role: str) -> bool:
        if role == "generic":
            return True
        is_own = role != "assigns" or name not in scope.function.not_own
        return is_own and self._syntax.can_declare(name)

    def _declare(self, name: str, at: int, scope: Scope, role: str, since: int) -> Local:
        syntax = self._syntax
        if role == "assigns" and syntax.assigns_outwards:
            known = scope.find(name, at)
            return (known.scope if known else scope).declare(name, at, at)
        if role == "assigns":
            scope = scope.function
        elif role == "declares_above":
            scope = scope.parent or scope
        if syntax.hoists or role == "generic":
            since = 0
        return scope.declare(name, at, since, syntax.shadows)

    def imported(self, node: Node) -> Term:
        """An import inside the function, as the names that it brings in."""
        term = Term(node.type, node.start_byte, node.end_byte, None)
        for declared in self._syntax.declared(node):
            term.parts.append(leaf := Term(OUTSIDE, term.start, term.end, declared.name))
            leaf.origin = declared.origin
            if declared.name != WILDCARD:
                self.imports[declared.name] = declared.origin
        return term

    def resolve(self, function: Node | None) -> None:
        for term, scope, role in self._uses:
            name = term.text or ""
            local = None if role == "outside" else scope.find(name, term.start)
            if local is None and function and self._is_implied(name, scope, role, function):
                local = self.top.declare(name, term.start, 0)
            if role == "key":
                term.namesake = local
            elif local and local.is_receiver:
                term.kind, term.text = RECEIVER, "self"
            elif local:
                term.kind, term.local = LOCAL, local
                local.is_pinned |= role in ("pinned", "spelt")
                self.locals.add(local)
            elif role == "spelt" and name not in self.imports:
                term.kind = LITERAL
            else:
                term.origin = self.imports.get(name, ())

    def _is_implied(self, name: str, scope: Scope, role: str, function: Node) -> bool:
        is_not_own = name in self.top.not_own or scope.function.not_own.get(name) == SHARED
        if role == "outside" or is_not_own:
            return False
        return self._syntax.is_local_unless_shared(name, function)

    def pin(self, nodes: list[Node], source: bytes, own_name: str) -> None:
        """Marks the locals whose names the code can see, or passes as keywords."""
        syntax, spelt = self._syntax, set()
        text = "\n".join(map(text_of, nodes))
        for found in re.finditer(syntax.spelling, text) if syntax.spelling else ():
            shown = found[found.lastindex] if found.lastindex else text
            spelt.update(re.findall(r"\w+", shown))
            if shown is text:
                break
        for node in nodes:
            spelt.update(syntax.spelt_names(node, source))
        is_recursive = any(term.text == own_name for term, _, _ in self._uses)
        for local in self.locals:
            is_of_a_callee = is_recursive or local.scope.function is not self.top
            is_a_keyword = local.name in self._keywords and is_of_a_callee
            local.is_pinned |= is_a_keyword or local.name.lstrip("$") in spelt
