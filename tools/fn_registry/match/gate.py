"""Whether the evidence for the best function is enough to speak up. Hook path."""

from __future__ import annotations

from math import exp, log
from operator import mul

from fn_registry.match import weights
from fn_registry.match.passage import PROSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.ranking import Pair

# The chance of being right that each gate asks for.
THRESHOLDS = {"shell": 0.6, "code": 0.6, PROSE: 0.55}

# The weights are fitted on registries of about this size. Among more functions, more agree with
# any query by chance, and a project's own code shares its vocabulary: each e-fold costs this much.
_FITTED_SIZE = 120
SIZE_COST = {"shell": 0.3, "code": 0.8, PROSE: 0.5}

_MAX_LEAD = 6.0


def kind_of(pair: Pair) -> str:
    lang = pair.gauge.passage.lang
    return {"bash": "shell", PROSE: PROSE}.get(lang, "code")


def inputs(best: Pair, pairs: list[Pair]) -> tuple[float, ...]:
    """The evidence, the lead over the runner-up, and a constant."""
    rivals = (p for p in pairs if p.function is not best.function and p.score <= best.score)
    lead = next((best.score - rival.score for rival in rivals), _MAX_LEAD)
    return (*best.evidence, min(lead, _MAX_LEAD), 1.0)


def chance(best: Pair, pairs: list[Pair], registry_size: int) -> float:
    kind = kind_of(best)
    odds: float = sum(map(mul, weights.GATES[kind], inputs(best, pairs)))
    odds -= SIZE_COST[kind] * log(max(registry_size / _FITTED_SIZE, 1))
    return 1 / (1 + exp(-max(odds, -50)))
