"""Tries the proofs in turn, and else aligns. Hook path."""

from __future__ import annotations

from fn_registry.match.code.trees import report
from fn_registry.match.code.trees.alignment import Overlay
from fn_registry.match.code.trees.binding import Binding, parameters_of
from fn_registry.match.code.trees.blocks import fits, overlap
from fn_registry.match.code.trees.calls import replaced, spell
from fn_registry.match.code.trees.proof import Proof, Swap
from fn_registry.match.code.trees.sides import File, Side, TooLargeError
from fn_registry.match.code.trees.terms import BLOCK, block_of, statements

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Definition
    from fn_registry.match.code.trees.results import Piece, Relation
    from fn_registry.match.code.trees.terms import Statement

_NEIGHBOURS = 2  # statements at the top level that are read on either side of a block


def compare(ours: Piece, theirs: Piece, files: Neighbours) -> Relation | None:
    """None where there is nothing to compare."""
    try:
        return _compare(ours, theirs, files)
    except (TooLargeError, RecursionError):
        return None


def _compare(ours: Piece, theirs: Piece, files: Neighbours) -> Relation | None:
    if File.of(ours.file).syntax is not File.of(theirs.file).syntax:
        return None
    lines = range(ours.line, ours.end_line + 1)
    our_definition = _definition(ours) if ours.is_whole else _around(ours, lines)
    their_definition = _definition(theirs)
    their_side = _side(theirs, their_definition, files) if their_definition else None
    if our_definition:
        our_side = _side(ours, our_definition, files)
    else:
        our_side = None if ours.is_whole else _top_level(ours, lines, files)
    if not (our_side and their_side and their_definition):
        return None
    if ours.is_whole:
        return _of_wholes(our_side, their_side, lines)
    return _of_a_block(our_side, their_side, lines, their_definition.name)


def _definition(piece: Piece) -> Definition | None:
    """None also where two functions have those lines, as either may be meant."""
    lines = (piece.line, piece.end_line)
    found = [other for other in piece.file.definitions if (other.line, other.end_line) == lines]
    found = [definition for definition in found if definition.kind != "class"] or found
    return found[0] if len(found) == 1 else None


def _around(block: Piece, lines: range) -> Definition | None:
    """The innermost function that has most of the lines."""

    def share(definition: Definition) -> int:
        return overlap(range(definition.line, definition.end_line + 1), lines)

    found = [d for d in block.file.definitions if d.kind != "class" and 2 * share(d) >= len(lines)]
    return max(reversed(found), key=share, default=None)


def _side(piece: Piece, definition: Definition, files: Neighbours) -> Side | None:
    file = File.of(piece.file)
    if (node := file.node_of(definition)) is None:
        return None
    code = file.code([node], node.type in file.syntax.functions)
    return Side(file, code, files, piece.is_fragment)


def _top_level(block: Piece, lines: range, files: Neighbours) -> Side | None:
    file = File.of(block.file)
    top = [node for node in file.root.named_children if not node.is_extra or node.is_error]
    rows = [range(node.start_point[0] + 1, node.end_point[0] + 2) for node in top]
    near = [at for at, spanned in enumerate(rows) if overlap(spanned, lines)]
    if not near:
        return None

    def is_plain(node: Node) -> bool:
        return not any(d.origin or d.function for d in file.syntax.declared(node))

    first, last = near[0], near[-1]
    while first > max(near[0] - _NEIGHBOURS, 0) and is_plain(top[first - 1]):
        first -= 1
    while last < min(near[-1] + _NEIGHBOURS, len(top) - 1) and is_plain(top[last + 1]):
        last += 1
    return Side(file, file.code(top[first : last + 1], False), files, block.is_fragment)


def _of_wholes(ours: Side, theirs: Side, lines: range) -> Relation:
    are_functions = ours.code.is_function and theirs.code.is_function
    our, their = ours.code.statements, theirs.code.statements
    if are_functions:
        plain = Proof(ours, theirs)
        if proof := plain if plain.functions() else _with_constants(ours, theirs):
            return report.relation(Overlay(proof, our, their).of_a_proof(), lines)
    return report.relation(Overlay(Proof(ours, theirs), our, their).align(are_functions), lines)


def _with_constants(ours: Side, theirs: Side) -> Proof | None:
    """Where we are their body, with constants for some of their parameters."""
    our_list, their_list = (side.code.term.parts[-2].parts for side in (ours, theirs))
    is_sound = ours.code.is_sound and theirs.code.is_sound
    found = parameters_of(theirs) if is_sound and len(our_list) < len(their_list) else None
    if found is None:
        return None
    proof = Binding(ours, theirs, found[0])
    our_head, their_head = (side.code.term.parts[:-2] for side in (ours, theirs))
    at = ours.code.term.start
    if not (
        proof.lists(our_head, their_head, at) and proof.lists(ours.code.body.parts, found[1], at)
    ):
        return None
    has_constants = False
    for parameter in proof.parameters:
        for argument in proof.arguments[parameter.local][:1]:
            if proof.is_fixed(argument):
                has_constants = True
                proof.swaps.append(Swap(argument, parameter.leaf, argument.start))
            elif not argument.local or argument.local in proof.their_local:
                return None
    return proof if has_constants else None


def _of_a_block(ours: Side, theirs: Side, rough: range, name: str) -> Relation | None:
    if not theirs.code.is_function:
        return None
    found = parameters_of(theirs)
    parameters, body = found or ([], theirs.code.body.parts)
    if not body:
        return None
    is_provable = found and ours.code.is_sound and theirs.code.is_sound
    ranked = sorted(
        fits(ours, theirs, parameters, body, rough) if is_provable else (),
        key=lambda fit: (-overlap(ours.file.lines_of(fit.span), rough), len(fit.proof.swaps)),
    )
    for fit in ranked:
        is_close = len(report.distinct(fit.proof)) <= report.MAX_SWAPS
        if is_close and fit.could_be_a_call() and ((call := spell(fit, name)) or fit.proof.swaps):
            overlay = Overlay(fit.proof, statements(fit.run), statements(body)).of_a_proof()
            relation = report.relation(overlay, ours.file.lines_of(fit.span))
            relation.call = call if relation.name == "same" else ""
            relation.replaced = replaced(fit)
            return relation
    return _loosely(Binding(ours, theirs, parameters), statements(body), rough)


def _loosely(proof: Binding, theirs: list[Statement], rough: range) -> Relation | None:
    """Aligns twice: to find our statements that take part, and to measure only those."""
    ours, file = proof.ours, proof.ours.file
    inner = ours.code.statements[ours.code.is_function :]
    near = [s for s in inner if file.line_at(s.term.start) in rough and s.term.kind != BLOCK]
    near = near or [s for s in inner if overlap(file.lines_of(s.term), rough)][-1:]
    if not near:
        return None
    overlay = Overlay(proof, near, theirs).align(has_headers=False)
    if paired := list(overlay.partner):
        run = near[near.index(paired[0]) : near.index(paired[-1]) + 1]
        if len(run) < len(near):
            again = Binding(ours, proof.theirs, proof.parameters)
            overlay = Overlay(again, run, theirs).align(has_headers=False)
    end = max(
        (s.term for s in overlay.ours if file.lines_of(s.term)[-1] <= rough.stop + _NEIGHBOURS),
        key=lambda term: term.end,
        default=overlay.ours[-1].term,
    )
    return report.relation(overlay, file.lines_of(block_of([overlay.ours[0].term, end])))
