"""Whether a call could stand for statements that have the shape of its body. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.binding import is_call, targets
from fn_registry.match.code.trees.terms import (
    BLOCK,
    BRANCH,
    FUNCTION,
    LOCAL,
    OUTSIDE,
    RETURN,
    TOKENS,
    Term,
    block_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.trees.binding import Binding, Parameter
    from fn_registry.match.code.trees.scopes import Local

# Kinds of terms whose parts may run more than once, and then also those that may not run.
_LOOPS = r"^(?:\w+_)?(?:for|foreach|while|until|loop|do)(?:_|$)"
_REPEATS = _LOOPS + r"|lambda|closure|<function>|comprehension|generator"
_DEFERS = _REPEATS + r"|conditional|ternary|^if|^unless|when|switch|match"
_NUMBER_TYPE = (
    r"u?int\d*|long|short|float\d*|double|decimal|[iuf]\d+|[iu]size|Int|Long|Float|Double"
)
_HARMLESS_IN_A_HEAD = (
    r"#\[(?:inline|must_use|allow).*|@(?:Override|Suppress|Nullable|NonNull|Composable).*"
    r"|const|constexpr|final|override|virtual|open|noexcept|async|suspend|throws .*|where .*|[*&]"
)


class Fit:
    """`value` is our expression for their result. If that is a local of ours, it is `kept`."""

    def __init__(
        self,
        proof: Binding,
        run: list[Term],
        body: list[Term],
        value: Term | None,
        kept: Local | None,
    ) -> None:
        self.proof, self.run, self.body, self.value, self.kept = proof, run, body, value, kept
        self.ours, self.theirs = proof.ours, proof.theirs
        self.replaced = block_of([*run[:-1], value] if value else run)
        blocks = (term for term in run[-1].walk() if term.kind == BLOCK)
        self.is_in_a_head = len(run) == 1 and any(value and not value.holds(b) for b in blocks)
        self.span = self.replaced if self.is_in_a_head else block_of(run)

    @property
    def is_async(self) -> bool:
        head = self.theirs.code.term.parts[:-2]
        return any(term.text == "async" for part in head for term in part.walk())

    def text(self, term: Term) -> str:
        return self.ours.file.text(term.start, term.end)

    def could_be_a_call(self) -> bool:
        spans = ((self.ours.file, self.span), (self.theirs.file, self.theirs.code.term))
        return (
            not any(file.hidden(file.lines_of(span)) for file, span in spans)
            and self._has_a_plain_head()
            and self._leaves_as_a_call_would()
            and self._takes_the_result_first()
            and all(map(self._can_be_passed, self.proof.parameters))
            and not any(map(self._lives_on, self.proof.their_local))
        )

    def _has_a_plain_head(self) -> bool:
        if self.is_async and "await" not in self.text(self.replaced):
            return False
        head = (term for term in self.theirs.code.term.parts[:-2] if not term.is_type)
        return all(re.fullmatch(_HARMLESS_IN_A_HEAD, self.theirs.file.shown(term)) for term in head)

    def _leaves_as_a_call_would(self) -> bool:
        syntax, code, last = self.ours.syntax, self.ours.code, self.run[-1]
        has_result = bool(self.value or self.kept)
        terms = (term for part in self.body for term in part.walk(FUNCTION))
        words = {_keyword(term) for term in terms if not (has_result and term is self.body[-1])}
        if words & syntax.escapes:
            return False
        if not words & syntax.exits:
            return True
        if has_result:
            return last.kind == RETURN and last.parts == [self.value]
        return code.is_function and last is code.body.parts[-1]

    def _takes_the_result_first(self) -> bool:
        """The statements before it must not come to run later, or only sometimes."""
        value, last = self.value, self.run[-1]
        if value is None or value is last:
            return True
        around = [
            term
            for term in last.walk()
            if term is not value and term.holds(value) and value in term.walk()
        ]
        is_callee = is_call(around[-1]) and around[-1].parts[0] is value and not is_call(value)
        if is_callee or value in targets(last):
            return False
        if len(self.run) == 1:
            return True
        changed = {self.text(target) for part in self.run[:-1] for target in targets(part)}
        earlier = (term for term in last.walk() if term.end <= value.start and term.kind != LOCAL)
        is_deferred = any(re.search(_DEFERS, term.kind) for term in around)
        return (
            not is_deferred
            and changed.isdisjoint(map(self.text, earlier))
            and _comes_first(value, last)
        )

    def _can_be_passed(self, parameter: Parameter) -> bool:
        proof = self.proof
        given = proof.arguments[parameter.local]
        if not given:
            later = proof.parameters[proof.parameters.index(parameter) :]
            is_last = all(other.is_keyword or not proof.arguments[other.local] for other in later)
            return parameter.has_default and is_last
        argument = given[0]
        is_set_here = any(leaf.local in proof.their_local for leaf in argument.leaves())
        if (
            is_set_here
            or self._is_changed(parameter, argument)
            or self._is_converted(parameter, argument)
        ):
            return False
        is_read_once = len(given) == 1 and not self._is_deferred(argument)
        return proof.only_reads(argument) or (
            is_read_once and _comes_first(argument, self.replaced)
        )

    def _is_deferred(self, argument: Term) -> bool:
        """What a loop runs over is evaluated at once and only once, and so is an `if`'s test."""
        for term in self.replaced.walk():
            if term is not argument and term.holds(argument) and re.search(_DEFERS, term.kind):
                is_plain = any(part.text in ("in", "of", "as", "if") for part in term.parts)
                has_it = any(part is argument for part in term.parts)
                if not (is_plain and has_it and term.kind.endswith("_statement")):
                    return True
        return False

    def _is_changed(self, parameter: Parameter, argument: Term) -> bool:
        """A callee can neither rebind our variable, nor see a later value of what it was given."""
        read = {
            self.text(term)
            for term in argument.walk()
            if term.parts or term.kind in (LOCAL, OUTSIDE)
        }
        changed = [self.text(target) for target in targets(self.replaced)]
        if parameter.local.is_set_again or not read.isdisjoint(changed):
            return True
        is_copied = self.ours.syntax.copies_arguments and not re.search(
            r"[*&\[]|map", parameter.text
        )
        text = self.text(argument)
        return is_copied and any(target.startswith((f"{text}.", f"{text}[")) for target in changed)

    def _is_converted(self, parameter: Parameter, argument: Term) -> bool:
        """Arithmetic on another type of number has other results."""
        if argument.local is None or not re.fullmatch(_NUMBER_TYPE, parameter.type):
            return False
        at = argument.local.declared_at
        holders = [t for t in self.ours.code.term.walk() if t.parts and t.start <= at < t.end]
        nearest = (part for term in holders[:-3:-1] for part in term.parts if part.is_type)
        own = next(map(self.text, nearest), "")
        return bool(re.fullmatch(_NUMBER_TYPE, own)) and own != parameter.type

    def _lives_on(self, local: Local) -> bool:
        """Whether other code could see what the block leaves in one of its locals."""
        code, replaced = self.ours.code, self.replaced
        if local is self.kept:
            return False
        others = [t for t in code.term.leaves() if t.local is local and not replaced.holds(t)]
        if any(leaf.start >= replaced.end for leaf in others):
            return True
        for term in code.body.walk() if others else ():
            is_over = re.search(_LOOPS, term.kind) and not term.holds(replaced)
            if re.search(_REPEATS, term.kind) and not is_over and any(map(term.holds, others)):
                return True
        return not code.is_function and local.scope is code.top and self._is_named_elsewhere(local)

    def _is_named_elsewhere(self, local: Local) -> bool:
        file, real = self.ours.file, self.ours.real
        if self.ours.is_fragment and real is None:
            return True
        texts = [file.text(0, self.replaced.start), file.text(self.replaced.end, len(file.source))]
        texts += [real.parsed.text.replace(file.parsed.text.strip(), "", 1)] if real else []
        return re.search(rf"(?<![\w.]){re.escape(local.name)}\b", " ".join(texts)) is not None


def _keyword(term: Term) -> str | None:
    """In the shell, the `2` of `2>` and the `#` of `${#a}` are no arguments."""
    is_a_word = term.kind in TOKENS and (term.text or "")[:1] not in "0123456789#*@"
    return term.text if is_a_word or term.kind == OUTSIDE else term.kind


def _comes_first(term: Term, within: Term) -> bool:
    """Whether nothing is called, changed or decided before it."""
    earlier = [part for part in within.walk() if part.end <= term.start]
    is_decided = any(
        part.kind == BRANCH and part.text not in ("if", "for", "foreach") for part in earlier
    )
    is_changed = any(target.parts for part in earlier for target in targets(part))
    has_left = any(part.kind == RETURN for part in earlier)
    return not (is_decided or is_changed or has_left or any(map(is_call, earlier)))
