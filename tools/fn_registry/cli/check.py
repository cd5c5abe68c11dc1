import json
from enum import StrEnum
from typing import Annotated

import typer

from fn_registry.api import Registry
from fn_registry.check import formats
from fn_registry.check.report import Duplicates, Findings
from fn_registry.cli import common
from fn_registry.core.errors import UsageError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Report only on these files or folders."),
    ] = None,
    base: Annotated[
        str, typer.Option(metavar="REF", help="Check all since HEAD left REF. Default: HEAD.")
    ] = "",
    staged: Annotated[bool, typer.Option("--staged", help="Check what is staged.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="List the duplicates that stand today, and exit 0.")
    ] = False,
    output: Annotated[
        Format, typer.Option("--format", help="How to print the result.")
    ] = Format.TEXT,
) -> None:
    """Report code that a change adds and that the repository already has."""
    if everything and (base or staged):
        raise UsageError("--all ignores the change; leave out --base and --staged")
    registry = Registry(on_problem=common.tell)
    result: Findings | Duplicates
    if everything:
        result = registry.duplicates(paths or ())
    else:
        result = registry.check(paths or (), base=base, staged=staged)
    if output in (Format.JSON, Format.SARIF):
        data = result.as_json() if output is Format.JSON else formats.as_sarif(result)
        print(json.dumps(data, indent=2, ensure_ascii=False))
    elif text := (formats.as_text if output is Format.TEXT else formats.as_github)(result):
        print(text)
    if isinstance(result, Findings) and result.findings:
        raise typer.Exit(1)
