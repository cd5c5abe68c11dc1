"""Whether the evidence for the best function is enough to speak up. Hook path."""

from __future__ import annotations

from math import log, log1p, sqrt

from fn_registry.match import model
from fn_registry.match.commands import weights
from fn_registry.terms.passage import PROSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.commands.ranking import Pair

# The chance of being right that each gate asks for.
THRESHOLDS = {"shell": 0.5, "code": 0.5, PROSE: 0.55}

# With no card, where agreement says less: an edit is mostly code that was there before, and a whole
# script has something in common with any snippet that tries the project out.
STRICT_THRESHOLD = 0.85

_CUES = ("asks for a discussion", "asks for programming", "names an operand")  # see `intent.cues`

# What a gate weighs beside the evidence, and its kind.
# Agreement by chance grows with the query and the registry, and between functions of one project.
CIRCUMSTANCES = {
    "lead": "lead",
    "no tags to share": "metadata",
    "long passage": "chance agreement",
    "large registry": "chance agreement",
    "project words in the passage": "chance agreement",
    "project words in the query": "chance agreement",
    **dict.fromkeys(_CUES, "intent"),
}

_SMALL_REGISTRY = 120
_MAX_LEAD = 6.0


def kind_of(pair: Pair) -> str:
    lang = pair.comparer.passage.lang
    return {"bash": "shell", PROSE: PROSE}.get(lang, "code")


def inputs(best: Pair, pairs: list[Pair]) -> dict[str, float]:
    """The evidence, the circumstances, and a constant."""
    rivals = (p for p in pairs if p.function is not best.function and p.score <= best.score)
    lead = next((best.score - rival.score for rival in rivals), _MAX_LEAD)
    terms, rarity = best.comparer.passage.terms, best.comparer.rarity
    return {
        **best.evidence,
        "lead": min(lead, _MAX_LEAD),
        "no tags to share": float(not best.function.tags),
        "long passage": -log1p(len(terms)),
        "large registry": -log(max(rarity.registry_size / _SMALL_REGISTRY, 1)),
        "project words in the passage": -sqrt(rarity.local_of(terms)),
        "project words in the query": -sqrt(rarity.local_of(rarity.everyday)),
        **dict(zip(_CUES, best.comparer.passage.cues, strict=True)),
        "constant": 1.0,
    }


def chance(best: Pair, pairs: list[Pair]) -> float:
    return model.chance(inputs(best, pairs), weights.GATES[kind_of(best)])
