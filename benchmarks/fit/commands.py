"""Fits the weights of the matcher for commands and prompts, and writes them.

The ranking is a softmax over a query's candidates, and each gate a logistic regression on the best
one. No weight may be negative, so more evidence never counts against a function.
"""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import folds
from benchmarks.fit import inputs, regression
from fn_registry.match import uses
from fn_registry.match.commands import gate, ranking, weights
from fn_registry.match.commands.evidence import MEASURES
from fn_registry.match.commands.ranking import Pair
from fn_registry.terms import passages
from fn_registry.terms.passage import PROSE

_RANKING_PENALTY = 1.0
_GATE_PENALTY = 0.15
# In the gates. Near misses mark the boundary; the labels of real files and comments are assumed.
_WEIGHTS = {"near_miss": 3.0, "everyday": 0.6, "file": 0.7, "remark": 0.25}

_GATE_INPUTS = [*MEASURES, *gate.CIRCUMSTANCES, "constant"]
_GateRow = tuple[tuple[float, ...], bool, float]  # inputs, whether a hint is right, weight


class Example(NamedTuple):
    fold: int
    job: str | None
    is_prompt: bool
    pairs: list[Pair]
    jobs: list[str]  # of each pair
    weight: float


class Model(NamedTuple):
    rankings: dict[str, dict[str, float]]
    gates: dict[str, dict[str, float]]


def examples(parts: Iterable[folds.Part]) -> list[Example]:
    found = []
    for part in parts:
        for query in part.queries:
            lang = passages.language(query["text"], query["tool"], query.get("file_path", ""))
            pairs = ranking.ranked(part.index, passages.parts(query["text"], lang), {})
            if query["kind"] == "file":
                pairs = _rivals_of_a_file(part, query, pairs)
            if pairs:
                jobs = [part.jobs[pair.function.rowid] for pair in pairs]
                weight = _WEIGHTS.get(query["kind"], 1.0)
                found.append(Example(part.fold, query["job"], lang == PROSE, pairs, jobs, weight))
    return found


def _rivals_of_a_file(part: folds.Part, query: dict, pairs: list[Pair]) -> list[Pair]:
    """The pairs that could become a hint, were the file new."""
    entries = part.index.by_rowid({pair.function.rowid for pair in pairs})
    used = uses.in_code(part.index, query["text"], query["file_path"])
    rows = {e.rowid for e in entries if e.kind == "function" and e.path != query["file_path"]}
    rows -= {entry.rowid for entry in used}
    return [pair for pair in pairs if pair.function.rowid in rows]


def fit(training: list[Example], without: str = "") -> Model:
    """`without` is a kind of evidence to leave out."""
    bounds = [(0, 0 if kind == without else None) for kind in MEASURES.values()]
    rankings = {
        name: _fit_ranking([e for e in training if e.is_prompt == (name == PROSE)], bounds)
        for name in ("work", PROSE)
    }
    rows: dict[str, list[_GateRow]] = {kind: [] for kind in gate.THRESHOLDS}
    for example in training:
        by = rankings[PROSE if example.is_prompt else "work"]
        for pair, score in zip(example.pairs, _evidence([example]) @ by, strict=True):
            pair.score = score
        order = sorted(zip(example.pairs, example.jobs, strict=True), key=lambda p: -p[0].score)
        shown = list(dict.fromkeys(job for _, job in order))[: 3 if example.is_prompt else 1]
        pairs = [pair for pair, _ in order]
        seen = gate.inputs(pairs[0], pairs)
        row = (tuple(map(seen.get, _GATE_INPUTS)), example.job in shown, example.weight)
        rows[gate.kind_of(pairs[0])].append(row)
    bounds += [(0, 0 if kind == without else None) for kind in gate.CIRCUMSTANCES.values()]
    gates = {kind: _fit_gate(some, [*bounds, (None, None)]) for kind, some in rows.items()}
    return Model(
        {name: _named(MEASURES, values) for name, values in rankings.items()},
        {kind: _named(_GATE_INPUTS, values) for kind, values in gates.items()},
    )


def _evidence(some: list[Example]) -> np.ndarray:
    return np.array([[pair.evidence[name] for name in MEASURES] for e in some for pair in e.pairs])


def _fit_ranking(training: list[Example], bounds: list) -> list[float]:
    answerable = [example for example in training if example.job in example.jobs]
    evidence, sizes = _evidence(answerable), [len(example.jobs) for example in answerable]
    right = np.array([job == example.job for example in answerable for job in example.jobs])
    return regression.softmax(evidence, right, sizes, _RANKING_PENALTY, bounds)


def _fit_gate(rows: list[_GateRow], bounds: list) -> list[float]:
    measures, right, counts = map(np.array, zip(*rows, strict=True))
    return regression.logistic(measures, right, counts, _GATE_PENALTY, bounds)


def _named(names: Iterable[str], values: list[float]) -> dict[str, float]:
    return {name: value for name, value in zip(names, values, strict=True) if value}


def main() -> None:
    given = inputs.arguments(__doc__, "everyday", "packages").parse_args()
    everyday = folds.read_everyday(given.everyday)
    with tempfile.TemporaryDirectory() as folder:
        carded = folds.parts(Path(folder), folds.FITTED_SETS, everyday)
        bare = folds.parts(Path(folder), folds.FITTED_SETS, everyday, bare=True)
        in_projects = folds.parts_in_projects(Path(folder), given.packages, everyday)
        model = fit(examples([*carded, *bare, *in_projects]))
    regression.write(weights, RANKINGS=model.rankings, GATES=model.gates)


if __name__ == "__main__":
    main()
