"""The one walk from a grammar's nodes to terms, led by a language's tables. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees import surroundings
from fn_registry.match.code.trees.names import DECLARING, Namer
from fn_registry.match.code.trees.scopes import Scope
from fn_registry.match.code.trees.strings import Quoted
from fn_registry.match.code.trees.terms import (
    BLOCK,
    BRANCH,
    LITERAL,
    MEMBER,
    OUTSIDE,
    RECEIVER,
    RETURN,
    STRING,
    TOKEN,
    UNIQUE,
    Term,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.syntax import Syntax

_TYPE_FIELDS = frozenset(("type", "return_type", "returns", "result"))
_RETURNS = frozenset(("return_statement", "return_expression", "return"))
_NOT_OF_RECEIVERS = ("modifier", "wildcard", "parameter", "static_declaration")
_PAIR = "<pair>"  # whose parent is the pair already
_NO_PLACES: dict[str, str] = {}
_SPELT_FREELY = ("int", "float", "number", "real", "decimal", "hex", "null", "boolean")
_BETWEEN_TOKENS = b" \t\r\n\f\\;"


class Reader:
    def __init__(self, syntax: Syntax, source: bytes) -> None:
        self.syntax = syntax
        self.source = source
        self.namer = Namer(syntax)
        self.has_class = False
        self._since = 0  # from where the names that are being declared are known

    def function(self, node: Node, scope: Scope) -> Term:
        raise NotImplementedError

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="surrogateescape")

    def read(self, node: Node, scope: Scope, role: str = "") -> Term | None:
        """None for what is only layout."""
        kind, syntax = node.type, self.syntax
        if role in ("module", "unique"):
            return self._marked(node, role)
        if kind in syntax.names:
            return self._name(node, scope, role)
        if kind in syntax.strings or kind in syntax.unparsed:
            return self._string(node, scope, role)
        if "comment" in kind:
            return self._directive(node) if syntax.directives else None
        if kind == "line_continuation" or self._is_a_stray_semicolon(node):
            return None
        if kind in syntax.shorthands or role.startswith("shorthand"):
            return self._shorthand(node, scope, role.removeprefix("shorthand"))
        if kind in syntax.functions:
            return self.function(node, scope)
        if kind in syntax.imports:
            return self.namer.imported(node)
        return self._leaf(node, scope, role) or self._inner(node, scope, role)

    def _directive(self, node: Node) -> Term | None:
        found = re.match(self.syntax.directives, self.text(node.start_byte, node.end_byte))
        return Term(TOKEN, node.start_byte, node.end_byte, found[0].strip()) if found else None

    def _is_a_stray_semicolon(self, node: Node) -> bool:
        holder = node.parent if node.type == "empty_statement" else None
        return holder is not None and holder.type in self.syntax.blocks

    def _name(self, node: Node, scope: Scope, role: str) -> Term:
        start, end = node.start_byte, node.end_byte
        name = self.text(start, end)
        if name in ("true", "false", "null") and name in self.syntax.literals:
            return Term(LITERAL, start, end, name)
        since = self._since if role == "declares_after" else self._since and min(self._since, start)
        return self.namer.leaf(name, start, end, scope, role, since)

    def _leaf(self, node: Node, scope: Scope, role: str) -> Term | None:
        kind, syntax, start, end = node.type, self.syntax, node.start_byte, node.end_byte
        if role in ("outside", "spelt", "named") and kind == "word":
            return self._name(node, scope, role)
        if kind in syntax.outside_names or (kind in syntax.accesses and self._is_one_name(node)):
            return self._name(node, scope, role if role in ("member", "keyword") else "outside")
        if kind in syntax.members:
            return Term(MEMBER, start, end, self.text(start, end))
        if kind in syntax.literals:
            text = self.text(start, end)
            is_plain = kind.startswith(_SPELT_FREELY) and not syntax.grammar
            return Term(LITERAL, start, end, text.lower().replace("_", "") if is_plain else text)
        if node.child_count or kind in syntax.blocks:
            return None
        text = self.text(start, end)
        is_receiver = text in syntax.receivers and "modifier" not in kind
        return Term(RECEIVER if is_receiver else TOKEN, start, end, text)

    def _is_one_name(self, node: Node) -> bool:
        pattern = self.syntax.whole_names
        return bool(pattern and re.fullmatch(pattern, self.text(node.start_byte, node.end_byte)))

    def _inner(self, node: Node, scope: Scope, role: str) -> Term | None:
        kind, syntax = node.type, self.syntax
        if kind in syntax.scopes:
            scope = Scope(scope)
            for name in syntax.implicit_parameters.get(kind, ()):
                scope.declare(name, node.start_byte, node.start_byte).is_pinned = True
        if kind in syntax.classes or kind == "class_body":  # `struct a *p` only names one
            self.has_class |= "specifier" not in kind or bool(node.child_by_field_name("body"))
        parts = self.parts(node, scope, role)
        if (
            len(parts) == 1
            and kind in syntax.wrappers
            and not surroundings.needs_its_brackets(node)
        ):
            is_docstring = kind == "expression_statement" and node.children[0].type == "string"
            is_idle = (
                is_docstring and parts[0].kind == STRING and "use " not in (parts[0].text or "")[:5]
            )
            return None if is_idle else parts[0]
        if kind in _RETURNS:
            kind, parts = RETURN, [part for part in parts if part.text != "return"]
            parts = parts[0].parts if parts and parts[0].kind == "argument_list" else parts
        elif kind == "expression_statement" and parts and parts[0].kind == RETURN:
            return parts[0]
        elif kind == "jsx_expression" and not parts:
            return None
        kind = BLOCK if kind in syntax.blocks else syntax.aliases.get(kind, kind)
        return Term(kind, node.start_byte, node.end_byte, None, parts)

    def parts(self, node: Node, scope: Scope, role: str = "") -> list[Term]:
        found: list[Term] = []
        offset, children = node.start_byte, node.children
        for at, child in enumerate(children):
            if (start := child.start_byte) > offset + 1 or self.source[offset:start] > b" ":
                self._add_what_has_no_node(found, offset, start)
            offset = child.end_byte
            if not child.is_named:
                term = self._token(node, children, at)
            else:
                term = self.child(node, child, node.field_name_for_child(at), scope, role)
            if term:
                is_spliced = term.kind == _PAIR or (
                    term.kind == BLOCK and child.type == "statement_list"
                )
                found += term.parts if is_spliced else (term,)
        if node.end_byte > offset:
            self._add_what_has_no_node(found, offset, node.end_byte)
        return found

    def _add_what_has_no_node(self, found: list[Term], start: int, end: int) -> None:
        if self.source[start:end].strip(_BETWEEN_TOKENS):
            found.append(Term(STRING, start, end, self.text(start, end)))

    def _token(self, parent: Node, children: list[Node], at: int) -> Term | None:
        node, syntax = children[at], self.syntax
        text = node.type
        if text in syntax.layout and not self._is_meant(parent, children, at):
            return None
        start, end, kind = node.start_byte, node.end_byte, TOKEN
        if text in syntax.branches or (text == "?" and surroundings.is_a_choice(parent)):
            kind = BRANCH
        elif text in syntax.receivers and not parent.type.endswith(_NOT_OF_RECEIVERS):
            kind = RECEIVER
        elif text.isspace() or text == "\0":
            return None
        return Term(kind, start, end, " ".join(self.text(start, end).split()))

    def _is_meant(self, parent: Node, children: list[Node], at: int) -> bool:
        """Whether a bracket or a separator says more than the tree does."""
        is_comma = children[at].type == ","
        if parent.type in self.syntax.punctuated:
            is_trailing = is_comma and at == len(children) - 2 and not children[-1].is_named
            return not (is_trailing and any(node.type == "," for node in children[:at]))
        return is_comma and at > 0 and children[at - 1].type in (",", "[", "(", "<")

    def child(
        self, parent: Node, node: Node, field: str | None, scope: Scope, above: str
    ) -> Term | None:
        """A named child, in the role that its place gives it. `above` is its parent's role."""
        is_type = field in _TYPE_FIELDS or node.type in self.syntax.types
        role, since = self._role(
            parent, node, field, "" if is_type and above in DECLARING else above
        )
        if role == "outer":
            role, scope = "", scope.parent or scope
        if since is None:
            term = self.read(node, scope, role)
        else:
            self._since, before = since, self._since
            term = self.read(node, scope, role)
            self._since = before
        if term and is_type and role != "use":
            for part in term.walk():
                part.is_type = True
        if term and surroundings.could_have_braces(parent, node, field) and term.kind != BLOCK:
            return term.around(BLOCK)
        return term

    def _role(
        self, parent: Node, node: Node, field: str | None, above: str
    ) -> tuple[str, int | None]:
        """Also, where a declaration starts, the offset from which its names are known."""
        places = self.syntax.places.get(parent.type, _NO_PLACES)
        role = (places.get(field or "") or places.get(f">{node.type}") or "") if places else ""
        if role == "ask":
            role = self.syntax.role_of(parent, node)
        if role == "later_member":
            is_first = node == parent.named_children[0] and not surroundings.follows_a_word(node)
            return "" if is_first else "member", None
        if role == "shorthand":
            return role + above, None
        if role == "inherits" or (not role and parent.type in self.syntax.patterns):
            return above, None
        if role == "declares_after":
            return role, self._end_of_value(parent)
        return role, node.start_byte if role in DECLARING else None

    def _end_of_value(self, declaration: Node) -> int:
        if declaration.type not in self.syntax.scopes:
            return declaration.end_byte
        value = declaration.child_by_field_name("value") or declaration.child_by_field_name("right")
        return value.end_byte if value else declaration.children[-1].start_byte

    def _shorthand(self, node: Node, scope: Scope, role: str = "") -> Term:
        """`{a}` as `{a: a}`, so that the variable can be renamed and the key cannot."""
        value = self._name(node, scope, role)
        parts = [Term(MEMBER, value.start, value.end, value.text), value]
        return Term(
            self.syntax.shorthands.get(node.type, _PAIR), value.start, value.end, None, parts
        )

    def _string(self, node: Node, scope: Scope, role: str) -> Term | None:
        is_code = node.type in self.syntax.unparsed
        quoted = Quoted(node, self.source, has_quotes=not is_code)
        embeds = "embeds" if is_code or self.syntax.always_embeds else role
        whole = Term("string", node.start_byte, node.end_byte, None)
        offset = quoted.start
        for hole in quoted.holes:
            self._add_text(whole, quoted, (offset, hole.start_byte), scope, embeds)
            whole.parts += filter(None, [self.read(hole, scope)])
            offset = hole.end_byte
        self._add_text(whole, quoted, (offset, quoted.end), scope, embeds)
        if len(whole.parts) > 1:
            return whole
        return whole.parts[0] if whole.parts[0].text else None

    def _add_text(
        self, whole: Term, quoted: Quoted, span: tuple[int, int], scope: Scope, role: str
    ) -> None:
        def add(stretch: str) -> None:
            meaning = quoted.meaning(stretch, self.syntax.quotes_differ)
            whole.parts.append(Term(STRING, whole.start, whole.end, meaning))

        text, offset = self.text(*span), 0
        for found in re.finditer(self.syntax.embedded, text) if "embed" in role else ():
            if group := found.lastindex:
                is_marked = found[0].startswith("$")
                add(text[offset : found.start(group) - is_marked])
                name, start = found[group], span[0] + found.start(group)
                use = "spelt" if role == "may_embed" and name.islower() else ""
                whole.parts.append(self.namer.leaf(name, start, start + len(name), scope, use))
                offset = found.end(group)
        add(text[offset:])

    def _marked(self, node: Node, role: str) -> Term:
        text = self.text(node.start_byte, node.end_byte)
        term = Term(UNIQUE if role == "unique" else OUTSIDE, node.start_byte, node.end_byte, text)
        term.origin = (text.strip("\"'"),)
        return term
