from enum import StrEnum
from typing import Annotated

import typer

from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.direct import match


class Tool(StrEnum):
    BASH = "Bash"
    WRITE = "Write"
    EDIT = "Edit"
    PROMPT = "prompt"


def command(
    text: Annotated[
        str | None, typer.Argument(help="A command, code or a few words. Default: stdin.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many results at most.")] = match.Options.top,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Drop results below this share of the best score.")
    ] = match.Options.min_score,
    output: FormatOption = Format.JSON,
    tool: Annotated[
        Tool | None, typer.Option(case_sensitive=False, help="What TEXT is. Default: a guess.")
    ] = None,
    file_path: Annotated[str, typer.Option(help="The file that a Write or Edit goes to.")] = "",
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the evidence and the gate's reasons.")
    ] = False,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Answer one JSON query per line of stdin.")
    ] = False,
) -> None:
    """Find the functions that already do what a command, some code or a request does."""
    options = match.Options()
    options.text, options.top, options.min_score = text, top, min_score
    options.format, options.tool = output.value, tool.value if tool else ""
    options.file_path, options.explain, options.jsonl = file_path, explain, jsonl
    match.run(options)
