"""Splits the reuse benchmark by job and by source of traffic, and scores the matcher on it."""

import random
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.fit import background as counting
from benchmarks.reuse import score
from fn_registry.indexer import update
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.commands import matcher
from fn_registry.store import search_writer
from fn_registry.store.reader import Index
from fn_registry.terms import background

DATA = Path(__file__).with_name("reuse")
FITTED_SETS = ("first", "second", "third", "fourth")
UNSEEN_SET = "fifth"
FOLDS = 4

# Of fit/packages.txt: for each fold, one to put each fitted set into.
_PROJECTS = (
    ("pre_commit", "_pytest", "click", "jsonschema"),
    ("virtualenv", "mcp", "hypothesis", "anyio"),
    ("mypy", "markdown_it", "starlette", "filelock"),
    ("rich", "pydantic", "uvicorn", "jinja2"),
)
_FILES_WRITTEN = 50
_REMARKS = 20

Shares = dict[str, tuple[float, float]]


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
    for fold, (shares, traffic) in enumerate(_split(everyday)):
        for name in names:
            with _indexing_with(shares):
                index, jobs = registry(folder / f"{name}-{fold}-{bare}", name, bare)
            yield Part(name, fold, index, jobs, _queries(name, fold) + traffic)


def parts_in_projects(folder: Path, packages: Path, everyday: list[score.Row]) -> Iterator[Part]:
    """The benchmark's functions, without cards, among real code.

    Its files and comments are queries too, assumed to do no function's job.
    """
    for fold, (shares, _) in enumerate(_split(everyday)):
        for name, project in zip(FITTED_SETS, _PROJECTS[fold], strict=True):
            root = folder / f"{name}-{project}"
            files = _copy_package(packages / project, root)
            with _indexing_with(shares):
                index, jobs = registry(root, name, bare=True)
            writes = [
                {"kind": "file", "job": None, "tool": "Write", "text": text, "file_path": path}
                for path, text in random.Random(0).sample(files, min(len(files), _FILES_WRITTEN))
            ]
            yield Part(name, fold, index, jobs, _queries(name, fold) + writes + _remarks(files))


def registry(root: Path, name: str, bare: bool = False) -> tuple[Index, dict[int, str]]:
    functions = score.read_rows(DATA / name / "functions.jsonl")
    score.write_registry(root, functions, bare)
    workspace = Workspace.find(str(root))
    update.update(workspace.repo, workspace.config)
    index, job_of = workspace.index(), {row["name"]: row["job"] for row in functions}
    entries = index.by_rowid(range(1, index.meta("definitions") + 1))
    own = (entry for entry in entries if entry.path.startswith(("functions/", "lib/")))
    jobs = {entry.rowid: job_of[Path(entry.path).stem] for entry in own}
    return index, {entry.rowid: entry.id for entry in entries} | jobs


def answer(index: Index, jobs: dict[int, str], query: score.Row) -> score.Answer:
    result = matcher.match(index, query["text"], query["tool"], query.get("file_path", ""))
    return score.Answer([jobs[hit.entry.rowid] for hit in result.hits], result.confident)


@contextmanager
def _indexing_with(shares: Shares) -> Iterator[None]:
    """The indexer keeps what it draws from the shares, so it must forget that at both ends."""

    def forget() -> None:
        for value in vars(search_writer).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()

    forget()
    with mock.patch.object(background, "shares", lambda: shares):
        yield
    forget()


def _queries(name: str, fold: int) -> list[score.Row]:
    rows = enumerate(score.read_rows(DATA / name / "queries.jsonl"))
    return [row for at, row in rows if (int(row["job"][1:]) if row["job"] else at) % FOLDS == fold]


def _split(everyday: list[score.Row]) -> Iterator[tuple[Shares, list[score.Row]]]:
    """For each fold, the shares counted without its sources, and its sources' commands."""
    sources = sorted({row["source"] for row in everyday})
    for fold in range(FOLDS):
        own = sources[fold::FOLDS]
        shares = _shares_without([row for row in everyday if row["source"] not in own])
        yield shares, [row for row in everyday if row["source"] in own]


def _remarks(files: list[tuple[str, str]]) -> list[score.Row]:
    """Stand-ins for prompts about a project's insides: runs of its comments, short and long."""
    draw = random.Random(0)
    comments = [re.findall(r"(?m)^ +# ([A-Za-z].{30,})", text) for _, text in files]
    comments = [lines for lines in comments if len(lines) > 2]
    remarks = []
    for lines in draw.choices(comments, k=_REMARKS) if comments else ():
        start = draw.randrange(len(lines) - 1)
        text = " ".join(lines[start : start + draw.choice((2, 4, 20))])
        remarks.append({"kind": "remark", "job": None, "tool": "prompt", "text": text})
    return remarks


def _copy_package(source: Path, root: Path) -> list[tuple[str, str]]:
    files = []
    for path in sorted(source.rglob("*.py")):
        if not {"test", "tests", "_vendor"} & set(path.relative_to(source).parts):
            target = Path("src", source.name.lstrip("_"), path.relative_to(source))
            (root / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / target)
            files.append((str(target), path.read_text(encoding="utf-8")))
    return files


def _shares_without(training: list[score.Row]) -> Shares:
    shipped = background.shares()
    if not training:
        return shipped
    commands = counting.command_shares(training)
    return {
        term: (commands.get(term, 0.0), shipped.get(term, (0.0, 0.0))[1])
        for term in {*shipped, *commands}
    }
