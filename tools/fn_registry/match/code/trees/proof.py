"""Walks two terms in step, which succeeds only if they differ in no more than leaves. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.terms import (
    LITERAL,
    LITERALS,
    LOCAL,
    MEMBER,
    OUTSIDE,
    RECEIVER,
    TOKENS,
    UNIQUE,
    Term,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.meanings import Declared, Key
    from fn_registry.match.code.trees.scopes import Local
    from fn_registry.match.code.trees.sides import Side

_MAX_HELPER_DEPTH = 4
_CACHING = r"(?i)cach|memo|once|lazy"
_BETWEEN_MEMBERS = (".", "::")


class Swap:
    """Two terms that stand in one place and differ. One may be missing, if it is a type."""

    def __init__(self, ours: Term | None, theirs: Term | None, at: int) -> None:
        self.ours, self.theirs, self.at = ours, theirs, at


class Proof:
    def __init__(self, ours: Side, theirs: Side, above: Proof | None = None) -> None:
        self.ours, self.theirs = ours, theirs
        self.swaps: list[Swap] = []
        self.their_local: dict[Local, Local] = {}
        self.our_local: dict[Local, Local] = {}
        self._depth: int = above._depth + 1 if above else 0
        # A pair that is being proved counts as proved, which lets recursion end.
        self._proved: dict[tuple[int, int], bool] = above._proved if above else {}

    def functions(self) -> bool:
        ours, theirs = self.ours, self.theirs
        self._proved[ours.code.node.id, theirs.code.node.id] = True
        hidden = [side.file.hidden(side.file.lines_of(side.code.term)) for side in (ours, theirs)]
        is_sound = ours.code.is_sound and theirs.code.is_sound and hidden[0] == hidden[1]
        return is_sound and self.terms(ours.code.term, theirs.code.term)

    def terms(self, ours: Term, theirs: Term) -> bool:
        if ours.text is not None and theirs.text is not None:
            return self.are_equal(ours, theirs) or self._swap(ours, theirs)
        count = len(self.swaps)
        fits = ours.kind == theirs.kind and self.lists(ours.parts, theirs.parts, ours.start)
        if fits and len(self.swaps) == count:
            return True
        if self._name_one_thing(ours, theirs):
            del self.swaps[count:]
            return True
        if not fits:
            del self.swaps[count:]
        return fits or self._swap(ours, theirs)

    def lists(self, ours: list[Term], theirs: list[Term], at: int) -> bool:
        if len(ours) == len(theirs):
            return all(map(self.terms, ours, theirs))
        longer = max(ours, theirs, key=len)
        types = [term for term in longer if term.is_type]
        rest = [term for term in longer if not term.is_type]
        if not rest or len(rest) != min(len(ours), len(theirs)):
            return False
        if longer is ours:
            self.swaps += [Swap(term, None, term.start) for term in types]
            return all(map(self.terms, rest, theirs))
        self.swaps += [Swap(None, term, at) for term in types]
        return all(map(self.terms, ours, rest))

    def _swap(self, ours: Term, theirs: Term) -> bool:
        are_types = ours.is_type and theirs.is_type
        are_pinned = ours.local is not None and self.their_local.get(ours.local) is theirs.local
        are_alike = ours.kind == theirs.kind and ours.kind in (MEMBER, RECEIVER, UNIQUE)
        are_values = self.is_fixed(ours) and self.is_fixed(theirs)
        if are_types or (are_pinned and theirs.local) or are_alike or are_values:
            self.swaps.append(Swap(ours, theirs, ours.start))
            return True
        return False

    def is_fixed(self, term: Term) -> bool:
        """Whether it is a literal or an outside name, which a parameter could stand for."""
        is_negative = len(term.parts) == 2 and term.parts[0].text == "-"
        if is_negative and term.parts[1].kind == LITERAL:
            return True
        return term.kind in LITERALS or self._path(term) is not None

    def are_equal(self, ours: Term, theirs: Term) -> bool:
        """Of two leaves. Two locals that are both new are paired from now on."""
        kind = ours.kind
        if kind != theirs.kind or kind == UNIQUE:
            return False
        if kind == LOCAL:
            return self._are_one_local(ours, theirs)
        if kind == OUTSIDE:
            return self._mean_the_same(ours, theirs)
        if ours.text != theirs.text:
            return False
        if kind == RECEIVER:
            return self._have_one_receiver()
        return kind != MEMBER or self._are_one_member(ours, theirs)

    def _are_one_member(self, ours: Term, theirs: Term) -> bool:
        """Of two that are spelt alike."""
        syntax, name = self.ours.syntax, ours.text or ""
        if syntax.mangled and re.fullmatch(syntax.mangled, name):
            return self.ours.site.nesting[-1:] == self.theirs.site.nesting[-1:]
        if ours.namesake or theirs.namesake:
            are_paired = ours.namesake and self.their_local.get(ours.namesake, 0) is theirs.namesake
            return bool(are_paired) or not self.ours.is_a_key(ours)
        if syntax.plain_methods and name not in syntax.plain_methods and self.ours.is_called(ours):
            our, their = self.ours.traits, self.theirs.traits
            return our <= their or their <= our
        sides = ((self.ours, ours), (self.theirs, theirs))
        is_extension = syntax.has_implicit_receiver and any(s.extension(leaf) for s, leaf in sides)
        return not is_extension or self._mean_the_same(ours, theirs)

    def _are_one_local(self, ours: Term, theirs: Term) -> bool:
        our, their = ours.local, theirs.local
        assert our and their
        if our not in self.their_local and their not in self.our_local:
            self.their_local[our], self.our_local[their] = their, our
        may_differ = not (our.is_pinned or their.is_pinned)
        return self.their_local.get(our) is their and (may_differ or our.name == their.name)

    def _have_one_receiver(self) -> bool:
        our, their = (
            (side.syntax.owner(side.site), side.code.receiver_form)
            for side in (self.ours, self.theirs)
        )
        return our == their

    def _mean_the_same(self, ours: Term, theirs: Term) -> bool:
        our, their = self.ours.meaning(ours), self.theirs.meaning(theirs)
        if our.is_also(their):
            return True
        if not (our.declared and their.declared):
            return False
        has_state = our.declared.function and self.ours.file.source.startswith(b".", ours.end)
        return not has_state and self._are_copies(our.declared, their.declared)

    def _are_copies(self, ours: Declared, theirs: Declared) -> bool:
        """Two constants of one value, or two helpers that are the same."""
        is_function = ours.function is not None
        our, their = (
            list(filter(None, [declared.function])) if is_function else declared.value
            for declared in (ours, theirs)
        )
        if not (our and their):
            return False
        key = (our[-1].id, their[-1].id)
        if key not in self._proved and self._depth < _MAX_HELPER_DEPTH:
            self._proved[key] = True
            inner = Proof(self.ours.at(our, is_function), self.theirs.at(their, is_function), self)
            self._proved[key] = inner.functions() and not inner.swaps and not _caches(inner.ours)
        return self._proved.get(key, False)

    def _name_one_thing(self, ours: Term, theirs: Term) -> bool:
        """As `os.path.join` does, and a `join` that was imported from there."""
        our = self._path(ours)
        their = self._path(theirs) if our else None
        if our is None or their is None:
            return False
        return self.ours.meaning(our[0]).is_also(self.theirs.meaning(their[0]), our[1], their[1])

    def _path(self, term: Term) -> tuple[Term, Key] | None:
        """An outside name and the members that follow it."""
        members: list[str] = []
        while term.kind in self.ours.syntax.accesses and term.parts:
            later = term.parts[1:]
            if any(part.kind != MEMBER and part.text not in _BETWEEN_MEMBERS for part in later):
                return None
            members[:0] = [part.text or "" for part in later if part.kind not in TOKENS]
            term = term.parts[0]
        return (term, tuple(members)) if term.kind == OUTSIDE else None


def _caches(side: Side) -> bool:
    """Each copy of such a helper has a cache of its own."""
    head = side.code.term.parts[:-2] if side.code.is_function else []
    return any(re.search(_CACHING, side.file.shown(term)) for term in head if not term.is_type)
