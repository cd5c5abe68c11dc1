"""Whether a maintainer would act on two pieces of code that are alike. Hook path.

`evidence` tells a rewrite from unrelated code. This tells it from code that is alike with reason:
siblings, a shared skeleton, a test's own fixture, or too little to be worth a call.
"""

from __future__ import annotations

import posixpath

from fn_registry.match import model
from fn_registry.match.code import weights, worth_weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.relation import Relation

_MANIFESTS = (
    *("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "Gemfile"),
    *("pom.xml", "build.gradle", "build.gradle.kts", "composer.json"),
)


def chance(pair: Pair, relation: Relation, files: Neighbours) -> float:
    return model.chance(measures(pair, relation, files), worth_weights.WEIGHTS)


def measures(pair: Pair, relation: Relation, files: Neighbours) -> dict[str, float]:
    return {"likeness": model.score(pair.evidence, weights.WEIGHTS)}


def _are_in_two_packages(path: str, other: str, files: Neighbours) -> bool:
    ours, theirs = (posixpath.dirname(files.nearest(p, *_MANIFESTS)) for p in (path, other))
    return ours != theirs
