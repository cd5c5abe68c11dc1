from typing import Annotated

import typer

from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.direct import index


def command(
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Read every file again.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Bring the index up to date, reading only what changed."""
    raise typer.Exit(index.run(rebuild, output.value))
