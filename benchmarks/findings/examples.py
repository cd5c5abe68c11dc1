"""Turns labelled findings and real rewrites into the pairs that `worth` would weigh for each."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.rewrites import examples as rewrites
from benchmarks.rewrites.snapshots import Snapshots
from fn_registry.core.action import Change
from fn_registry.match.code import gate
from fn_registry.match.code.engine import Review
from fn_registry.match.code.evidence import Pair

DATA = Path(__file__).parent


class Example(NamedTuple):
    row: dict  # its `label` is right, arguable or wrong, or edit or write for a real rewrite
    pairs: list[Pair]  # with the function that the row names; none if they are no longer alike
    review: Review


def by_repo(name: str) -> dict[str, list[dict]]:
    rows = defaultdict(list)
    for row in map(json.loads, (DATA / name).read_text("utf-8").splitlines()):
        rows[row["repo"]].append(row)
    return rows


def of_findings(mirror: Path, repo: str, rows: list[dict]) -> Iterator[Example]:
    """A repository's rows are all from one range."""
    print(repo, file=sys.stderr)
    snapshots = Snapshots(mirror, repo)
    snapshots.go_to(rows[0]["head"], [row["path"] for row in rows])
    corpora = snapshots.review().corpus
    for path in sorted({row["path"] for row in rows}):
        old, new = (snapshots.text(f"{rows[0][end]}:{path}") for end in ("base", "head"))
        change = Change(path, old, new)
        review = snapshots.review(change)
        review.corpus = corpora
        pairs = sorted(review.pairs(change), key=lambda pair: -pair.chance)
        for row in (row for row in rows if row["path"] == path):
            yield Example(row, [pair for pair in pairs if _is_about(row, pair)][:1], review)


def of_rewrites(mirror: Path, repo: str, commits: rewrites.Commits) -> Iterator[Example]:
    cases = {
        commit: kept
        for commit, rows in commits.items()
        if (kept := [(kind, row) for kind, row in rows if kind in ("edit", "write")])
    }
    for example in rewrites.collect(mirror, repo, cases):
        if example.kind != "renamed":
            expected = list(filter(example.is_expected, example.pairs()))
            for pair in expected:
                pair.chance = gate.chance(pair)
            alike = [pair for pair in expected if gate.is_to_weigh(pair)]
            yield Example(example.row | {"label": example.kind}, alike, example.review)


def _is_about(row: dict, pair: Pair) -> bool:
    stored = pair.stored
    is_named = (stored.path, stored.symbol) == (row["existing_path"], row["existing_symbol"])
    is_there = pair.line <= row["end_line"] and row["line"] <= pair.end_line
    return is_named and is_there and pair.is_whole != row["is_block"]
