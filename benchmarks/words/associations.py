"""Writes the table of associated words, from the documented functions of public projects.

Each word of a description that the function's name, signature and place lack is put down to one of
the name's words, or to none, by expectation-maximisation (IBM Model 1).
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log1p
from pathlib import Path

import numpy as np

from benchmarks.fit import inputs
from benchmarks.mirror import Clone
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.words import associations

# None of them may have queries in this folder.
PROJECTS = Path(__file__).with_name("documented.tsv")

_FUNCTIONS_EACH, _WORDS_EACH = 8000, 12
_ROUNDS = 5
_IMAGINED_USES = 20  # of each name's word, so that a rare one says little
_MIN_PROJECTS, _COUNTED_FOR_A_PROJECT = 2, 2
_MIN_LIFT, _FULL_LOG_LIFT = 2, 5
_FORWARDS = 0.6  # of a strength; the rest is for the two words in each other's roles
_NONE = ""
_DOCUMENTED = """
    SELECT w.name, w.summary, min(w.signature || ' ' || w.place)
    FROM words_fts w JOIN functions f ON f.rowid = w.rowid
    WHERE f.kind IN ('function', 'method') AND w.name != '' AND w.summary != ''
    GROUP BY 1, 2 ORDER BY 1, 2
"""

Said = tuple[str, list[str]]  # a description's word, and the name's words


def _said_in(mirror: Path, repo: str, commit: str) -> Iterator[Said]:
    with tempfile.TemporaryDirectory() as root:
        Clone(mirror, repo).check_out(commit, Path(root))
        workspace = Workspace.find(root)
        workspace.refresh()
        with workspace.index() as index:
            rows = index.db.execute(_DOCUMENTED).fetchall()
    for name, summary, around in random.Random(0).sample(rows, min(len(rows), _FUNCTIONS_EACH)):
        named, known = list(dict.fromkeys(name.split())), f"{name} {around}".split()
        words = list(dict.fromkeys(summary.removeprefix(f"{name} ").split()))[:_WORDS_EACH]
        yield from ((word, named) for word in words if word not in known)


def _lifts(projects: list[list[Said]]) -> Iterator[tuple[str, str, float]]:
    """How many times likelier a description's word is where the name has another."""
    pairs: dict[tuple[str, str], int] = {}
    links, projects_with = [], Counter[int]()
    for project in projects:
        own = [
            [pairs.setdefault((word, other), len(pairs)) for other in (*named, _NONE)]
            for word, named in project
        ]
        projects_with.update(set().union(*own))
        links += own
    pair, use = np.concatenate(links), np.repeat(range(len(links)), list(map(len, links)))
    said, named = (np.unique(side, return_inverse=True)[1] for side in zip(*pairs, strict=True))

    def chances(counts: np.ndarray) -> np.ndarray:
        return counts / (np.bincount(named, counts)[named] + _IMAGINED_USES)

    counts = np.zeros(len(pairs))
    for number in range(_ROUNDS):
        odds = chances(counts)[pair] if number else np.ones(len(pair))
        counts = np.bincount(pair, odds / np.bincount(use, odds)[use])
    spread = np.array([projects_with[number] for number in range(len(pairs))])
    anywhere = np.bincount(said, counts)[said] / counts.sum()
    lifts = chances(np.minimum(counts, spread * _COUNTED_FOR_A_PROJECT)) / anywhere
    for (word, other), lift, count in zip(pairs, lifts, spread, strict=True):
        if other != _NONE and count >= _MIN_PROJECTS and lift > _MIN_LIFT:
            yield word, other, lift


def _lines(lifts: Iterator[tuple[str, str, float]]) -> Iterator[str]:
    strengths: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for word, other, lift in lifts:
        strength = min(1, log1p(lift) / _FULL_LOG_LIFT)
        strengths[word][other] += strength * _FORWARDS
        strengths[other][word] += strength * (1 - _FORWARDS)
    yield "stem\ttenths and stems"
    for word, others in sorted(strengths.items()):
        groups = defaultdict(list)
        for other, strength in sorted(others.items()):
            groups[round(10 * strength)].append(other)
        strongest_first = sorted(groups.items(), reverse=True)
        yield "\t".join([word, *(f"{tenths} {' '.join(some)}" for tenths, some in strongest_first)])


def main() -> None:
    mirror = inputs.arguments(__doc__, "mirror").parse_args().mirror
    pinned = map(str.split, PROJECTS.read_text("utf-8").splitlines())
    projects = [list(_said_in(mirror, repo, commit)) for repo, commit in pinned]
    text = "".join(f"{line}\n" for line in _lines(_lifts(projects)))
    Path(associations.TABLE).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
