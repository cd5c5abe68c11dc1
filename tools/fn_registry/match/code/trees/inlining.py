"""Whether a call could stand for statements that have the shape of its body. Hook path."""

from __future__ import annotations

import re
from functools import cached_property

from fn_registry.match.code.trees.arguments import DEFERS, LOOPS, REPEATS, Argument, comes_first
from fn_registry.match.code.trees.binding import is_call, targets
from fn_registry.match.code.trees.terms import (
    BLOCK,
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
    from fn_registry.match.code.trees.binding import Binding
    from fn_registry.match.code.trees.scopes import Local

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
            and self._can_be_passed()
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
        texts = map(self.text, self.run) if syntax.held else ()
        is_holding = any(re.match(syntax.held, text) for text in texts)
        if not (is_holding or words & syntax.exits):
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
        is_deferred = any(re.search(DEFERS, term.kind) for term in around)
        return (
            not is_deferred
            and changed.isdisjoint(map(self.text, earlier))
            and comes_first(value, last)
        )

    @cached_property
    def arguments(self) -> list[Argument]:
        proof = self.proof
        given = (parameter for parameter in proof.parameters if proof.arguments[parameter.local])
        return [Argument(proof, parameter, self.replaced) for parameter in given]

    def _can_be_passed(self) -> bool:
        """Only the last of the positional parameters can be left to their defaults."""
        has_gap = False
        for parameter in self.proof.parameters:
            is_given = bool(self.proof.arguments[parameter.local])
            if (has_gap and not parameter.is_keyword) if is_given else not parameter.has_default:
                return False
            has_gap |= not is_given
        return all(argument.can_be_passed() for argument in self.arguments)

    def _lives_on(self, local: Local) -> bool:
        """Whether other code could see what the block leaves in one of its locals."""
        code, replaced = self.ours.code, self.replaced
        if local is self.kept:
            return False
        others = [t for t in code.term.leaves() if t.local is local and not replaced.holds(t)]
        if any(leaf.start >= replaced.end for leaf in others):
            return True
        for term in code.body.walk() if others else ():
            is_over = re.search(LOOPS, term.kind) and not term.holds(replaced)
            if re.search(REPEATS, term.kind) and not is_over and any(map(term.holds, others)):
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
    if is_a_word or term.kind == OUTSIDE:
        return term.text
    return None if term.kind == "arguments" else term.kind  # a call's, and not JavaScript's word
