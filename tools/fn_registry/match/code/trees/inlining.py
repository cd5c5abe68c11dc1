"""Whether a call could stand for statements that have the shape of its body. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.binding import is_call, targets
from fn_registry.match.code.trees.terms import (
    BLOCK,
    BRANCH,
    FUNCTION,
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

_REPEATS = r"^(?:\w+_)?(?:for|foreach|while|until|loop|do)(?:_|$)|lambda|closure|<function>|comprehension|generator"
_DEFERS = _REPEATS + r"|conditional|ternary|^if|^unless|when|switch|match"
_NUMBER_TYPE = (
    r"u?int\d*|long|short|float\d*|double|decimal|[iuf]\d+|[iu]size|Int|Long|Float|Double"
)
_HARMLESS_IN_A_HEAD = r"(?:#\[(?:inline|must_use|allow).*|@(?:Override|Suppress\w*|Nullable|NonNull).*|const|constexpr|final|noexcept|async|suspend|throws .*|[*&.])"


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
        self._is_within_a_statement = value is not None and len(run) == 1 and run[0] is not value
        is_nested = any(
            term.kind == BLOCK for term in run[-1].walk() if value and not value.holds(term)
        )
        self.span = block_of(
            [value] if value and self._is_within_a_statement and is_nested else run
        )

    def could_be_a_call(self) -> bool:
        ours, theirs = self.ours.file, self.theirs.file
        is_hidden = ours.hidden(ours.lines_of(self.span)) or theirs.hidden(
            theirs.lines_of(self.theirs.code.term)
        )
        return (
            not is_hidden
            and self._has_a_plain_head()
            and self._leaves_as_a_call_would()
            and self._takes_the_result_first()
            and all(map(self._can_be_passed, self.proof.parameters))
            and not any(map(self._lives_on, self.proof.their_local))
        )

    def _has_a_plain_head(self) -> bool:
        head = (term for term in self.theirs.code.term.parts[:-2] if not term.is_type)
        return all(re.fullmatch(_HARMLESS_IN_A_HEAD, self.theirs.file.shown(term)) for term in head)

    def _leaves_as_a_call_would(self) -> bool:
        syntax = self.ours.syntax
        words = {_keyword(term) for statement in self.body for term in statement.walk(FUNCTION)}
        if words & syntax.escapes:
            return False
        return not self._exits_early() or self._ends_the_function()

    def _exits_early(self) -> bool:
        last = self.body[-1]
        early = [*self.body[:-1], *(last.parts if last.kind == RETURN else [last])]
        exits = self.ours.syntax.exits
        return any(_keyword(term) in exits for part in early for term in part.walk(FUNCTION))

    def _ends_the_function(self) -> bool:
        last, code = self.run[-1], self.ours.code
        if self.value or self.kept:
            return last.kind == RETURN and last.parts == [self.value]
        return last.kind == RETURN or (code.is_function and last is code.body.parts[-1])

    def _takes_the_result_first(self) -> bool:
        """The statements before it must not come to run later, or only sometimes."""
        value, last = self.value, self.run[-1]
        if value is None or value is last:
            return True
        around = [term for term in last.walk() if term is not value and value in term.walk()]
        is_callee = is_call(around[-1]) and around[-1].parts[0] is value
        if is_callee or value in targets(last):
            return False
        if len(self.run) == 1:
            return True
        is_deferred = any(re.search(_DEFERS, term.kind) for term in around)
        return (
            not is_deferred
            and _comes_first(value, last)
            and not self._reads_what_changed(last, value)
        )

    def _reads_what_changed(self, statement: Term, value: Term) -> bool:
        changed = {
            self._text(target) for part in self.run[:-1] for target in targets(part) if target.parts
        }
        return any(
            self._text(term) in changed for term in statement.walk() if term.end <= value.start
        )

    def _can_be_passed(self, parameter: Parameter) -> bool:
        given = self.proof.arguments[parameter.local]
        if not given:
            later = self.proof.parameters[self.proof.parameters.index(parameter) :]
            return parameter.has_default and not any(
                self.proof.arguments[p.local] and not p.is_keyword for p in later
            )
        argument = given[0]
        locals_in_it = {leaf.local for leaf in argument.leaves() if leaf.local}
        is_set_here = any(
            local in self.proof.their_local
            or (
                self._is_replaced(local.declared_at)
                and not argument.start <= local.declared_at < argument.end
                and local.since
            )
            for local in locals_in_it
        )
        if (
            is_set_here
            or self._is_changed(parameter, argument)
            or self._is_converted(parameter, argument)
        ):
            return False
        is_read_once = len(given) == 1 and not self._is_repeated(argument)
        return self.proof.only_reads(argument) or (
            is_read_once and _comes_first(argument, self.replaced)
        )

    def _is_replaced(self, offset: int) -> bool:
        return self.replaced.start <= offset < self.replaced.end

    def _is_repeated(self, argument: Term) -> bool:
        """What a loop runs over is evaluated once, but not the loop's condition."""
        for term in self.replaced.walk():
            if term is not argument and term.holds(argument) and re.search(_DEFERS, term.kind):
                signs = {part.text for part in term.parts}
                is_a_head = not any(p.kind == BLOCK and p.holds(argument) for p in term.parts)
                if not (
                    is_a_head and signs & {"in", "of", ":", "if", "as"} and "statement" in term.kind
                ):
                    return True
        return False

    def _is_changed(self, parameter: Parameter, argument: Term) -> bool:
        """A callee can neither rebind our variable, nor see a later value of what it was given."""
        text = self._text(argument)
        is_copied = self.ours.syntax.copies_arguments and not re.search(
            r"[*&\[]|map", parameter.text
        )
        for target in targets(self.replaced):
            changed = self._text(target)
            if (
                re.match(rf"{re.escape(changed)}(?!\w)", text)
                or target.text in map(self._text, argument.leaves()[1:])
                and target.kind != "<member>"
            ):
                return True
            is_through_an_object = "$" in text and changed.startswith(f"{text}->")
            if (
                is_copied
                and re.match(rf"{re.escape(text)}\W", changed)
                and not is_through_an_object
            ):
                return True
        return False

    def _is_converted(self, parameter: Parameter, argument: Term) -> bool:
        """Arithmetic on another type of number has other results."""
        if argument.local is None or not re.fullmatch(_NUMBER_TYPE, parameter.type):
            return False
        at = argument.local.declared_at
        holders = [
            term
            for term in self.ours.code.term.walk()
            if term.parts and term.start <= at < term.end
        ]
        types = (
            self._text(part)
            for term in holders[:-3:-1]
            if term.kind != FUNCTION
            for part in term.parts
            if part.is_type
        )
        own = next(types, "")
        return bool(re.fullmatch(_NUMBER_TYPE, own)) and own != parameter.type

    def _lives_on(self, local: Local) -> bool:
        """Whether other code could see what the block leaves in one of its locals."""
        code = self.ours.code
        others = [
            leaf
            for leaf in code.term.leaves()
            if leaf.local is local and not self._is_replaced(leaf.start)
        ]
        if local is self.kept:  # it is set again, but the call does not know its earlier value
            return False
        if any(leaf.start >= self.replaced.end for leaf in others):
            return True
        repeating = (term for term in code.body.walk() if others and re.search(_REPEATS, term.kind))
        if any(
            term.holds(leaf) and (term.holds(self.replaced) or not term.kind.startswith("for"))
            for term in repeating
            for leaf in others
        ):
            return True
        return not code.is_function and local.scope is code.top and self._is_named_elsewhere(local)

    def _is_named_elsewhere(self, local: Local) -> bool:
        file, real = self.ours.file, self.ours.real
        if self.ours.is_fragment and real is None:
            return True
        text = (
            file.text(0, self.replaced.start) + " " + file.text(self.replaced.end, len(file.source))
        )
        text += real.parsed.text.replace(file.parsed.text.strip(), "", 1) if real else ""
        return re.search(rf"(?<![\w.]){re.escape(local.name)}\b", text) is not None

    def _text(self, term: Term) -> str:
        return self.ours.file.text(term.start, term.end)

    def call(self, name: str) -> str:
        syntax, file = self.ours.syntax, self.ours.file
        arguments = [
            syntax.keyword_argument.format(name=p.local.name, value=text) if p.is_keyword else text
            for p in self.proof.parameters
            for text in map(self._text, self.proof.arguments[p.local][:1])
        ]
        call = syntax.call(name, arguments)
        if any(
            term.text == "async"
            for part in self.theirs.code.term.parts[:-2]
            for term in part.walk()
        ):
            call = syntax.awaited.format(call=call)
        if self.kept:
            return self._declaration(self.kept, call)
        if self.value is None or self.value is self.run[-1] and self.run[-1].kind != RETURN:
            returns = any(
                term.kind == RETURN and term.parts for term in self.replaced.walk(FUNCTION)
            )
            return syntax.statement.format(call=f"return {call}" if returns else call)
        start, end = self.run[-1].start, self.run[-1].end
        if self.span.parts == [self.value]:
            start, end = (
                file.source.rfind(b"\n", 0, self.value.start) + 1,
                file.source.find(b"\n", self.value.end),
            )
        end += file.source.startswith(b";", end)
        after = file.text(self.value.end, end)
        call = (
            f"({call})" if call.startswith("await ") and after.startswith((".", "[", "(")) else call
        )
        return (file.text(start, self.value.start) + call + after).strip()

    def _declaration(self, local: Local, call: str) -> str:
        """As our first statement about the local has it, up to its value."""
        syntax = self.ours.syntax
        first = next(
            part for part in self.run if any(leaf.local is local for leaf in part.leaves())
        )
        found = re.match(
            rf"[^=\n({{]*(?<![\w$]){re.escape(local.name)}\b[^=\n({{,]*=(?!=)", self._text(first)
        )
        text = (
            f"{found[0]} {call}" if found else syntax.declaration.format(name=local.name, call=call)
        )
        return syntax.statement.format(call=text)


def _keyword(term: Term) -> str | None:
    return term.text if term.kind in (*TOKENS, OUTSIDE) else term.kind


def _comes_first(term: Term, within: Term) -> bool:
    """Whether nothing is called, set or decided before it."""
    earlier = [part for part in within.walk() if part.end <= term.start and part is not within]
    is_decided = any(
        part.kind == BRANCH and part.text in ("&&", "||", "and", "or", "??", "?")
        for part in earlier
    )
    is_set = any(target.parts for part in earlier if part.parts for target in targets(part))
    return not (is_decided or is_set or any(map(is_call, earlier)))
