"""Writes the table of associated words, from the documented functions of public projects.

Each word of a description that the function's name, signature and place lack is put down to one of
the name's words, or to none, by expectation-maximisation (IBM Model 1). `paraphrases.tsv` adds to
that. It is model-written, from a list of the common words of names and without sight of a query.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, product
from math import exp, log, log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.fit import inputs
from benchmarks.words import indexes
from fn_registry.match.words import associations
from fn_registry.terms import stems

# None of them may have queries in this folder.
PROJECTS = Path(__file__).with_name("documented.tsv")
PARAPHRASES = Path(__file__).with_name("paraphrases.tsv")

_FUNCTIONS_EACH, _WORDS_EACH = 8000, 12
_ROUNDS = 5
_IMAGINED_USES = 20  # of each name's word, so that a rare one says little
_MIN_PROJECTS, _COUNTED_FOR_A_PROJECT = 2, 2
_MIN_LIFT, _FULL_LOG_LIFT = 2, 5
# What a link adds to a strength, and what it adds for the two words in each other's roles.
_COUNTED, _NEARLY_ALWAYS, _OFTEN = (0.48, 0.32), (0.5, 0.25), (0.3, 0.15)
_COUNTED_NAMES_EACH, _IMAGINED_NAMES, _MIN_NAMES = 1500, 5, 3
_NONE = ""
_DOCUMENTED = """
    SELECT w.name, w.summary, min(w.signature || ' ' || w.place)
    FROM words_fts w JOIN functions f ON f.rowid = w.rowid
    WHERE f.kind IN ('function', 'method') AND w.name != '' AND w.summary != ''
    GROUP BY 1, 2 ORDER BY 1, 2
"""

Said = tuple[str, list[str]]  # a description's word, and the name's words
Link = tuple[str, str, float]  # a description's word, a name's word, and a part of their strength


class Documented(NamedTuple):
    named: list[str]
    described: list[str]
    around: list[str]  # in the signature and the place


def _documented_in(mirror: Path, repo: str, commit: str) -> Iterator[Documented]:
    with (
        tempfile.TemporaryDirectory() as root,
        indexes.of_commit(mirror, repo, commit, Path(root)) as index,
    ):
        rows = index.db.execute(_DOCUMENTED).fetchall()
    for name, summary, around in random.Random(0).sample(rows, min(len(rows), _FUNCTIONS_EACH)):
        words = list(dict.fromkeys(summary.removeprefix(f"{name} ").split()))[:_WORDS_EACH]
        yield Documented(list(dict.fromkeys(name.split())), words, around.split())


def _said_otherwise(project: list[Documented]) -> list[Said]:
    return [
        (word, named)
        for named, described, around in project
        for word in described
        if word not in named + around
    ]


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


def _counted_links(projects: list[list[Documented]]) -> Iterator[Link]:
    for word, other, lift in _lifts(list(map(_said_otherwise, projects))):
        strength = min(1, log1p(lift) / _FULL_LOG_LIFT)
        yield word, other, strength * _COUNTED[0]
        yield other, word, strength * _COUNTED[1]


def _written_links() -> Iterator[Link]:
    best: dict[tuple[str, str], tuple[float, float]] = {}  # several words may have one stem
    for line in PARAPHRASES.read_text("utf-8").splitlines()[1:]:
        named, *columns = line.split("\t")
        for column, parts in zip(columns, (_NEARLY_ALWAYS, _OFTEN), strict=False):
            for pair in product(stems.in_order(column), stems.in_order(named)):
                best[pair] = max(parts, best.get(pair, parts))
    for (word, other), (forwards, backwards) in best.items():
        if word != other:
            yield word, other, forwards
            yield other, word, backwards


def _surprises(projects: list[list[Documented]]) -> dict[str, float]:
    """For a name's word, how unusual it is for the description to leave it out."""
    met, said = Counter[str](), Counter[str]()
    for named, described, _ in chain(*(project[:_COUNTED_NAMES_EACH] for project in projects)):
        met.update(named)
        said.update(word for word in named if word in described)
    imagined = _IMAGINED_NAMES * exp(-associations.USUAL_SURPRISE)
    return {
        word: log((count + _IMAGINED_NAMES) / (count - said[word] + imagined))
        for word, count in met.items()
        if count >= _MIN_NAMES
    }


def _line(key: str, strengths: dict[str, float]) -> str:
    groups = defaultdict(list)
    for other, strength in sorted(strengths.items()):
        groups[round(10 * strength)].append(other)
    strongest_first = sorted(groups.items(), reverse=True)
    return "\t".join([key, *(f"{tenths} {' '.join(some)}" for tenths, some in strongest_first)])


def main() -> None:
    mirror = inputs.arguments(__doc__, "mirror").parse_args().mirror
    pinned = map(str.split, PROJECTS.read_text("utf-8").splitlines())
    projects = [list(_documented_in(mirror, repo, commit)) for repo, commit in pinned]
    strengths: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for word, other, part in chain(_counted_links(projects), _written_links()):
        strengths[word][other] = min(1, strengths[word][other] + part)
    lines = ["stem\ttenths and stems", _line(associations.SURPRISES, _surprises(projects))]
    lines += [_line(word, others) for word, others in sorted(strengths.items())]
    Path(associations.TABLE).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
