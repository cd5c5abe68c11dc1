from typing import Annotated

import typer

from fn_registry import clients
from fn_registry.hooks import process


def command(
    client: Annotated[
        str, typer.Option(metavar="NAME", help=f"Whose format: {', '.join(clients.NAMES)}.")
    ] = clients.DEFAULT,
) -> None:
    """Answer one hook payload on stdin. The hooks that `fn init` installs call this."""
    process.main()
