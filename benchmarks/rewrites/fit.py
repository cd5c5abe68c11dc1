"""Fits the code matcher's weights: `python -m benchmarks.rewrites.fit --mirror DIR`.

It prints the figures with each repository left out in turn, and writes the weights.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks.fit import inputs, regression
from benchmarks.rewrites import examples
from fn_registry.match.code import gate, weights

# For each kind of example: whether it is a rewrite, and how much it counts.
KINDS = {
    "edit": (True, 1.0),
    "write": (True, 1.0),
    "duplicate": (True, 1.0),
    "added duplicate": (True, 0.7),
    "renamed": (True, 0.2),
    "distinct": (False, 1.5),
    "added distinct": (False, 0.6),
}
EITHER_WAY = {"block", "same folder"}  # the rest are >= 0
SHRINKAGE = 2.5
MISLABELLED = 0.05
CURVE = (0.15, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)

Weights = dict[str, float]  # by measure, and "constant"


@dataclass
class Measured:
    kind: str
    repo: str
    evidence: np.ndarray  # a row for each pair
    expected: np.ndarray  # whether each pair is with an expected function


def measure(mirror: Path) -> tuple[list[str], list[Measured]]:
    """The names of the measures, and every example."""
    rows = examples.labelled()
    with ProcessPoolExecutor() as pool:
        by_repo = list(pool.map(partial(_measure_repo, mirror), rows, rows.values()))
    return by_repo[0][0], [example for _, measured in by_repo for example in measured]


def _measure_repo(
    mirror: Path, repo: str, commits: examples.Commits
) -> tuple[list[str], list[Measured]]:
    found = list(examples.collect(mirror, repo, commits))
    paired = [(example, example.pairs()) for example in found]
    names = list(next(pairs[0].evidence for _, pairs in paired if pairs))
    return names, [
        Measured(
            example.kind,
            example.row["repo"],
            np.array([[p.evidence[name] for name in names] for p in pairs]).reshape(-1, len(names)),
            np.array(list(map(example.is_expected, pairs)), dtype=bool),
        )
        for example, pairs in paired
    ]


def fit(names: list[str], measured: list[Measured]) -> Weights:
    """A logistic model of each example's best pair: any that is expected, or any at all."""
    bags, labels, counts = [], [], []
    for each in measured:
        is_rewrite, count = KINDS.get(each.kind, (False, 0))
        bag = each.evidence[each.expected] if is_rewrite else each.evidence
        if count and len(bag):
            bags.append(bag)
            labels.append(is_rewrite)
            counts.append(count)
    rows, sizes = np.vstack(bags), list(map(len, bags))
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    scaled = np.c_[(rows - mean) / spread, np.ones(len(rows))]
    starts, bag_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(bags)), sizes)

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        odds = scaled @ w
        best = np.maximum.reduceat(odds, starts)
        shares = np.exp(3 * (odds - best[bag_of]))  # a soft maximum
        totals = np.add.reduceat(shares, starts)
        chance = expit(best + np.log(totals) / 3)
        right = MISLABELLED + (1 - MISLABELLED) * np.where(labels, chance, 1 - chance)
        slope = np.where(labels, -1, 1) * (1 - MISLABELLED) * chance * (1 - chance) / right * counts
        gradient = scaled.T @ ((slope / totals)[bag_of] * shares) + SHRINKAGE * np.r_[w[:-1], 0]
        return SHRINKAGE / 2 * w[:-1] @ w[:-1] - counts @ np.log(right), gradient

    bounds = [(None, None) if name in EITHER_WAY else (0, None) for name in names] + [(None, None)]
    start = np.r_[np.full(len(names), 0.1), -3]
    found = regression.minimum(loss, start, bounds)
    plain = found[:-1] / spread
    values = regression.rounded(np.r_[plain, found[-1] - plain @ mean])
    return {name: value for name, value in zip([*names, "constant"], values, strict=True) if value}


def leaving_out_each(names: list[str], measured: list[Measured]) -> dict[str, Weights]:
    repos = sorted({each.repo for each in measured})
    return {repo: fit(names, [each for each in measured if each.repo != repo]) for repo in repos}


def chance_of(names: list[str], example: Measured, fitted: Weights) -> float:
    """Of its best pair; for a rewrite, of its best one with an expected function."""
    odds = example.evidence @ [fitted.get(name, 0) for name in names] + fitted["constant"]
    odds = odds[example.expected] if example.kind in ("edit", "write") else odds
    return float(expit(odds.max())) if len(odds) else 0.0


def print_curve(names: list[str], measured: list[Measured], folds: dict[str, Weights]) -> None:
    kinds = [*KINDS, "added unsure"]
    chances = {
        kind: np.array([chance_of(names, e, folds[e.repo]) for e in measured if e.kind == kind])
        for kind in kinds
    }
    print("chance", *(f"{kind:>{len(kind) + 1}}" for kind in kinds))
    for needed in CURVE:
        shares = (f"{100 * np.mean(chances[k] >= needed):{len(k) + 1}.1f}" for k in kinds)
        print(f"{needed:<6}", *shares, "<" * (needed == gate.THRESHOLD))


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("--folds", type=Path, help="write each repository's held-out weights here")
    arguments = parser.parse_args()
    names, measured = measure(arguments.mirror)
    folds = leaving_out_each(names, measured)
    print_curve(names, measured, folds)
    regression.write(weights, WEIGHTS=fit(names, measured))
    if arguments.folds:
        arguments.folds.write_text(json.dumps(folds, indent=1) + "\n")


if __name__ == "__main__":
    main()
