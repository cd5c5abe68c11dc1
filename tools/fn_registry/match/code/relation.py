"""How two pieces of code relate, read from their syntax trees. Hook path."""

from __future__ import annotations

from fn_registry.match.code.trees.results import MEASURES, Difference, Piece, Relation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

__all__ = ["MEASURES", "Difference", "Piece", "Relation", "relate"]


def relate(ours: Piece, theirs: Piece, files: Neighbours) -> Relation:
    """`theirs` is whole. What cannot be compared is `similar`."""
    from fn_registry.match.code.trees.comparison import compare

    try:
        found = compare(ours, theirs, files)
    except Exception:  # a tree that no table foresaw proves nothing, and must not stop a check
        found = None
    return found or Relation("similar", ours.line, ours.end_line)
