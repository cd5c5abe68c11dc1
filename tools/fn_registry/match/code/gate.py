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


def needed(pair: Pair) -> float:
    return _THRESHOLD_IN_ONE_FILE if pair.added.path == pair.stored.path else THRESHOLD


def chance(pair: Pair) -> float:
    return model.chance(pair.evidence, weights.WEIGHTS)
