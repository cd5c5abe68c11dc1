"""Scores `fn match`, without the model, on queries that nothing was fitted or chosen on.

`python -m benchmarks.words.first_sight --mirror DIR [--fn PROGRAM]`.
The helpers were drawn at random, and the queries are model-written.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from benchmarks.fit import inputs
from benchmarks.mirror import Clone
from benchmarks.reuse import score
from benchmarks.words import queries
from fn_registry.cli.direct.match_text import WORTH_SHOWING


def judge(fn: str, root: Path, rows: list[score.Row]) -> Iterator[dict[str, bool]]:
    """For each row, the figures that it is a part of, and whether it counts towards them."""

    def run(*arguments: str, stdin: str = "") -> str:
        env = os.environ | {"FN_MODEL": "off"}
        return subprocess.check_output([fn, *arguments], cwd=root, env=env, input=stdin, text=True)

    listed = json.loads(run("list", "--all", "--format", "json"))
    names = {function["id"]: function["symbol"].rpartition(".")[2] for function in listed}
    asked = "".join(json.dumps({"text": row["text"]}) + "\n" for row in rows)
    answers = map(json.loads, run("match", "--jsonl", stdin=asked).splitlines())
    for row, answer in zip(rows, answers, strict=True):
        hits = answer["top"]
        found = [{"path": hit["path"], "name": names.get(hit["id"])} for hit in hits]
        right = [place in row["expected"] for place in found]
        is_hidden = not hits or hits[0]["confidence"] < WORTH_SHOWING
        if row["expected"]:
            hides_it = any(right) and is_hidden
            yield {"top1": any(right[:1]), "top3": any(right), "top3, but not shown": hides_it}
        else:
            yield {"absent, confident": answer["high_confidence"], "absent, not shown": is_hidden}


def summary(judged: list[dict[str, bool]]) -> str:
    figures = dict.fromkeys(name for facts in judged for name in facts)
    counted = {name: [facts[name] for facts in judged if name in facts] for name in figures}
    return "; ".join(f"{name} {sum(facts)}/{len(facts)}" for name, facts in counted.items())


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("--fn", type=os.path.abspath, default=Path(sys.executable).with_name("fn"))
    arguments = parser.parse_args()
    for wording, some in groupby(queries.read("held_out"), itemgetter("wording")):
        judged = []
        for (name, commit), rows in groupby(some, itemgetter("repo", "commit")):
            with tempfile.TemporaryDirectory() as root:
                Clone(arguments.mirror, name).check_out(commit, Path(root))
                own = list(judge(arguments.fn, Path(root), list(rows)))
            print(f"  {name}: {summary(own)}")
            judged += own
        print(f"All {wording} queries: {summary(judged)}")


if __name__ == "__main__":
    main()
