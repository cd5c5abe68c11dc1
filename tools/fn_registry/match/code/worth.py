"""Whether a maintainer would act on two pieces of code that are alike. Hook path.

`evidence` tells a rewrite from unrelated code. This tells it from code that is alike with reason:
siblings, one skeleton around other calls, a test's own fixture, or too little to be worth a call.
More of any measure speaks for acting, so what speaks against it is negative.
"""

from __future__ import annotations

import re
from math import log1p

from fn_registry.match import model
from fn_registry.match.code import weights, worth_weights
from fn_registry.match.code.relation import Relation, relate
from fn_registry.terms import tokeniser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.relation import Piece

# Log odds of one job. Beyond these, more or less of them says nothing about a maintainer.
_LEAST_LIKENESS, _MOST_LIKENESS = -2, 8
_HARDLY_ALIGNED = 0.7
FEW_LINES = 4  # many would rather repeat fewer than import them
# Too few are labelled for a weight. This is the share of them that are right.
_WORTH_OF_A_RENAMED_COPY = 0.85
_DOUBTS = {
    **dict.fromkeys(("callees swapped", "members swapped", "names swapped", "types swapped"), 3.0),
    "names resolved apart": 3.0,
    "own receiver": 3.0,
    "strings swapped": 0.3,
}
# What the measures of words and names give a usual exact copy.
_OF_A_COPY = {"own phrases": 1.2, "name answered": 0.7}
_OF_EVIDENCE = ("tiny", "own phrases in a block")


class Weighed:
    """A pair, how its trees relate, and the chance that a maintainer would act."""

    def __init__(
        self, pair: Pair, ours: Piece | None, theirs: Piece | None, files: Neighbours
    ) -> None:
        """A piece is None where its file does not have the code any more."""
        self.pair = pair
        unknown = Relation("similar", pair.line, pair.end_line)
        self.relation = relate(ours, theirs, files) if ours and theirs else unknown
        self.closeness = _closeness(self.relation)
        self.measures = _of_trees(pair, self.relation, self.closeness) | _of_places(pair)
        self.measures |= _of_files(pair, ours, theirs)
        # Not a block's own, which counts all of the statement that an expression is in.
        self.lines = min(self.relation.shared_lines, pair.stored.end_line - pair.stored.line + 1)
        least = _WORTH_OF_A_RENAMED_COPY if self._is_a_renamed_copy() else 0.0
        self.chance = pair.worth = max(model.chance(self.measures, worth_weights.WEIGHTS), least)

    def _is_a_renamed_copy(self) -> bool:
        """No custom asks for one function under two names, wherever the two files lie."""
        added, stored = self.pair.added, self.pair.stored
        is_copy = self.relation.name == "same" and self.pair.is_whole and self.lines >= FEW_LINES
        return (
            is_copy
            and not added.in_test
            and added.path != stored.path
            and (added.name != stored.name)
        )


def swaps(relation: Relation) -> float:
    """How many literals, names, types and operators stand in another's place."""
    return sum(count for name, count in relation.measures.items() if name.endswith("swapped"))


def _of_trees(pair: Pair, relation: Relation, close: float) -> dict[str, float]:
    found, is_same = relation.measures, relation.name == "same"
    likeness = min(model.score(pair.evidence, weights.WEIGHTS), _MOST_LIKENESS)
    aligned = min(found["ours aligned"], found["theirs aligned"])
    is_namesake = pair.added.name == pair.stored.name
    # As far as the trees agree, the words that do not are only local names.
    by_trees = _LEAST_LIKENESS + close * (_MOST_LIKENESS - _LEAST_LIKENESS)
    return {
        **{name: pair.evidence[name] for name in _OF_EVIDENCE},
        **{name: max(pair.evidence[name], close * usual) for name, usual in _OF_A_COPY.items()},
        "likeness": max(likeness, by_trees),
        "words missing": pair.evidence["words missing"] * (1 - close),
        "same": float(is_same),
        # Each may be what a framework looks for in its file.
        "a public namesake": -float(is_same and is_namesake and pair.stored.visibility == "public"),
        "aligned with nothing swapped": aligned * (not swaps(relation)),
        "tokens aligned": log1p(found["tokens aligned"]),
        "branches aligned": log1p(found["branches aligned"]),
        "strings swapped": -log1p(found["strings swapped"]),
        "calls swapped": -log1p(found["callees swapped"] + found["members swapped"]),
        "names swapped": -log1p(found["names swapped"] + found["types swapped"]),
        "statements of its own": -log1p(found["statements only ours"]),
        "returns a value": float(re.search(r"\breturn \S", pair.stored.body) is not None),
        "a test's own version": -float(pair.added.in_test and not is_same),
        "a neighbour's version": -float(pair.added.path == pair.stored.path and not is_same),
    }


def _closeness(relation: Relation) -> float:
    """Near 1 for a copy with a value or an operator changed, near 0 for one on another subject."""
    if relation.name == "same":
        return 1.0
    found = relation.measures
    aligned = min(found["ours aligned"], found["theirs aligned"])
    doubt = sum(found[name] * cost for name, cost in _DOUBTS.items())
    return max(aligned - _HARDLY_ALIGNED, 0) / (1 - _HARDLY_ALIGNED) / (1 + doubt)


def _of_places(pair: Pair) -> dict[str, float]:
    added, stored = pair.added, pair.stored
    is_one_file = added.path == stored.path
    is_shared = stored.visibility == "public" and stored.kind == "function" and not added.in_test
    ours, theirs = (set(tokeniser.split(path)) for path in (added.path, stored.path))
    tops = {path.partition("/")[0] for path in (added.path, stored.path) if "/" in path}
    return {
        "one file": -float(is_one_file),
        "a documented helper": float(is_shared and bool(stored.about) and not is_one_file),
        "not public": float(stored.visibility != "public"),
        "paths one word apart": -float(len(ours - theirs) == 1 == len(theirs - ours)),
        "sibling files": -float(not is_one_file and _are_siblings(added.path, stored.path)),
        "another top folder": -float(len(tops) > 1),
    }


def _are_siblings(path: str, other: str) -> bool:
    """Two files of one name, or with names such as `radarr_client` and `sonarr_client`."""
    name, other_name = (whole.rpartition("/")[2] for whole in (path, other))
    ours, theirs = (
        set(tokeniser.split(file.rpartition(".")[0])) - {"test", "spec"}
        for file in (name, other_name)
    )
    return name == other_name or bool(ours & theirs and ours - theirs and theirs - ours)


def _of_files(pair: Pair, ours: Piece | None, theirs: Piece | None) -> dict[str, float]:
    """Files that define the same names fill in one interface, written down or not."""
    own = {pair.added.name, pair.stored.name}
    we_define, they_define = (_functions_beside(piece) - own for piece in (ours, theirs))
    namesakes = len(we_define & they_define) * (pair.added.path != pair.stored.path)
    return {
        "namesakes in the files": -namesakes / (min(len(we_define), len(they_define)) + 2),
        "used in its file": log1p(theirs.file.text.count(pair.stored.name) if theirs else 1),
    }


def _functions_beside(piece: Piece | None) -> set[str]:
    definitions = piece.file.definitions if piece else ()
    return {found.name for found in definitions if found.kind != "class" and not found.is_test_case}
