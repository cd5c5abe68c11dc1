from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import stats, tables, wording

DaysOption = Annotated[int, typer.Option(min=1, max=3650, help="The length of each window.")]


def command(days: DaysOption = 7, output: FormatOption = Format.TEXT) -> None:
    """Show whether the agent reuses more than before, and what it uses and rewrites."""
    workspace = common.indexed_workspace()
    found = stats.of_workspace(workspace, days)
    common.emit(output, found.as_json(), "" if found.is_empty else tables.stats_text(found))
    common.tell_all(wording.notes(found, workspace))
