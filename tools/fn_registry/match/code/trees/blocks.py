"""Finds the run of our statements that is their body, and spells the call. Hook path."""

from __future__ import annotations

from fn_registry.match.code.trees import inlining
from fn_registry.match.code.trees.binding import Binding
from fn_registry.match.code.trees.terms import BLOCK, LOCAL, RETURN, TOKENS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.match.code.trees.binding import Parameter
    from fn_registry.match.code.trees.sides import Side
    from fn_registry.match.code.trees.terms import Term

_SLACK = 2  # statements by which the rough lines may miss
_MAX_TRIES = 400


def fits(
    ours: Side, theirs: Side, parameters: list[Parameter], body: list[Term], rough: range
) -> Iterator[inlining.Fit]:
    """Each way in which their body lies on our statements near those lines."""
    result = body[-1].parts[0] if body[-1].kind == RETURN and len(body[-1].parts) == 1 else None
    tries = 0
    for block, start in _starts(ours, len(body), rough):
        for run, value, is_kept in _endings(block.parts[start : start + len(body)], body, result):
            if (tries := tries + 1) > _MAX_TRIES:
                return
            proof = Binding(ours, theirs, parameters)
            leading = len(body) - 1 if value or is_kept else len(body)
            if not all(map(proof.terms, run[:leading], body)):
                break
            if result and value and not proof.terms(value, result):
                continue
            kept = (
                proof.our_local.get(result.local) if is_kept and result and result.local else None
            )
            if kept or not is_kept:
                yield inlining.Fit(proof, run, body, value, kept)


def _starts(ours: Side, length: int, rough: range) -> Iterator[tuple[Term, int]]:
    for block in ours.code.body.walk():
        if block.kind != BLOCK:
            continue
        spans = map(ours.file.lines_of, block.parts)
        near = [at for at, lines in enumerate(spans) if overlap(lines, rough)]
        if near:
            last = min(near[-1] + _SLACK, len(block.parts) - 1)
            yield from (
                (block, at) for at in range(max(near[0] - length + 1 - _SLACK, 0), last + 1)
            )


def overlap(lines: range, others: range) -> int:
    return max(min(lines.stop, others.stop) - max(lines.start, others.start), 0)


def _endings(
    run: list[Term], body: list[Term], result: Term | None
) -> Iterator[tuple[list[Term], Term | None, bool]]:
    """Our statements, the expression in them that is their result, and whether a local is."""
    is_whole = len(run) == len(body)
    if result is None:
        yield from [(run, None, False)] if is_whole else ()
        return
    if is_whole and run[-1].kind == RETURN and len(run[-1].parts) == 1:
        value = run[-1].parts[0]
        yield from [(run, value, False)] if result.kind != LOCAL or value.kind == LOCAL else ()
    if result.kind == LOCAL:
        yield from [(run[: len(body) - 1], None, True)] if len(run) >= len(body) - 1 > 0 else ()
    elif is_whole and (result.parts or len(body) > 1):
        for term in run[-1].walk(BLOCK):
            if term.kind == result.kind and term.kind not in TOKENS:
                yield run, term, False
