"""Turns the labelled rows into what the code matcher would see for each."""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.rewrites.snapshots import Snapshots
from fn_registry.core.action import Change
from fn_registry.match import veto
from fn_registry.match.code import engine, evidence, vetoes
from fn_registry.match.code.changes import Added
from fn_registry.match.code.corpus import Rarity
from fn_registry.store import code
from fn_registry.terms import code_shape, code_words

DATA = Path(__file__).parent
_RENAMED_PER_COMMIT = 3
_OTHER_NAMES = """
    item entry current found given piece thing source target outcome amount element record
    candidate subject chosen incoming first second latest
""".split()  # noqa: SIM905

Commits = dict[str, list[tuple[str, dict]]]  # the rows at each, with their kinds


@dataclass
class Example:
    """`kind` is edit or write for a real rewrite, a row's label, or renamed for a made-up copy."""

    kind: str
    row: dict
    searches: list[tuple[Added, list[code.Stored], Rarity]]
    review: engine.Review

    def pairs(self) -> list[evidence.Pair]:
        return [pair for pair in self.candidates() if not veto.first(vetoes.VETOES, pair)]

    def candidates(self) -> list[evidence.Pair]:
        """The pairs on the row's lines, before any veto."""
        first, last = self.row["lines"]
        return [
            pair
            for added, nearest, rarity in self.searches
            for pair in evidence.pairs(added, nearest, rarity)
            if pair.line <= last and pair.end_line >= first and pair.stored.path != added.path
            if (pair.stored.path, pair.stored.name) not in self.row.get("unlabelled", ())
        ]

    def is_expected(self, pair: evidence.Pair) -> bool:
        names = {(e["path"], re.split(r"[.:#]", e["symbol"])[-1]) for e in self.row["expected"]}
        return (pair.stored.path, pair.stored.name) in names


def labelled() -> dict[str, Commits]:
    """By repository."""
    rows = defaultdict(lambda: defaultdict(list))
    for case in sorted(read_rows("cases.jsonl"), key=lambda case: case["date"]):
        row = {**case, "path": case["query_path"], "lines": case["query_lines"]}
        rows[case["repo"]][case["parent"]] += [("edit", row), ("write", row)]
    for name, mark in (("new-functions.jsonl", ""), ("additions.jsonl", "added ")):
        for row in read_rows(name):
            if row["label"] != "unsure" or mark:
                rows[row["repo"]][row["head"]].append((mark + row["label"], row))
    return {repo: dict(commits) for repo, commits in rows.items()}


def collect(mirror: Path, repo: str, commits: Commits) -> Iterator[Example]:
    print(repo, file=sys.stderr)
    snapshots = Snapshots(mirror, repo)
    for commit, rows in commits.items():
        snapshots.go_to(commit, [row["path"] for _, row in rows])
        corpora = snapshots.review().corpus
        for kind, row in rows:
            yield _example(snapshots, corpora, commit, kind, row)
        yield from _renamed(snapshots, repo, commit)


def read_rows(name: str) -> list[dict]:
    return list(map(json.loads, (DATA / name).read_text("utf-8").splitlines()))


def _example(snapshots: Snapshots, corpora: Callable, commit: str, kind: str, row: dict) -> Example:
    """As score_check.py puts it: a change that adds the row's lines, or its whole file."""
    path, (first, last) = row["path"], row["lines"]
    new = snapshots.text(f"{commit}:{path}")
    lines = new.split("\n")
    old = "" if kind == "write" else "\n".join(lines[: first - 1] + lines[last:])
    review = snapshots.review(Change(path, old, new))
    review.corpus = corpora
    searches = [
        (added, review.nearest(added), review.corpus(added.scope).rarity)
        for added in review.files[path].additions
        if added.line <= last and added.end_line >= first
    ]
    if "base" in row:  # its label covers only what stood there
        others = {(near.path, near.name) for _, nearest, _ in searches for near in nearest}
        later = {
            (p, name) for p, name in others if name not in snapshots.text(f"{row['base']}:{p}")
        }
        row = {**row, "unlabelled": later}
    return Example(kind, row, searches, review)


def _renamed(snapshots: Snapshots, repo: str, commit: str) -> Iterator[Example]:
    """Copies under another name, with other local names: rewrites that need no label."""
    draw, review = random.Random(commit), snapshots.review()
    select = "SELECT rowid FROM code WHERE length(body) BETWEEN 150 AND 900 ORDER BY body, rowid"
    rows = [row for (row,) in snapshots.db.execute(select)]
    for stored in code.by_rowid(snapshots, draw.sample(rows, min(len(rows), _RENAMED_PER_COMMIT))):
        if stored.kind != "function":
            continue
        body = _with_other_locals(stored.body, draw)
        added = Added("elsewhere/copy", stored.scope, 1, body.split("\n"))
        kept = draw.sample(sorted(code_words.words(stored.name)) or [""], draw.randrange(2))
        added.symbol = added.name = "_".join(["derive", *kept, draw.choice(_OTHER_NAMES)])
        added.is_whole, added.kind, added.header = True, "function", code_words.terms(added.name)
        expected = [{"path": stored.path, "symbol": stored.symbol}]
        row = {"repo": repo, "path": added.path, "lines": [1, added.end_line], "expected": expected}
        search = (added, review.nearest(added), review.corpus(added.scope).rarity)
        yield Example("renamed", row, [search], review)


def _with_other_locals(body: str, draw: random.Random) -> str:
    """A name that is assigned or is declared by a loop; half the time, parameters too."""
    bound = re.findall(r"(?<![.\w])(\w+)(?=(?:, \w+)* (?::?=|in|of) )", body)
    if draw.randrange(2):
        bound += re.findall(r"(?<![.\w])[a-z]\w*\b(?![(.:])", re.sub(r'"[^"\n]*"', "", body))
    names = [n for n in dict.fromkeys(bound) if code_shape.tokens(n) == [code_shape.LOCAL]]
    others = dict(zip(names, draw.sample(_OTHER_NAMES, len(_OTHER_NAMES)), strict=False))
    return re.sub(r'"[^"\n]*"|\.?\w+', lambda found: others.get(found[0], found[0]), body)
