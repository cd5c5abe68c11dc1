"""Fits the chance that a maintainer would act: `python -m benchmarks.findings.fit --mirror DIR`.

It prints the figures with each repository left out in turn, and writes the weights.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.findings import examples
from benchmarks.fit import inputs, regression
from benchmarks.rewrites import examples as rewrites
from fn_registry.match import model
from fn_registry.match.code import gate, worth_weights

# A maintainer did act on these, and they are the rewordings that the labelled findings lack.
REWRITES = ("edit", "write")
REWRITE_COUNTS = 1.5
SHRINKAGE = 8.0
CURVE = (gate.WORTH_TELLING, 0.28, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8)

Weights = dict[str, float]


class Measured(NamedTuple):
    label: str
    repo: str
    pairs: list[dict[str, float]]  # the measures of each, the likeliest first

    def chance(self, weights: Weights) -> float:
        return max((model.chance(measures, weights) for measures in self.pairs), default=0.0)


def measure(mirror: Path) -> list[Measured]:
    sources = (
        (examples.of_findings, examples.by_repo("fitted.jsonl")),
        (examples.of_rewrites, rewrites.labelled()),
    )
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(_measure_repo, read, mirror, repo, rows)
            for read, by_repo in sources
            for repo, rows in by_repo.items()
        ]
        return [measured for job in jobs for measured in job.result()]


def _measure_repo(read, mirror: Path, repo: str, rows) -> list[Measured]:
    found = []
    for row, pairs, review in read(mirror, repo, rows):
        likeliest_first = sorted(pairs, key=lambda pair: -pair.chance)
        found.append(
            Measured(row["label"], repo, [review.weighed(p).measures for p in likeliest_first])
        )
    return found


def fit(measured: list[Measured]) -> Weights:
    """The rewrites help to rank. They are all right, so the chance is set by the findings alone."""
    rows = [row for row in measured if row.pairs]
    names = list(rows[0].pairs[0])
    values = np.array([[row.pairs[0][name] for name in names] for row in rows])
    is_rewrite = np.array([row.label in REWRITES for row in rows])
    right = is_rewrite | np.array([row.label == "right" for row in rows])
    mean, spread = values.mean(0), values.std(0) + 0.05
    scaled, counts = (values - mean) / spread, np.where(is_rewrite, REWRITE_COUNTS, 1.0)
    bounds = [(0, None)] * len(names) + [(None, None)]
    *ranking, _ = regression.logistic(_with_constant(scaled), right, counts, SHRINKAGE, bounds)
    odds, findings = scaled @ ranking, ~is_rewrite
    slope, constant = regression.logistic(
        _with_constant(odds[findings]), right[findings], counts[findings], 0, [(None, None)] * 2
    )
    plain = slope * np.array(ranking) / spread
    found = regression.rounded(np.r_[plain, constant - plain @ mean])
    return {name: w for name, w in zip([*names, model.CONSTANT], found, strict=True) if w}


def _with_constant(values: np.ndarray) -> np.ndarray:
    return np.c_[values, np.ones(len(values))]


def print_curve(measured: list[Measured], folds: dict[str, Weights]) -> None:
    labels = np.array([row.label for row in measured])
    chances = np.array([row.chance(folds[row.repo]) for row in measured])
    print("needed  told  right  wrong  confidence  right kept   edit  write")
    for needed in CURVE:
        is_told = chances >= needed
        told = is_told & ~np.isin(labels, REWRITES)
        shares = (
            *(np.mean(labels[told] == label) for label in ("right", "wrong")),
            chances[told].mean(),
            *(is_told[labels == label].mean() for label in ("right", *REWRITES)),
        )
        cells = (
            f"{100 * s:{width}.1f}" for s, width in zip(shares, (6, 6, 11, 11, 6, 6), strict=True)
        )
        print(f"{needed:<6} {told.sum():5}", *cells, "<" * (needed == gate.WORTH_TELLING))


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("--folds", type=Path, help="write each repository's held-out weights here")
    arguments = parser.parse_args()
    measured = measure(arguments.mirror)
    repos = sorted({row.repo for row in measured})
    folds = {repo: fit([row for row in measured if row.repo != repo]) for repo in repos}
    print_curve(measured, folds)
    regression.write(worth_weights, WEIGHTS=fit(measured))
    if arguments.folds:
        arguments.folds.write_text(json.dumps(folds, indent=1) + "\n")


if __name__ == "__main__":
    main()
