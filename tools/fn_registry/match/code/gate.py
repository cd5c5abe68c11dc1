"""How much evidence a finding takes, and when it is an error. Hook path."""

from __future__ import annotations

from fn_registry.match import model
from fn_registry.match.code import weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.finding import Level
    from fn_registry.match.code.relation import Relation

# Chances that the two do one job. Above them, their syntax trees are compared.
THRESHOLD = 0.2
# Whoever adds to a file sees its other functions, so a likeness there is more often meant.
_THRESHOLD_IN_ONE_FILE = 0.6

# Chances that a maintainer would act.
WORTH_TELLING = 0.3
_WORTH_FAILING = 0.75
# With every function a suspect, and not only the new ones, chance likenesses add up.
WORTH_LISTING = 0.5


def needed(pair: Pair) -> float:
    return _THRESHOLD_IN_ONE_FILE if pair.added.path == pair.stored.path else THRESHOLD


def chance(pair: Pair) -> float:
    return model.chance(pair.evidence, weights.WEIGHTS)


def level(pair: Pair, relation: Relation, worth: float) -> Level:
    is_sure = worth >= _WORTH_FAILING and relation.name != "similar"
    return "error" if is_sure and not pair.added.in_test else "warning"
