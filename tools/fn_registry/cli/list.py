from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption

_WIDEST_ID_COLUMN = 48


def command(
    group: Annotated[str | None, typer.Option(help="Only this group.")] = None,
    everything: Annotated[
        bool,
        typer.Option("--all", help="Private functions, undocumented methods and test helpers too."),
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """List the functions."""
    functions = common.registry().functions(group, unlisted=everything)
    if not functions:
        common.tell("No functions yet. Write one with `fn new`.")
    width = min(max((len(f.id) for f in functions), default=0), _WIDEST_ID_COLUMN)
    text = "\n".join(
        f"{f.id:<{width}}  {f.description or f.signature or f.usage}" for f in functions
    )
    common.emit(output, [f.as_json() for f in functions] if output is Format.JSON else None, text)
