"""Scores searches in words, and fits their weights: `python -m benchmarks.words --mirror DIR`.

Each ranking is a softmax over a query's candidates, and each confidence a logistic regression on
the first five. With a model at hand, the weights that go with it are scored and fitted too.
"""

import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import folds
from benchmarks.fit import inputs, regression
from benchmarks.reuse import score
from benchmarks.words import indexes, queries
from fn_registry.cli.direct.match_text import WORTH_SHOWING
from fn_registry.core.repo import Repo
from fn_registry.match.semantic import folder
from fn_registry.match.words import search, weights
from fn_registry.match.words.question import Question
from fn_registry.store.reader import Entry, Index
from fn_registry.terms import tokeniser

# The queries mostly ask for plain functions, so a free fit would bury the other sorts. And no
# query tells a shared function from its private copy, or from a library's.
_BOUNDS = {
    **dict.fromkeys(("class", "method", "long function", "overrides"), (-1.5, 0)),
    "of an interface": (-1, 0),
    **dict.fromkeys(("nested", "test helper"), (-2, -1)),
    **dict.fromkeys(("one-liner", "tiny"), (-0.8, 0)),
    "heaviest word missing": (None, 0),
    "the very name": (2, None),
    "a callable one fits": (-6, -6),
    # These overlap, and a fit would otherwise count a word against the definition that has it.
    **dict.fromkeys(("in the name", "in the heading", "in the body", "anywhere"), (0, None)),
    **dict.fromkeys(("words found", "name asked for"), (0, None)),
    # Or a close associate would count for more than the word itself.
    "associated in the name": (0, 4),
    "associated anywhere": (0, 7),
    "name associated": (0, 3),
    "not public": (-0.1, -0.1),
    "of a library": (-0.2, -0.2),
}
_FREE = (None, None)
_ODDS_INPUTS = (
    *("score", "share among rivals", "heaviest word missing", "weight found", "summary asked for"),
    *("the very name", "words that nothing has", "long question", "large repository"),
    *("many candidates", "close in meaning", "constant"),
)
_RANKING_PENALTY, _ODDS_PENALTY = 0.2, 0.5
_CALIBRATED_HITS = 5
_FOLDS = 5
_STRAY = "own names with a stray word"
_NAMED_EACH = 14  # in each repository

Weights = dict[str, float]


class Example(NamedTuple):
    source: str
    question: Question
    found: list[search.Candidate]
    right: set[int] | None  # rows; None where nothing does the job
    compare: Callable[[list[Entry]], list[dict[str, float]]]
    sort: str = ""


def _example(source: str, index: Index, text: str, is_right: Callable | None) -> Example:
    def compare(entries: list[Entry]) -> list[dict[str, float]]:
        from fn_registry.match.semantic import model, similarity

        return similarity.measure(Repo(index.root), model.load(folder.at_hand()), text, entries)

    question = search.as_typed(index, text)
    found = search.candidates(index, question, search.MEASURED)
    right = {each.entry.rowid for each in found if is_right(each.entry)} if is_right else None
    return Example(source, question, found, right, compare)


def _of_repositories(mirror: Path, scratch: Path) -> Iterator[Example]:
    rows = queries.read("fitted")
    for name, commit in dict.fromkeys((row["repo"], row["commit"]) for row in rows):
        index = indexes.of_commit(mirror, name, commit, scratch / name.replace("/", "+"))
        for row in (row for row in rows if row["repo"] == name):
            is_right = partial(queries.is_expected, row) if row["expected"] else None
            example = _example(name, index, row["text"], is_right)
            yield example._replace(sort=row["wording"])
        yield from _by_own_name(name, index)


def _by_own_name(source: str, index: Index) -> Iterator[Example]:
    """The written queries do not give a definition's name, and ask only for plain functions.

    These ask for any sort by its name, every second one with a stray word from another's.
    """

    def words(entry: Entry) -> list[str]:
        return tokeniser.split(entry.symbol.rpartition(".")[2])

    public = (
        e for e in indexes.entries(index) if e.visibility == "public" and not e.is_test_helper
    )
    named = sorted((entry for entry in public if len(words(entry)) > 1), key=lambda e: e.id)
    chance = random.Random(source)
    for number, wanted in enumerate(map(words, chance.sample(named, _NAMED_EACH))):
        text = " ".join(wanted + words(chance.choice(named))[-1:] * (number % 2))
        example = _example(source, index, text, lambda e, wanted=wanted: words(e) == wanted)
        yield example._replace(sort=_STRAY if number % 2 else "own names")


def _of_small_registries(scratch: Path) -> Iterator[Example]:
    """The matcher's prompts, for cards, shell functions, long sentences and Spanish."""
    for name, bare in (("first", False), ("second", True)):
        index, jobs = folds.registry(scratch / name, name, bare)
        for row in score.read_rows(folds.DATA / name / "queries.jsonl"):

            def is_right(entry: Entry, job: str = row["job"], jobs: dict = jobs) -> bool:
                return jobs.get(entry.rowid) == job

            if row["tool"] == "prompt":
                example = _example(f"{name} set", index, row["text"], row["job"] and is_right)
                yield example._replace(sort="small registries")


def _with_model(examples: list[Example], by: Weights) -> Iterator[Example]:
    for example in examples:
        found = search.rank(example.found, by)[: search.COMPARED_BY_MODEL]
        more = example.compare([each.entry for each in found]) if found else []
        yield example._replace(
            found=[
                search.Candidate(c.entry, c.measures | m) for c, m in zip(found, more, strict=True)
            ]
        )


def _fit(examples: list[Example]) -> tuple[Weights, Weights]:
    by = _fit_ranking([e for e in examples if any(_labels(e, e.found))])
    rows, right = [], []
    # Those always have an answer, so they would teach that a missing word is no bad sign.
    for example in (example for example in examples if example.sort != _STRAY):
        ranked = search.rank(example.found, by)
        first = ranked[:_CALIBRATED_HITS]
        rows += [search.odds_inputs(each, ranked, example.question) for each in first]
        right += _labels(example, first)
    names = [name for name in _ODDS_INPUTS if name in rows[0]]
    x, y = np.array([[row[name] for name in names] for row in rows]), np.array(right)
    odds = regression.logistic(x, y, np.ones(len(y)), _ODDS_PENALTY, [_FREE] * len(names))
    return by, dict(zip(names, odds, strict=True))


def _fit_ranking(examples: list[Example]) -> Weights:
    names = list(examples[0].found[0].measures)
    x = np.array([list(each.measures.values()) for e in examples for each in e.found])
    right = np.array([label for e in examples for label in _labels(e, e.found)])
    sizes = [len(example.found) for example in examples]
    bounds = [_BOUNDS.get(name, _FREE) for name in names]
    fitted = regression.softmax(x, right, sizes, _RANKING_PENALTY, bounds)
    return dict(zip(names, fitted, strict=True))


def _labels(example: Example, some: list[search.Candidate]) -> list[bool]:
    return [each.entry.rowid in (example.right or ()) for each in some]


def _print_validated(title: str, examples: list[Example]) -> None:
    """Each source answered with weights that were fitted without it."""
    answers = []  # the sort, whether answerable, labels, confidence
    sources = list(dict.fromkeys(example.source for example in examples))
    for fold in (sources[start::_FOLDS] for start in range(_FOLDS)):
        by, odds = _fit([example for example in examples if example.source not in fold])
        for example in (example for example in examples if example.source in fold):
            ranked = search.rank(example.found, by)
            chance = search.chance(ranked[0], ranked, example.question, odds) if ranked else 0.0
            labels = _labels(example, ranked[:3])
            answers.append((example.sort, example.right is not None, labels, chance))
    print(title)
    for label in dict.fromkeys(example.sort for example in examples):
        asked = [(hits, c) for sort, has, hits, c in answers if sort == label and has]
        absent = [c for sort, has, _, c in answers if sort == label and not has]
        shares = {
            "top1": [any(hits[:1]) for hits, _ in asked],
            "top3": [any(hits) for hits, _ in asked],
            "top3, but not shown": [any(h) and c < WORTH_SHOWING for h, c in asked],
            "absent, confident": [c >= search.CONFIDENT for c in absent],
            "absent, nothing shown": [c < WORTH_SHOWING for c in absent],
        }
        figures = "; ".join(f"{name} {100 * np.mean(of):.1f}" for name, of in shares.items() if of)
        print(f"  {label} ({len(asked)} and {len(absent)} absent): {figures}")
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
        right = [any(hits[:1]) for _, _, hits, chance in answers if low <= chance < high]
        print(f"  confidence from {low}: {sum(right)} right of {len(right)}")


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("--fit", action="store_true", help="write match/words/weights.py again")
    arguments = parser.parse_args()
    rankings, odds = dict(weights.RANKINGS), dict(weights.ODDS)
    with tempfile.TemporaryDirectory() as scratch:
        examples = list(_of_repositories(arguments.mirror, Path(scratch)))
        examples += _of_small_registries(Path(scratch))
        rankings["words"], odds["words"] = _fit(examples)
        _print_validated("Without the model", examples)
        if folder.at_hand():
            examples = list(_with_model(examples, rankings["words"]))
            rankings["model"], odds["model"] = _fit(examples)
            _print_validated("With the model", examples)
    if arguments.fit:
        regression.write(weights, RANKINGS=rankings, ODDS=odds)


if __name__ == "__main__":
    main()
