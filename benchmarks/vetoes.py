"""What each veto gains and costs: `python -m benchmarks.vetoes [--mirror DIR] [--everyday FILE]`.

A veto gains a row that is right with it and wrong with it switched off, and costs the reverse.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks import folds
from benchmarks.reuse import score as reuse
from benchmarks.rewrites import examples
from benchmarks.rewrites.score import Checkout
from benchmarks.tasks import score as tasks
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code import gate
from fn_registry.match.code import vetoes as code_vetoes
from fn_registry.match.code.evidence import Pair
from fn_registry.match.commands import matcher
from fn_registry.match.result import Options
from fn_registry.match.tasks import vetoes as task_vetoes
from fn_registry.match.veto import Veto, first
from fn_registry.store.reader import Index


class Trial(NamedTuple):
    """One labelled row. It is asked, perhaps several times, before the next one is drawn."""

    text: str
    is_right: Callable[[], bool]


class Effect(NamedTuple):
    """The texts of the rows that a veto applied to, turned right, and turned wrong."""

    applied: list[str]
    gains: list[str]
    costs: list[str]


def effects(table: Sequence[Veto], trials: Iterable[Trial]) -> dict[str, Effect]:
    found = {veto.name: Effect([], [], []) for veto in table}
    for trial in trials:
        is_right, applied = _watched(table, trial)
        for veto in applied:
            effect = found[veto.name]
            effect.applied.append(trial.text)
            with mock.patch.object(veto, "applies", lambda *_: False):
                if trial.is_right() != is_right:
                    (effect.gains if is_right else effect.costs).append(trial.text)
    return found


def _watched(table: Sequence[Veto], trial: Trial) -> tuple[bool, set[Veto]]:
    """A veto that never applied cannot have changed the answer, so only these are tried again."""
    applied = set()

    def watch(veto: Veto, applies: Callable[..., object], *case: object) -> object:
        if verdict := applies(*case):
            applied.add(veto)
        return verdict

    with ExitStack() as stack:
        for veto in table:
            watching = partial(watch, veto, veto.applies)
            stack.enter_context(mock.patch.object(veto, "applies", watching))
        return trial.is_right(), applied


def task_rows(options: argparse.Namespace, folder: Path) -> Iterator[Trial]:
    def is_right(index: Index, case: tasks.Json) -> bool:
        result = matcher.match(index, case["text"], "Bash", options=Options(top=1))
        answer = {"high_confidence": result.confident, "top": [vars(h.entry) for h in result.hits]}
        return not tasks.is_miss(tasks.judge(case, answer))

    files = sorted(Path(tasks.__file__).parent.glob("*.jsonl")) if options.mirror else []
    rows = [row for path in files for row in reuse.read_rows(path)]
    commands = (row for row in rows if row["kind"] in tasks.COMMAND_KINDS)
    for (repo, commit), cases in groupby(commands, lambda row: (row["repo"], row["commit"])):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            checkout = Checkout("fn", options.mirror.resolve(), repo, Path(scratch))
            checkout.go_to(commit)
            workspace = Workspace.find(str(checkout.root))
            workspace.refresh()
            with workspace.index() as index:
                yield from (Trial(case["text"], partial(is_right, index, case)) for case in cases)


def reuse_commands(options: argparse.Namespace, folder: Path) -> Iterator[Trial]:
    """With cards and without. Everyday commands are put to the first set only."""

    def is_right(index: Index, jobs: dict[int, str], query: reuse.Row) -> bool:
        return reuse.is_right(query, folds.answer(index, jobs, query))

    for name in (*folds.FITTED_SETS, folds.UNSEEN_SET):
        queries = reuse.read_rows(folds.DATA / name / "queries.jsonl")
        queries += folds.read_everyday(options.everyday) if name == "first" else []
        for bare in (False, True):
            index, jobs = folds.registry(folder / f"{name}-{bare}", name, bare)
            for query in (query for query in queries if query["tool"] == "Bash"):
                yield Trial(query["text"], partial(is_right, index, jobs, query))


def code_rows(options: argparse.Namespace, folder: Path) -> Iterator[Trial]:
    """Real rewrites, which must be found, and ordinary new functions."""

    def is_right(example: examples.Example, sure: list[Pair]) -> bool:
        found = [pair for pair in sure if not first(code_vetoes.VETOES, pair)]
        if example.kind in ("edit", "write"):
            return any(map(example.is_expected, found))
        return bool(found) == example.kind.endswith("duplicate")

    for repo, commits in examples.labelled().items() if options.mirror else ():
        for example in examples.collect(options.mirror, repo, commits):
            if example.kind not in ("renamed", "added unsure"):
                sure = [p for p in example.candidates() if gate.chance(p) >= gate.THRESHOLD]
                place = f"{repo} {example.row['path']}:{example.row['lines'][0]}"
                yield Trial(place, partial(is_right, example, sure))


# Each matcher's table of vetoes, and the sources of the rows that it is tried on.
MATCHERS = {
    "tasks": (task_vetoes.VETOES, (task_rows, reuse_commands)),
    "code": (code_vetoes.VETOES, (code_rows,)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", type=Path, help="holds clones named owner+name")
    parser.add_argument("--everyday", type=Path, help='real commands, as {"text", "source"} lines')
    parser.add_argument("--only", choices=MATCHERS, help="one matcher")
    parser.add_argument("--rows", action="store_true", help="also list the rows that were turned")
    options = parser.parse_args()
    if not options.mirror:
        print("No --mirror: the rows of real repositories are left out.")
    for name in [options.only] if options.only else MATCHERS:
        table, sources = MATCHERS[name]
        with tempfile.TemporaryDirectory() as folder:
            trials = (trial for source in sources for trial in source(options, Path(folder)))
            found = effects(table, trials)
        print(f"\n{name:<24}applies  gains  costs")
        for veto, (applied, gains, costs) in found.items():
            print(f"{veto:<24}{len(applied):>7}{len(gains):>7}{len(costs):>7}")
            for sign, texts in (("+", gains), ("-", costs)) if options.rows else ():
                print("".join(f"  {sign} {text[:90]!r}\n" for text in texts), end="")


if __name__ == "__main__":
    main()
