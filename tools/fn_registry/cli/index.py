from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption


def command(
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Read every file again.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Bring the index up to date, reading only what changed."""
    workspace = common.workspace()
    outcome = workspace.refresh(rebuild)
    common.tell_all(outcome.problems)
    data = {
        "functions": outcome.functions,
        "files_read": outcome.files_read,
        "rebuilt": outcome.rebuilt,
        "problems": common.problems_json(outcome.problems),
    }
    text = f"Functions indexed: {outcome.functions}. Files read: {outcome.files_read}."
    common.emit(output, data, text)
    common.exit_on_errors(outcome.problems)
