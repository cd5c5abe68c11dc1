"""Spells the statement that replaces a block. Hook path."""

from __future__ import annotations

import re

from fn_registry.match.code.trees.terms import FUNCTION, RETURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.trees.inlining import Fit
    from fn_registry.match.code.trees.scopes import Local
    from fn_registry.match.code.trees.terms import Term


def spell(fit: Fit, name: str) -> str:
    syntax = fit.ours.syntax
    arguments = [
        syntax.keyword_argument.format(name=parameter.local.name, value=text)
        if parameter.is_keyword
        else text
        for parameter in fit.proof.parameters
        for text in map(fit.text, fit.proof.arguments[parameter.local][:1])
    ]
    call = syntax.call(name, arguments)
    call = syntax.awaited.format(call=call) if fit.is_async else call
    if fit.kept:
        return syntax.statement.format(call=_declaration(fit, fit.kept, call))
    if fit.value and fit.value is not fit.run[-1]:
        return _in_place_of(fit, fit.value, call)
    returns = any(term.kind == RETURN and term.parts for term in fit.replaced.walk(FUNCTION))
    return syntax.statement.format(call=f"return {call}" if returns else call)


def _in_place_of(fit: Fit, value: Term, call: str) -> str:
    """Our last statement with the call in it. Of one that has a body, only the value's lines."""
    file, start, end = fit.ours.file, fit.run[-1].start, fit.run[-1].end
    if fit.is_in_a_head:
        start, end = (
            file.source.rfind(b"\n", 0, value.start) + 1,
            file.source.find(b"\n", value.end),
        )
    end += file.source.startswith(b";", end)
    before, after = file.text(start, value.start), file.text(value.end, end)
    if re.search(r"(?:\breturn|=) \(\s*$", before) and re.fullmatch(r"\s*\);?", after):
        before, after = before.rstrip()[:-1], after.lstrip()[1:]
    call = f"({call})" if call.startswith("await ") and after.startswith((".", "[", "(")) else call
    return (before + call + after).strip()


def _declaration(fit: Fit, local: Local, call: str) -> str:
    """As our first statement about the local has it, up to its value."""
    first = next(part for part in fit.run if any(leaf.local is local for leaf in part.leaves()))
    name = re.escape(local.name)
    found = re.match(rf"[^=\n({{,]*(?<![\w$]){name}\b[^=\n({{,]*=(?!=)", fit.text(first))
    if found:
        return f"{found[0]} {call}"
    return fit.ours.syntax.declaration.format(name=local.name, call=call)
