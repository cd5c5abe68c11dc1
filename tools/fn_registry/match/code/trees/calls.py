"""Spells the statement that replaces a block. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.syntax_trees import ancestors, field
from fn_registry.match.code.trees.terms import FUNCTION, RETURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.trees.inlining import Fit
    from fn_registry.match.code.trees.scopes import Local
    from fn_registry.match.code.trees.sides import Side
    from fn_registry.match.code.trees.terms import Term


def spell(fit: Fit, name: str) -> str:
    """Empty where no call of theirs would be valid in our place."""
    syntax, arguments = fit.ours.syntax, []
    if not (callee := _callee(fit, name)):
        return ""
    for argument in fit.arguments:
        parameter = argument.parameter
        text = syntax.passed(argument.text, argument.own_type(), parameter.type)
        named = syntax.keyword_argument.format(name=parameter.local.name, value=text)
        arguments.append(named if parameter.is_keyword else text)
    call = syntax.call(callee, arguments)
    call = syntax.awaited.format(call=call) if fit.is_async else call
    if fit.kept:
        return syntax.statement.format(call=_declaration(fit, fit.kept, call))
    if fit.value and fit.value is not fit.run[-1]:
        return _in_place_of(fit, fit.value, call)
    returns = any(term.kind == RETURN and term.parts for term in fit.replaced.walk(FUNCTION))
    return syntax.statement.format(call=f"return {call}" if returns else call)


def replaced(fit: Fit) -> tuple[int, int]:
    """The offsets of our code in whose place the statement goes."""
    source, start, end = fit.ours.file.source, fit.run[0].start, fit.run[-1].end
    if fit.is_in_a_head and fit.value:
        start = source.rfind(b"\n", 0, fit.value.start) + 1
        start = fit.value.start - len(source[start : fit.value.start].lstrip())
        return start, source.find(b"\n", fit.value.end)
    return start, end + source.startswith(b";", end)


def _callee(fit: Fit, name: str) -> str:
    ours, theirs, syntax = fit.ours, fit.theirs, fit.ours.syntax
    node = theirs.code.node
    holders = (
        above for above in ancestors(node) if above.type in syntax.functions | syntax.classes
    )
    holder = next(holders, None)
    if not (holder and holder.type in syntax.classes) and "method" not in node.type:
        return "" if _is_hidden(fit, name) else name
    if syntax.has_implicit_receiver and not theirs.site.classes:
        return name
    is_at_home = syntax.owner(ours.site) == syntax.owner(theirs.site)
    if _is_static(theirs):
        names = (field(kind, "name") or field(kind, "type") for kind in theirs.site.classes)
        owner = next(filter(None, names), "").partition("<")[0]
        is_in_sight = is_at_home and syntax.has_implicit_receiver
        return name if is_in_sight else owner and syntax.static_call.format(owner=owner, name=name)
    if not is_at_home or _is_static(ours):
        return ""
    receiver = (syntax.receiver(ours.code.node) or (None, "this"))[1]
    is_implied = syntax.has_implicit_receiver
    return name if is_implied else syntax.method_call.format(receiver=receiver, name=name)


def _is_static(side: Side) -> bool:
    node, classes = side.code.node, side.site.classes
    if side.syntax.names_its_receiver:
        return side.syntax.receiver(node) is None
    holder = node.parent if node.type == "arrow_function" and node.parent else node
    header = side.file.text(holder.start_byte, side.code.body.start)
    is_of_one_object = bool(classes) and re.search("object|module", classes[0].type)
    return bool(is_of_one_object or re.search(r"\bstatic\b|^def self\.", header))


def _is_hidden(fit: Fit, name: str) -> bool:
    """By one of our locals that outlasts the block."""
    return not fit.ours.syntax.has_implicit_receiver and any(
        local.name == name
        and local.since <= fit.replaced.start
        and (local is fit.kept or local not in fit.proof.their_local)
        for local in fit.ours.code.locals
    )


def _in_place_of(fit: Fit, value: Term, call: str) -> str:
    """Our last statement with the call in it. Of one that has a body, only the value's lines."""
    file, end = fit.ours.file, replaced(fit)[1]
    start = replaced(fit)[0] if fit.is_in_a_head else fit.run[-1].start
    before, after = file.text(start, value.start), file.text(value.end, end)
    if re.search(r"(?:\breturn|=) \(\s*$", before) and re.fullmatch(r"\s*\);?", after):
        before, after = before.rstrip()[:-1], after.lstrip()[1:]
    call = f"({call})" if call.startswith("await ") and after.startswith((".", "[", "(")) else call
    return (before + call + after).strip()


def _declaration(fit: Fit, local: Local, call: str) -> str:
    """As our first statement about the local has it, up to its value."""
    first = next(part for part in fit.run if any(leaf.local is local for leaf in part.leaves()))
    name = re.escape(local.name)
    end = r"(?:=(?!=)|;$)" if "declaration" in first.kind else r"=(?!=)"
    if found := re.match(rf"([^=\n({{,]*(?<![\w$]){name}\b[^=\n({{,]*){end}", fit.text(first)):
        return f"{found[1]}{' ' * found[0].endswith(';')}= {call}"
    return fit.ours.syntax.declaration.format(name=local.name, call=call)
