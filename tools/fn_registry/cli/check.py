from enum import StrEnum
from typing import Annotated

import typer

from fn_registry.cli.direct import check


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
    MARKDOWN = "markdown"
    GITLAB = "gitlab"


class FailOn(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NEVER = "never"


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Report only on these files or folders."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            metavar="REF", help="Check all since HEAD left REF, or a range. Default: HEAD."
        ),
    ] = None,
    staged: Annotated[bool, typer.Option("--staged", help="Check what is staged.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="List the duplicates that stand today, and exit 0.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="N", help="With --all, only the first N groups.")
    ] = None,
    fail_on: Annotated[
        FailOn | None,
        typer.Option(
            case_sensitive=False, help="The least level that exits 1. Default: fn.toml's, or error."
        ),
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help="How to print the result.")
    ] = Format.TEXT,
) -> None:
    """Report code that a change adds and that the repository already has."""
    level = fail_on.value if fail_on else None
    raise typer.Exit(check.run(paths or (), base, staged, everything, output.value, level, top))
