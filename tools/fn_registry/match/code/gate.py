"""How much evidence a finding takes, and when it is an error. Hook path."""

from __future__ import annotations

import posixpath

from fn_registry.languages.shared import conventions
from fn_registry.match import model
from fn_registry.match.code import weights, worth

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.finding import Level

# Chances that the two do one job. From there on, their syntax trees are compared.
THRESHOLD = 0.15
# Whoever adds to a file sees its other functions, so a likeness there is more often meant.
_THRESHOLD_IN_ONE_FILE = 0.6
# Or else, how many runs of three tokens the old code must have, and the share that the new must.
_LEAST_SHAPE, _SHAPE_SHARED = 15, 0.6
_CLOSE = 0.7

# Chances that a maintainer would act.
WORTH_TELLING = 0.22
# With every function a suspect, and not only the new ones, chance likenesses add up.
_WORTH_LISTING = 0.5
_WORTH_FAILING = {"same": 0.6, "variant": 0.6, "similar": 0.8}
_WORTH_FAILING_FOR_A_WHOLE_COPY = 0.5

_MANIFESTS = (
    *("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "Gemfile"),
    *("pom.xml", "build.gradle", "build.gradle.kts", "composer.json"),
)


def needed(pair: Pair) -> float:
    return _THRESHOLD_IN_ONE_FILE if pair.added.path == pair.stored.path else THRESHOLD


def is_to_weigh(pair: Pair) -> bool:
    """Code in which every local name differs has few words to show for it, but has its shape."""
    if pair.chance >= needed(pair):
        return True
    ours, theirs = pair.code.shape if pair.is_whole else pair.around.shape, pair.theirs.shape
    if len(theirs) < _LEAST_SHAPE:
        return False
    whole = max(len(ours), len(theirs)) if pair.is_whole else len(theirs)
    return len(ours.keys() & theirs.keys()) >= _SHAPE_SHARED * whole


def is_to_tell(weighed: worth.Weighed, stands: bool = False) -> bool:
    """What only its shape brought this far must be borne out by the trees."""
    is_alike = weighed.pair.chance >= needed(weighed.pair) or weighed.closeness > _CLOSE
    return is_alike and weighed.chance >= (_WORTH_LISTING if stands else WORTH_TELLING)


def chance(pair: Pair) -> float:
    return model.chance(pair.evidence, weights.WEIGHTS)


def level(weighed: worth.Weighed, files: Neighbours) -> Level:
    added, stored = weighed.pair.added, weighed.pair.stored
    paths = added.path, stored.path
    relation, is_same = weighed.relation, weighed.relation.name == "same"
    is_copy = is_same and weighed.pair.is_whole
    needed = _WORTH_FAILING_FOR_A_WHOLE_COPY if is_copy else _WORTH_FAILING[relation.name]
    if weighed.chance < needed or weighed.lines < worth.FEW_LINES or added.in_test:
        return "warning"
    # A value, call or operator that differs may be the point. So may any difference in one file.
    swaps_more_than_types = worth.swaps(relation) > relation.measures["types swapped"]
    may_be_meant = not is_same and (swaps_more_than_types or paths[0] == paths[1])
    if may_be_meant or conventions.may_be_kept_apart(*paths):
        return "warning"
    packages = {posixpath.dirname(files.nearest(path, *_MANIFESTS)) for path in paths}
    return "error" if len(packages) == 1 else "warning"
