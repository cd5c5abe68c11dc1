"""Whether an expression in a block could be evaluated once, before it, and passed. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.binding import is_call, targets
from fn_registry.match.code.trees.terms import BRANCH, LITERAL, LOCAL, OUTSIDE, RETURN, TOKENS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.trees.binding import Binding, Parameter
    from fn_registry.match.code.trees.terms import Term

# Kinds of terms whose parts may run more than once, and then also those that may not run.
LOOPS = r"^(?:\w+_)?(?:for|foreach|while|until|loop|do)(?:_|$)"
REPEATS = LOOPS + r"|lambda|closure|<function>|comprehension|generator"
DEFERS = REPEATS + r"|conditional|ternary|^if|^unless|when|switch|match"
_NUMBER_TYPE = (
    r"u?int\d*|long|short|float\d*|double|decimal|[iuf]\d+|[iu]size|Int|Long|Float|Double"
)
_CLOSURES = r"lambda|closure|<function>"


class Argument:
    def __init__(self, proof: Binding, parameter: Parameter, block: Term) -> None:
        self._proof, self.parameter, self._block = proof, parameter, block
        self._side, self._uses = proof.ours, proof.arguments[parameter.local]
        self._term = self._uses[0]
        self.text = self._text(self._term)

    def _text(self, term: Term) -> str:
        return self._side.file.text(term.start, term.end)

    def can_be_passed(self) -> bool:
        proof, term = self._proof, self._term
        is_set_here = any(leaf.local in proof.their_local for leaf in term.leaves())
        if is_set_here or self._is_changed() or self._is_converted() or self._loses_its_object():
            return False
        is_first = not self._is_deferred() and comes_first(term, self._block)
        if is_first and len(self._uses) == 1:
            return True
        may_fail = "[" in self.text and bool(term.parts)
        return proof.only_reads(term) and (is_first or not may_fail) and not self._is_disturbed()

    def _is_deferred(self) -> bool:
        """What a loop runs over is evaluated at once and only once, and so is an `if`'s test."""
        argument = self._term
        for term in self._block.walk():
            if term is not argument and term.holds(argument) and re.search(DEFERS, term.kind):
                is_plain = any(part.text in ("in", "of", "as", "if") for part in term.parts)
                has_it = any(part is argument for part in term.parts)
                if not (is_plain and has_it and term.kind.endswith("_statement")):
                    return True
        return False

    def _is_disturbed(self) -> bool:
        """A block that also handles `a` may guard `a.b`, or change it."""
        holders, term = set(), self._term
        while term.parts and term.parts[0].kind not in TOKENS:
            holders.add(self._text(term := term.parts[0]))
        given = [use for uses in self._proof.arguments.values() for use in uses]
        return bool(holders) and any(
            self._text(part) in holders
            and not any(use is not part and use.holds(part) for use in given)
            for part in self._block.walk()
        )

    def _loses_its_object(self) -> bool:
        side, term = self._side, self._term
        is_a_method = term.kind in side.syntax.accesses and not self._proof.is_fixed(term)
        return (
            is_a_method and not side.syntax.binds_methods and any(map(side.is_called, self._uses))
        )

    def _is_changed(self) -> bool:
        """A callee can neither rebind our variable, nor see a later value of what it was given."""
        syntax, block = self._side.syntax, self._block
        read = {self._text(t) for t in self._term.walk() if t.parts or t.kind in (LOCAL, OUTSIDE)}
        changed = [self._text(target) for target in targets(block)]
        closures = [term for term in block.walk() if re.search(_CLOSURES, term.kind)]
        if any(closure.holds(use) for closure in closures for use in self._uses):
            changed += [self._text(t) for t in targets(self._side.code.body) if t.start > block.end]
        if self.parameter.local.is_set_again or not read.isdisjoint(changed):
            return True
        pattern = syntax.by_reference.replace("@", re.escape(self.text))
        if pattern and re.search(pattern, self._text(block)):
            return True
        is_copied = syntax.copies_arguments and not re.search(r"[*&\[]|map", self.parameter.text)
        return is_copied and any(t.startswith((f"{self.text}.", f"{self.text}[")) for t in changed)

    def _is_converted(self) -> bool:
        """Arithmetic on another type of number has other results."""
        wanted = self.parameter.type
        if not re.fullmatch(_NUMBER_TYPE, wanted):
            return False
        if self._term.kind == LITERAL and self.text.isdigit():
            is_divided = any(leaf.text == "/" for leaf in self._block.leaves())
            return is_divided and wanted[0] in "fFdD"
        own = self.own_type()
        return bool(re.fullmatch(_NUMBER_TYPE, own)) and own != wanted

    def own_type(self) -> str:
        """That of a local whose declaration has one; else ""."""
        if self._term.local is None:
            return ""
        at = self._term.local.declared_at
        holders = [t for t in self._side.code.term.walk() if t.parts and t.start <= at < t.end]
        nearest = (part for term in holders[:-3:-1] for part in term.parts if part.is_type)
        return next(map(self._text, nearest), "")


def comes_first(term: Term, within: Term) -> bool:
    """Whether nothing is called, changed or decided before it."""
    earlier = [part for part in within.walk() if part.end <= term.start]
    is_decided = any(
        part.kind == BRANCH and part.text not in ("if", "for", "foreach") for part in earlier
    )
    is_changed = any(target.parts for part in earlier for target in targets(part))
    has_left = any(part.kind == RETURN for part in earlier)
    return not (is_decided or is_changed or has_left or any(map(is_call, earlier)))
