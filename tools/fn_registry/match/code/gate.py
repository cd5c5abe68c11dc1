"""Whether the evidence that new code does a stored definition's job is enough. Hook path."""

from __future__ import annotations

from fn_registry.match import model
from fn_registry.match.code import weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.evidence import Pair

THRESHOLD = 0.5

# Whoever adds to a file sees its other functions, so a likeness there is more often meant.
_THRESHOLD_IN_ONE_FILE = 0.9
# With every function a suspect, and not only the new ones, chance likenesses add up.
_STANDING_THRESHOLD = 0.85
_STANDING_THRESHOLD_IN_ONE_FILE = 0.98
_SHORT_TOKENS = 40


def needed(pair: Pair) -> float:
    return _THRESHOLD_IN_ONE_FILE if pair.added.path == pair.stored.path else THRESHOLD


def chance(pair: Pair) -> float:
    return model.chance(pair.evidence, weights.WEIGHTS)


def is_enough_to_stand(pair: Pair) -> bool:
    """For two functions of which neither is new."""
    if pair.stored.path != pair.added.path:
        return pair.chance >= _STANDING_THRESHOLD
    # Short neighbours that differ at all are variants: a parameter would cost what it saves.
    ours, theirs = pair.code.tokens, pair.theirs.tokens
    are_variants = ours != theirs and max(len(ours), len(theirs)) < _SHORT_TOKENS
    return pair.chance >= _STANDING_THRESHOLD_IN_ONE_FILE and not are_variants
