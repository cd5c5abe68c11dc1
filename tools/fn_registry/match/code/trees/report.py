"""Turns an overlay into what a reader is told, and what the model measures. Hook path."""

from __future__ import annotations

from bisect import bisect_left

from fn_registry.match.code.trees.results import Difference, Relation
from fn_registry.match.code.trees.sides import cut
from fn_registry.match.code.trees.terms import (
    BRANCH,
    FUNCTION,
    LITERAL,
    LOCAL,
    MEMBER,
    OUTSIDE,
    RECEIVER,
    STRING,
    UNIQUE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.trees.alignment import Overlay
    from fn_registry.match.code.trees.proof import Proof, Swap
    from fn_registry.match.code.trees.results import Kind, Name
    from fn_registry.match.code.trees.sides import Side
    from fn_registry.match.code.trees.terms import Statement, Term

MAX_SWAPS = 3
_MAX_LINES_SHOWN = 4
_HARDLY_ALIGNED = 0.3
_APART, _RECEIVER = "names resolved apart", "own receiver"
_KINDS: dict[str, Kind] = {
    "strings swapped": "literal",
    "numbers swapped": "literal",
    "types swapped": "type",
}


def distinct(proof: Proof) -> list[Swap]:
    """The first of each kind of swap."""
    found: dict[object, Swap] = {}
    for swap in proof.swaps:
        sides = ((proof.ours, swap.ours), (proof.theirs, swap.theirs))
        if any(_is_of_the_receiver(side, term) for side, term in sides) and _is_spelt_alike(swap):
            found.setdefault(_RECEIVER, swap)
        else:
            found.setdefault((_words(swap.ours), _words(swap.theirs)), swap)
    return list(found.values())


def _words(term: Term | None) -> tuple[str | None, ...]:
    return tuple(leaf.text for leaf in term.leaves()) if term else ()


def _is_spelt_alike(swap: Swap) -> bool:
    return _words(swap.ours) == _words(swap.theirs)


def _is_of_the_receiver(side: Side, term: Term | None) -> bool:
    if term is None or term.kind != OUTSIDE:
        return term is not None and term.kind == RECEIVER
    meaning = side.meaning(term)
    return meaning.is_of_the_receiver and not (meaning.declared and meaning.declared.value)


def _measure_of(proof: Proof, swap: Swap) -> str:
    ours, theirs = swap.ours, swap.theirs
    if ours is None or theirs is None:
        return "types swapped"
    if _is_spelt_alike(swap):
        is_own = _is_of_the_receiver(proof.ours, ours) or _is_of_the_receiver(proof.theirs, theirs)
        return _RECEIVER if is_own else _APART
    kinds = {leaf.kind for leaf in (*ours.leaves(), *theirs.leaves())}
    checks = (
        ("types swapped", ours.is_type and theirs.is_type),
        ("strings swapped", STRING in kinds),
        ("numbers swapped", LITERAL in kinds),
        ("callees swapped", proof.ours.is_called(ours) and LOCAL not in kinds),
        ("members swapped", kinds == {MEMBER}),
    )
    return next((measure for measure, applies in checks if applies), "names swapped")


def _difference(proof: Proof, swap: Swap) -> Difference:
    ours, theirs, measure = proof.ours, proof.theirs, _measure_of(proof, swap)
    our, their = (
        side.file.shown(term) if term else ""
        for side, term in ((ours, swap.ours), (theirs, swap.theirs))
    )
    found = Difference(ours.file.line_at(swap.at), our, their, _KINDS.get(measure, "name"))
    if measure == _RECEIVER:
        found.note = "of another class in each"
    elif measure == _APART and swap.ours and swap.theirs:
        values = _value(ours, swap.ours), _value(theirs, swap.theirs)
        if all(values) and values[0] != values[1]:
            found.ours, found.theirs = values
            found.note = "another value in each file"
        else:
            is_state = swap.ours.kind == UNIQUE
            found.note = "each has its own" if is_state else "means something else in each"
    return found


def _value(side: Side, leaf: Term) -> str:
    declared = side.meaning(leaf).declared if leaf.kind == OUTSIDE else None
    if not (declared and declared.value):
        return ""
    return cut(f"{leaf.text} = {(declared.value[-1].text or b'').decode(errors='replace')}")


def relation(overlay: Overlay, lines: range) -> Relation:
    proof = overlay.proof
    swaps = distinct(proof)
    name: Name = "similar"
    if overlay.is_proved and len(swaps) <= MAX_SWAPS:
        name = "variant" if swaps else "same"
    found = Relation(name, lines.start, lines.stop - 1)
    for swap in swaps:
        found.measures[_measure_of(proof, swap)] += 1
    _measure(overlay, found.measures)
    found.shared_lines = len(lines) if name == "same" else _shared_lines(overlay)
    if name == "variant":
        found.differences = [_difference(proof, swap) for swap in swaps]
    elif name == "similar" and found.measures["ours aligned"] >= _HARDLY_ALIGNED:
        found.differences = _main_differences(overlay, swaps)
    return found


def _measure(overlay: Overlay, measures: dict[str, float]) -> None:
    sides = (term for swap in overlay.proof.swaps for term in (swap.ours, swap.theirs) if term)
    lost = overlay.unaligned.union(*(term.leaves() for term in sides))
    ours, theirs = (
        [leaf for statement in statements for leaf in statement.leaves]
        for statements in (overlay.ours, overlay.theirs)
    )
    aligned = [leaf for leaf in ours if leaf not in lost]
    measures["tokens aligned"] = len(aligned)
    measures["ours aligned"] = len(aligned) / len(ours) if ours else float(overlay.is_proved)
    their_count = sum(leaf not in lost for leaf in theirs)
    measures["theirs aligned"] = their_count / len(theirs) if theirs else float(overlay.is_proved)
    measures["branches aligned"] = sum(leaf.kind == BRANCH for leaf in aligned)
    measures["operators swapped"] = len(overlay.operators)
    if not overlay.is_proved:
        measures["statements only ours"] = len(overlay.ours) - len(overlay.partner)
        measures["statements only theirs"] = len(overlay.theirs) - len(overlay.partner)
    our_flaws = [leaf.start for leaf in ours if leaf in lost]
    our_flaws = sorted(our_flaws + [statement.term.start for statement in overlay.reworded])
    their_flaws = sorted(leaf.start for leaf in theirs if leaf in lost)
    measures["statements aligned"] = sum(
        our.term.kind != FUNCTION and _is_clear(our, our_flaws) and _is_clear(their, their_flaws)
        for our, their in overlay.partner.items()
    )


def _is_clear(statement: Statement, flaws: list[int]) -> bool:
    return bisect_left(flaws, statement.term.start) == bisect_left(flaws, statement.term.end)


def _shared_lines(overlay: Overlay) -> int:
    file = overlay.proof.ours.file
    shared: set[int] = set()
    spoilt: set[int] = set()
    for statement in overlay.ours:
        lines = {file.line_at(leaf.start) for leaf in statement.leaves}
        for term in statement.terms:
            if term.kind == STRING:
                lines.update(file.lines_of(term))
            elif term.text is None and file.source[term.end - 1 : term.end] in b")]}d":
                lines.add(file.line_at(term.end - 1))  # a line may only close a bracket
        is_paired = overlay.is_proved or statement in overlay.partner
        (shared if is_paired else spoilt).update(lines)
        if statement in overlay.reworded:
            spoilt.update(file.line_at(leaf.start) for leaf in _odd_leaves(overlay, statement))
    return sum(bool(file.line(number).strip()) for number in shared - spoilt)


def _odd_leaves(overlay: Overlay, statement: Statement) -> list[Term]:
    """Those that the other side lacks, or else something to point at."""
    found = [leaf for leaf in statement.leaves if leaf in overlay.unaligned]
    return found or statement.leaves[:1] or [statement.term]


def _main_differences(overlay: Overlay, swaps: list[Swap]) -> list[Difference]:
    """Operators first, as they are the easiest to overlook; then the lines that differ most."""
    proof, ranked = overlay.proof, []
    ours, theirs = proof.ours, proof.theirs
    our_statement = {their: our for our, their in overlay.partner.items()}
    for our in overlay.ours if not overlay.is_proved else ():
        their = overlay.partner.get(our)
        if their is None or our in overlay.reworded:
            odd = _odd_leaves(overlay, our)
            their_odd = _odd_leaves(overlay, their) if their else []
            is_operator = their_odd and (odd[0].text, their_odd[0].text) in overlay.operators
            line, text = _line(ours, odd[0])
            other = _line(theirs, their_odd[0])[1] if their_odd else ""
            kind: Kind = "operator" if is_operator else "line"
            ranked.append(
                (not is_operator, -len(odd + their_odd), Difference(line, text, other, kind))
            )
    line = ours.file.line_at(overlay.ours[0].term.start)
    for their in overlay.theirs if not overlay.is_proved else ():
        if their in our_statement:
            line = ours.file.line_at(our_statement[their].term.start)
        else:
            found = Difference(line, "", _line(theirs, their.term)[1], "line")
            ranked.append((True, -len(their.leaves), found))
    ranked += [(True, -1, _difference(proof, swap)) for swap in swaps[:_MAX_LINES_SHOWN]]
    ranked.sort(key=lambda row: row[:2])
    unique = {(row[2].ours, row[2].theirs): row[2] for row in ranked[::-1]}
    telling = [row[2] for row in ranked if unique[row[2].ours, row[2].theirs] is row[2]]
    telling = [found for found in telling if found.ours != found.theirs or found.note]
    return sorted(telling[:_MAX_LINES_SHOWN], key=lambda found: found.line)


def _line(side: Side, term: Term) -> tuple[int, str]:
    line = side.file.line_at(term.start)
    return line, cut(side.file.line(line))
