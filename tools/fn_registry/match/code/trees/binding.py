"""A proof in which their parameters may stand for our expressions. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.proof import Proof
from fn_registry.match.code.trees.terms import (
    FUNCTION,
    KEYWORD_PARAMETER,
    LITERALS,
    LOCAL,
    MEMBER,
    OUTSIDE,
    RECEIVER,
    TOKENS,
    Term,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.match.code.trees.scopes import Local
    from fn_registry.match.code.trees.sides import Side

_NOT_ONE_VALUE = (
    r"splat|rest|spread|variadic|pattern|block_param|^(?:\.\.\.|params|vararg|out|ref)$"
)
_READS_ONLY = (
    r"subscript|index|element_(?:access|reference)|array_access|bracketed|^argument$"
    r"|nullsafe_member_access|optional_chain|non_null|reference_expression"
)
_SIGNS = (".", "?.", "->", "?->", "::", "[", "]", "!", "&")
_CALL = r"call|invocation|creation|new_expression|await|command"
_SETS = r"assignment|update_expression|(?:inc|dec)_statement|delete_statement|named_expression"
_TARGET_LISTS = r"pattern|list$|list_literal|tuple"


class Parameter:
    def __init__(self, leaf: Term, term: Term, side: Side) -> None:
        assert leaf.local
        self.leaf, self.local = leaf, leaf.local
        self.is_keyword = term.kind == KEYWORD_PARAMETER
        self.has_default = any(part.text in ("=", "?") for part in term.parts)
        self.text = side.file.shown(term)
        self.type = " ".join(side.file.shown(part) for part in term.parts if part.is_type)


def parameters_of(side: Side) -> tuple[list[Parameter], list[Term]] | None:
    """A function's parameters and its statements; None if one of them is not a plain value."""
    code, found = side.code, []
    terms, body = list(code.term.parts[-2].parts), list(code.body.parts)
    pattern = side.syntax.opening_parameters
    while pattern and body and re.fullmatch(pattern, side.file.shown(body[0])):
        terms.append(body.pop(0))
    for term in terms:
        parts = [part for part in term.walk(FUNCTION) if not part.is_type]
        if any(
            re.search(_NOT_ONE_VALUE, part.text if part.kind in TOKENS and part.text else part.kind)
            for part in parts
        ):
            return None
        declared = (part for part in parts if part.local and part.local.declared_at == part.start)
        found += [Parameter(leaf, term, side) for leaf in declared]
    positions = re.findall(r"\$\{?(\d)", "".join(map(side.file.shown, terms))) if pattern else []
    return (found, body) if positions == [str(n + 1) for n in range(len(positions))] else None


class Binding(Proof):
    def __init__(self, ours: Side, theirs: Side, parameters: list[Parameter]) -> None:
        super().__init__(ours, theirs)
        self.parameters = parameters
        self.arguments: dict[Local | None, list[Term]] = {p.local: [] for p in parameters}

    def terms(self, ours: Term, theirs: Term) -> bool:
        if theirs.local not in self.arguments:
            return super().terms(ours, theirs)
        given = self.arguments[theirs.local]
        given.append(ours)
        is_a_value = ours.kind not in (*TOKENS, MEMBER) and not ours.is_type
        is_spelt = theirs.local is not None and theirs.local.is_pinned and ours.text != theirs.text
        is_keyword = any(p.is_keyword and p.local is theirs.local for p in self.parameters)
        return (
            is_a_value and (is_keyword or not is_spelt) and _spelling(given[0]) == _spelling(ours)
        )

    def are_equal(self, ours: Term, theirs: Term) -> bool:
        if theirs.local in self.arguments:  # in a loose alignment
            return ours.kind not in TOKENS
        if ours.kind == LOCAL and theirs.kind == OUTSIDE and self._may_be_of_the_file(ours):
            ours = Term(OUTSIDE, ours.start, ours.end, ours.text)
        return super().are_equal(ours, theirs)

    def _may_be_of_the_file(self, leaf: Term) -> bool:
        code = self.ours.code
        return not code.is_function and leaf.local is not None and leaf.local.scope is code.top

    def only_reads(self, term: Term) -> bool:
        """Whether evaluating it earlier, later or again would go unnoticed."""
        accesses = self.ours.syntax.accesses
        return all(
            part.kind in (*LITERALS, LOCAL, OUTSIDE, MEMBER, RECEIVER)
            or part.kind in accesses
            or part.text in _SIGNS
            or re.search(_READS_ONLY, part.kind)
            for part in term.walk()
        ) or self.is_fixed(term)


def _spelling(term: Term) -> list[object]:
    return [part.local or (part.kind, part.text) for part in term.walk()]


def is_call(term: Term) -> bool:
    return term.text is None and re.search(_CALL, term.kind) is not None


def targets(term: Term) -> Iterator[Term]:
    """What the code in a term sets, or lets a callee set."""
    for part in term.walk():
        signs = [inner.text for inner in part.parts if inner.kind in TOKENS]
        is_lent = (
            len(part.parts) == 2
            and signs in (["&"], ["ref"], ["out"])
            and part.kind != "reference_expression"
        )
        is_loop = part.kind in ("for_statement", "for_in_statement", "for") and "in" in signs
        if part.parts and (
            re.search(_SETS, part.kind) or {"++", "--"} & set(signs) or is_lent or is_loop
        ):
            pending = [inner for inner in part.parts if inner.kind not in TOKENS][:1]
            while pending:
                target = pending.pop()
                if re.search(_TARGET_LISTS, target.kind):
                    pending += target.parts
                else:
                    yield target
