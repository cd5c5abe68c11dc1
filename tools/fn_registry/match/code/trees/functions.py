"""Reads functions, however they are written, and code that stands in none. Hook path."""

from __future__ import annotations

from functools import cached_property

from fn_registry.languages.shared.syntax import children, words
from fn_registry.languages.shared.syntax_trees import ancestors, text_of
from fn_registry.match.code.trees.reader import Reader
from fn_registry.match.code.trees.scopes import Scope
from fn_registry.match.code.trees.terms import (
    BLOCK,
    FUNCTION,
    KEYWORD_PARAMETER,
    PARAMETER,
    PARAMETERS,
    RECEIVER,
    RETURN,
    TOKEN,
    Statement,
    Term,
    statements,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.syntax import Part, Syntax

_ONLY_SAYS_FUNCTION = words("function def fn func fun lambda => -> : ; ( ) end")
_ONLY_SAYS_WHO_CALLS = words("public private protected internal static inline pub")
_BODIES = ("function_body", "arrow_expression_clause")
_HAS_NO_VALUE = ("_statement", "_declaration", "_item", "rescue", "heredoc_body")


class Code:
    """A function, or else some statements, as terms."""

    def __init__(self, syntax: Syntax, source: bytes, nodes: list[Node], is_function: bool) -> None:
        reader = _FunctionReader(syntax, source)
        self.node = nodes[0]
        self.is_function = is_function
        if is_function:
            self.term = reader.function(self.node, reader.namer.top, is_outermost=True)
        else:
            parts = list(filter(None, (reader.read(node, reader.namer.top) for node in nodes)))
            self.term = Term(BLOCK, self.node.start_byte, nodes[-1].end_byte, None, parts)
        reader.namer.resolve(self.node)
        reader.namer.pin(nodes, source, reader.own_name)
        self.body = self.term.parts[-1] if is_function else self.term
        self.own_name, self.receiver_form = reader.own_name, reader.receiver_form
        self.locals, self.top = reader.namer.locals, reader.namer.top
        self.is_sound = not any(map(_is_broken, nodes)) and not reader.lacks_body
        for local in self.locals if reader.has_class else ():
            local.is_pinned = True  # no table tells a nested class's members from locals

    @cached_property
    def statements(self) -> list[Statement]:
        """A function's first one is its header."""
        return statements([self.term] if self.is_function else self.term.parts)


class _FunctionReader(Reader):
    own_name = receiver_form = ""
    lacks_body = False

    def function(self, node: Node, scope: Scope, is_outermost: bool = False) -> Term:
        """Its parts are whatever its header says, then its parameters, then its body."""
        syntax = self.syntax
        scope = scope if is_outermost else Scope(scope, is_function=True)
        start, end = node.start_byte, node.end_byte
        listed, body = Term(PARAMETERS, start, start, None), None
        head = self._outermost_head(node, scope) if is_outermost else []
        receiver = self._receiver(node, scope) if is_outermost else None
        for part, field in self._flat(syntax.parts(node)):
            if field == "body" or part.type in _BODIES:
                body = self._body(node, part, scope)
            elif field in ("parameters", "parameter") or part.type == "function_value_parameters":
                listed = self._parameters(part, scope, receiver)
            elif field == "name" and is_outermost:
                self.own_name = text_of(part)
            elif part != receiver and (
                term := self._in_head(node, (part, field), scope, is_outermost)
            ):
                head.append(term)
        self.lacks_body |= is_outermost and body is None
        if node.type == "arrow_function" and _sees_its_caller(listed, body):
            head.append(Term(TOKEN, start, start, "=>"))
        parts = [*head, listed, body or Term(BLOCK, end, end, None)]
        return Term(FUNCTION, start, end, None, parts)

    def _flat(self, parts: list[Part]) -> list[Part]:
        return [
            inner
            for part in parts
            for inner in (children(part[0]) if part[0].type == "modifiers" else [part])
        ]

    def _outermost_head(self, node: Node, scope: Scope) -> list[Term]:
        outer = (
            scope if node.type != "function_definition" or not self.syntax.hoists else scope.parent
        )
        head = list(
            filter(None, (self.read(part, outer or scope) for part in self.syntax.heading(node)))
        )
        if self.syntax.makes_its_receiver(node):
            name = node.child_by_field_name("name") or node.children[0]
            head.append(Term(RECEIVER, name.start_byte, name.end_byte, "this"))
        return head

    def _receiver(self, node: Node, scope: Scope) -> Node | None:
        if found := self.syntax.receiver(node):
            scope.declare(found[1], 0, 0).is_receiver = True
            self.receiver_form = "".join(text_of(found[0]).replace(found[1], "", 1).split())
        return found[0] if found else None

    def _in_head(self, function: Node, part: Part, scope: Scope, is_outermost: bool) -> Term | None:
        node, field = part
        if field == "name":
            is_an_expression = function.type in ("function_expression", "generator_function")
            return self.read(node, scope, "declares" if is_an_expression else "declares_above")
        text = self.text(node.start_byte, node.end_byte)
        if is_outermost and (text in _ONLY_SAYS_WHO_CALLS or node.type == "visibility_modifier"):
            return None
        if text == "synchronized":  # on its object, or its class
            return Term(RECEIVER, node.start_byte, node.end_byte, text)
        if node.is_named:
            return self.child(function, node, field, scope, "")
        return (
            None
            if text in _ONLY_SAYS_FUNCTION
            else Term(TOKEN, node.start_byte, node.end_byte, text)
        )

    def _parameters(self, node: Node, scope: Scope, receiver: Node | None) -> Term:
        groups: list[list[Part]] = [[]]
        for part in children(node) if node.type not in self.syntax.names else [(node, None)]:
            if part[0].type == ",":
                groups.append([])
            elif (
                part[0].type not in ("(", ")", "|") and part[0] != receiver and not part[0].is_extra
            ):
                groups[-1].append(part)
        listed, are_keywords = Term(PARAMETERS, node.start_byte, node.end_byte, None), False
        for group in filter(None, groups):
            listed.parts.append(parameter := self._parameter(node, group, scope))
            is_starred = self.source.startswith(b"*", parameter.start)
            first = parameter.parts[0] if parameter.parts else parameter
            if first.local and (are_keywords or group[0][0].type == "keyword_parameter"):
                first.local.is_pinned = True
                parameter.kind = KEYWORD_PARAMETER
            are_keywords |= is_starred
        return listed

    def _parameter(self, listed: Node, group: list[Part], scope: Scope) -> Term:
        parameter = Term(PARAMETER, group[0][0].start_byte, group[-1][0].end_byte, None)
        role = "declares"
        for node, field in group:
            is_type = field == "type"
            if not node.is_named:
                role = "" if node.type == "=" else role
                parameter.parts.append(Term(TOKEN, node.start_byte, node.end_byte, node.type))
            elif node.type in self.syntax.parameters:
                parameter.parts += self.parts(node, scope, role)
            elif (
                term := self.child(listed, node, field, scope, "")
                if is_type
                else self.read(node, scope, role)
            ):
                parameter.parts.append(term)
        return parameter

    def _body(self, function: Node, node: Node, scope: Scope) -> Term:
        """An expression is a block that returns it."""
        syntax = self.syntax
        while node.type in _BODIES:
            node = next(part for part in node.named_children if not part.is_extra)
        is_block = node.type in syntax.blocks
        parts = (
            self.parts(node, scope) if is_block else list(filter(None, [self.read(node, scope)]))
        )
        is_returned = (syntax.returns_last or not is_block) and syntax.gives_result(function)
        if parts and is_returned and _has_a_value(parts[-1]):
            parts[-1] = parts[-1].around(RETURN)
        return Term(BLOCK, node.start_byte, node.end_byte, None, parts)


class _ShallowReader(_FunctionReader):
    """Of the functions inside it reads only the names."""

    def function(self, node: Node, scope: Scope, is_outermost: bool = False) -> Term:
        if is_outermost:
            return super().function(node, scope, is_outermost)
        if name := node.child_by_field_name("name"):
            self.read(name, scope, "declares")
        return Term(FUNCTION, node.start_byte, node.end_byte, None)


def declared_in(syntax: Syntax, source: bytes, node: Node) -> set[str]:
    """What a function or a scope declares, and so the functions inside it may capture."""
    reader = _ShallowReader(syntax, source)
    namer = reader.namer
    if node.type in syntax.functions:
        reader.function(node, namer.top, is_outermost=True)
    else:
        reader.read(node, namer.top)
    return {*(local.name for local in namer.locals), *namer.top.locals, *namer.imports}


def _is_broken(node: Node) -> bool:
    """The grammar may leave an error just outside the code that has it."""
    first, last = node.start_point[0], node.end_point[0]
    beside = (other for holder in ancestors(node) if holder.has_error for other in holder.children)
    return node.has_error or any(
        other.is_error and other.start_point[0] <= last and first <= other.end_point[0]
        for other in beside
    )


def _has_a_value(term: Term) -> bool:
    return term.kind not in (RETURN, BLOCK) and not term.kind.endswith(_HAS_NO_VALUE)


def _sees_its_caller(*terms: Term | None) -> bool:
    """Only then is an arrow function unlike any other."""
    leaves = (leaf for term in terms if term for leaf in term.leaves())
    return any(leaf.kind == RECEIVER or leaf.text in ("arguments", "new.target") for leaf in leaves)
