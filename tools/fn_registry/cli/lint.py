from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fn_registry.authoring import lint
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import system
from fn_registry.core.problems import Problem, has_errors


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", exists=True, help="Only these files or folders."),
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Check the cards: their fields, ids, sources, references and names."""
    workspace = common.workspace()
    problems = lint.check(workspace)
    if paths:
        asked = [workspace.repo.relative(system.abspath(path)) for path in paths]
        problems = [p for p in problems if any(_concerns(p, path) for path in asked)]
    data = {"problems": [asdict(problem) for problem in problems]}
    common.emit(output, data, "" if problems else "No problems.")
    if output is Format.TEXT:
        common.tell_all(problems)
    raise typer.Exit(int(has_errors(problems)))


def _concerns(problem: Problem, path: str | None) -> bool:
    """Also the second card of two with one id, which only the message names."""
    if path is None:
        return False
    return Path(problem.path).is_relative_to(path) or f" {path};" in problem.message
