"""A syntax tree less its layout, in which each name knows what it is. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.languages.shared.meanings import Key
    from fn_registry.match.code.trees.scopes import Local

# Kinds of leaves. Any other kind is a grammar's, or one of those below these.
TOKEN, BRANCH, STRING, LITERAL = "<token>", "<branch>", "<string>", "<literal>"
LOCAL, OUTSIDE, MEMBER, RECEIVER = "<local>", "<outside>", "<member>", "<receiver>"
UNIQUE = "<unique>"
FUNCTION, PARAMETERS, PARAMETER = "<function>", "<parameters>", "<parameter>"
KEYWORD_PARAMETER, BLOCK, RETURN = "<keyword parameter>", "<block>", "return"

LITERALS = (STRING, LITERAL)
TOKENS = (TOKEN, BRANCH)


class Term:
    """A leaf has `text`, and any other term has `parts`. Offsets count bytes."""

    __slots__ = ("end", "is_type", "kind", "local", "namesake", "origin", "parts", "start", "text")

    def __init__(
        self, kind: str, start: int, end: int, text: str | None, parts: list[Term] | None = None
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.text = text
        self.parts = parts or []
        self.is_type = False  # or a part of one
        self.local: Local | None = None
        self.namesake: Local | None = None  # of a field that may instead be a key
        self.origin: Key = ()  # of a name that the function itself imports

    def around(self, kind: str) -> Term:
        return Term(kind, self.start, self.end, None, [self])

    def walk(self, but_not_into: str = "") -> Iterator[Term]:
        """This term and those in it, in source order."""
        pending = [self]
        while pending:
            yield (term := pending.pop())
            if term.parts and term.kind != but_not_into:
                pending += term.parts[::-1]

    def leaves(self) -> list[Term]:
        return [term for term in self.walk() if term.text is not None]

    def holds(self, other: Term) -> bool:
        return self.start <= other.start and other.end <= self.end


class Statement:
    """One at any depth. Its `terms` and `leaves` leave out the statements inside it."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.inner: list[Term] = []
        self.terms: list[Term] = []
        pending = [term]
        while pending:
            self.terms.append(part := pending.pop())
            if part.kind == BLOCK:
                self.inner += [inner for inner in part.parts if inner.kind not in TOKENS]
                pending += [inner for inner in part.parts[::-1] if inner.kind in TOKENS]
            elif part.parts:
                pending += part.parts[::-1]
        self.leaves = [part for part in self.terms if part.text is not None]
        self.words = [LOCAL if leaf.kind == LOCAL else leaf.text for leaf in self.leaves]
        self.shape = tuple(part.kind for part in self.terms if not (part.text or part.is_type))
        self.bag = {
            self.shape,
            *self.shape,
            *self.words,
            *zip(self.words, self.words[1:], strict=False),
        }


def statements(terms: list[Term]) -> list[Statement]:
    """These, each followed by those inside it."""
    found, pending = [], terms[::-1]
    while pending:
        found.append(statement := Statement(pending.pop()))
        pending += statement.inner[::-1]
    return found


def block_of(terms: list[Term]) -> Term:
    return Term(BLOCK, terms[0].start, terms[-1].end, None, terms)
