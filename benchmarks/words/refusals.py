"""What `fn new` says of functions that exist: `python -m benchmarks.words.refusals --mirror DIR`.

A search is offered as a description, with its first longer words as the name. A documented
function is offered as it is, and is itself left out of the answers.
"""

import random
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from unittest import mock

from benchmarks.fit import inputs
from benchmarks.reuse import score
from benchmarks.words import indexes, queries
from benchmarks.words.first_sight import summary
from fn_registry.authoring import duplicates, nearest
from fn_registry.authoring.nearest import could_serve
from fn_registry.store.reader import Entry, Index
from fn_registry.terms import tokeniser

_CASES = Path(__file__).parents[1] / "tasks/cases.jsonl"
_OFFERED_EACH = 30  # in each repository


def _of_search(index: Index, row: score.Row) -> dict[str, bool]:
    is_right = partial(queries.is_expected, row)
    name = "_".join([word for word in tokeniser.split(row["text"]) if len(word) > 3][:3])
    lang = index.by_path([row["expected"][0]["path"]], unlisted=True)[0].lang
    refused_for = duplicates.likely_duplicate(index, name, lang, row["text"], ())
    shown = nearest.ranked(index, f"{name} {row['text']}", lang)[:3]
    return {
        "paraphrases refused for the helper": bool(refused_for and is_right(refused_for)),
        "for another": bool(refused_for and not is_right(refused_for)),
        "helper among the nearest": any(is_right(each.entry) for each in shown),
    }


def _of_documented(index: Index, seed: str) -> Iterator[dict[str, bool]]:
    fitting = [e for e in indexes.entries(index) if e.description and e.kind == "function"]
    fitting = [entry for entry in fitting if could_serve(entry, entry.lang)]
    for new in random.Random(seed).sample(fitting, _OFFERED_EACH):

        def could_another(entry: Entry, lang: str, own: str = new.id) -> bool:
            return entry.id != own and could_serve(entry, lang)

        with mock.patch.object(nearest, "could_serve", could_another):
            refused_for = duplicates.likely_duplicate(
                index, new.name, new.lang, new.description, ()
            )
        yield {"existing functions refused for another": bool(refused_for)}


def main() -> None:
    mirror = inputs.arguments(__doc__, "mirror").parse_args().mirror
    place = itemgetter("repo", "commit")
    searches = sorted((r for r in score.read_rows(_CASES) if r["kind"] == "search"), key=place)
    judged = []
    for (name, commit), rows in groupby(searches, place):
        with (
            tempfile.TemporaryDirectory() as root,
            indexes.of_commit(mirror, name, commit, Path(root)) as index,
        ):
            judged += [_of_search(index, row) for row in rows]
            judged += _of_documented(index, name)
    print(summary(judged))


if __name__ == "__main__":
    main()
