"""Splits the reuse benchmark by job and by source of traffic, and scores the matcher on it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks import background as counting
from benchmarks.reuse import score
from fn_registry.index import update
from fn_registry.index.reader import Index
from fn_registry.match import background, matcher
from fn_registry.workspace import Workspace

DATA = Path(__file__).with_name("reuse")
FITTED_SETS = ("first", "second")
UNSEEN_SET = "third"
FOLDS = 4


class Part(NamedTuple):
    """The queries of one fold, and an index that knows nothing of that fold's traffic."""

    name: str
    fold: int
    index: Index
    jobs: dict[int, str]  # by row
    queries: list[score.Row]


def read_everyday(path: Path | None) -> list[score.Row]:
    rows = score.read_rows(path) if path else []
    return [{**row, "kind": "everyday", "job": None, "tool": "Bash"} for row in rows]


def parts(
    folder: Path, names: Iterable[str], everyday: list[score.Row], bare: bool = False
) -> Iterator[Part]:
    sources = sorted({row["source"] for row in everyday})
    for fold in range(FOLDS):
        traffic = [row for row in everyday if sources.index(row["source"]) % FOLDS == fold]
        held_out = {row["source"] for row in traffic}
        shares = _shares_without([row for row in everyday if row["source"] not in held_out])
        for name in names:
            queries = score.read_rows(DATA / name / "queries.jsonl")
            own = [q for at, q in enumerate(queries) if _number(q, at) % FOLDS == fold]
            with mock.patch.object(background, "shares", lambda shares=shares: shares):
                index, jobs = registry(folder / f"{name}-{fold}-{bare}", name, bare)
            yield Part(name, fold, index, jobs, own + traffic)


def registry(root: Path, name: str, bare: bool = False) -> tuple[Index, dict[int, str]]:
    functions = score.read_rows(DATA / name / "functions.jsonl")
    score.write_registry(root, functions, bare)
    workspace = Workspace.find(str(root))
    size = update.update(workspace.repo, workspace.config).functions
    index, job_of = workspace.index(), {each["name"]: each["job"] for each in functions}
    entries = index.by_rowid(range(1, size + 1))
    return index, {entry.rowid: job_of[Path(entry.path).stem] for entry in entries}


def answer(index: Index, jobs: dict[int, str], query: score.Row) -> score.Answer:
    result = matcher.match(index, query["text"], query["tool"], query.get("file_path", ""))
    return score.Answer([jobs[hit.entry.rowid] for hit in result.hits], result.confident)


def _number(query: score.Row, position: int) -> int:
    return int(query["job"][1:]) if query["job"] else position


def _shares_without(training: list[score.Row]) -> dict[str, tuple[float, float]]:
    shipped = background.shares()
    if not training:
        return shipped
    commands = counting.command_shares(training)
    return {
        term: (commands.get(term, 0.0), shipped.get(term, (0.0, 0.0))[1])
        for term in {*shipped, *commands}
    }
