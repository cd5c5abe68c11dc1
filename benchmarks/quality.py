"""The matcher's figures: `python -m benchmarks.quality [--everyday FILE] [--quick]`."""

import argparse
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from unittest import mock

from benchmarks import folds
from benchmarks.fit import commands as fit
from benchmarks.fit import inputs
from benchmarks.reuse import score
from fn_registry.match.commands import gate, weights
from fn_registry.match.commands.evidence import MEASURES, Comparer

TARGETS = {
    "top1": ">= 92",
    "caught": ">= 75",
    "wrong_hint": "<= 2",
    "near_miss_noise": "<= 10",
    "everyday_noise": "<= 0.3",
    "asks_answered": ">= 55",
    "chat_noise": "<= 10",
}


def _print_row(label: str, figures: Mapping[str, object]) -> None:
    cells = (f"{'-' if figures[key] is None else figures[key]:>{len(key) + 2}}" for key in TARGETS)
    print(f"{label:<34}{''.join(cells)}", flush=True)


def _heading(title: str) -> None:
    _print_row(f"\n{title:<34}", {key: key for key in TARGETS})


def _validated(parts: Iterable[folds.Part], models: list[fit.Model]) -> dict[str, float | None]:
    """Each fold answered with the weights that were fitted without it."""
    queries, answers = [], []
    for part in parts:
        model = models[part.fold]
        with mock.patch.multiple(weights, RANKINGS=model.rankings, GATES=model.gates):
            answers += [folds.answer(part.index, part.jobs, query) for query in part.queries]
        queries += part.queries
    files = [a.confident for q, a in zip(queries, answers, strict=True) if q["kind"] == "file"]
    noise = round(100 * sum(files) / len(files), 1) if files else None
    return {**score.figures(queries, answers), "files": noise}


def _models(examples: list[fit.Example], without: str = "") -> list[fit.Model]:
    return [
        fit.fit([example for example in examples if example.fold != fold], without)
        for fold in range(folds.FOLDS)
    ]


def _print_shipped(folder: Path, everyday: list[score.Row]) -> None:
    _heading("As shipped")
    _print_row("target", TARGETS)
    for name in (*folds.FITTED_SETS, folds.UNSEEN_SET):
        functions = score.read_rows(folds.DATA / name / "functions.jsonl")
        queries = score.read_rows(folds.DATA / name / "queries.jsonl") + everyday
        baseline = score.ask_baseline(functions, queries)
        _print_row(f"{name} set, baseline", score.figures(queries, baseline))
        for bare in (False, True):
            index, jobs = folds.registry(folder / f"{name}-{bare}", name, bare)
            answers = [folds.answer(index, jobs, query) for query in queries]
            _print_row(f"{name} set, {'no ' * bare}cards", score.figures(queries, answers))


def _print_validated(folder: Path, everyday: list[score.Row], quick: bool) -> None:
    carded = list(folds.parts(folder, folds.FITTED_SETS, everyday))
    bare = list(folds.parts(folder, folds.FITTED_SETS, everyday, bare=True))
    packages = inputs.install_packages(folder / "packages")
    in_projects = list(folds.parts_in_projects(folder, packages, everyday))
    examples = fit.examples(carded + bare + in_projects)
    models = _models(examples)
    _heading("Cross-validated by job and source")
    for name in folds.FITTED_SETS:
        for label, parts in (("cards", carded), ("no cards", bare)):
            own = (part for part in parts if part.name == name)
            _print_row(f"{name} set, {label}", _validated(own, models))
    _print_row("all four, cards", _validated(carded, models))
    among_code = _validated(in_projects, models)
    _print_row("all four, among a project's code", among_code)
    print(f"Files of those projects that got a hint when written again: {among_code['files']}%")
    if quick:
        return
    first = [part for part in carded if part.name == folds.FITTED_SETS[0]]
    _heading("First set, refitted without")
    for kind in dict.fromkeys([*MEASURES.values(), *gate.CIRCUMSTANCES.values()]):
        _print_row(kind, _validated(first, _models(examples, kind)))
    with mock.patch.object(Comparer, "has_own_step", return_value=False):
        _print_row("the single-step rule", _validated(first, models))
    _heading("First set, by the chance asked for")
    for threshold in (0.4, 0.5, 0.6, 0.7, 0.8):
        with mock.patch.dict(gate.THRESHOLDS, dict.fromkeys(gate.THRESHOLDS, threshold)):
            _print_row(str(threshold), _validated(first, models))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--everyday", type=Path, help='real commands, as {"text", "source"} lines')
    parser.add_argument("--quick", action="store_true", help="leave out ablations and the curve")
    arguments = parser.parse_args()
    everyday = folds.read_everyday(arguments.everyday)
    if not everyday:
        print(
            "No --everyday file: everyday_noise is not measured, and folds are fitted without it."
        )
    with tempfile.TemporaryDirectory() as folder:
        _print_shipped(Path(folder), everyday)
        _print_validated(Path(folder), everyday, arguments.quick)


if __name__ == "__main__":
    main()
