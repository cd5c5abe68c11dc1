import time
from dataclasses import asdict
from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import gaps, tables, wording
from fn_registry.usage_log import log

_ROWS = 30


def command(
    days: Annotated[
        int | None, typer.Option(min=1, max=3650, help="Only the last days, not the whole log.")
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """List repeated work that no function covers, best candidates first."""
    workspace = common.indexed_workspace()
    events = log.Events(workspace.repo, since=time.time() - days * log.DAY if days else 0)
    tally = gaps.Tally(events)
    with workspace.index() as index:
        found = tally.gaps(workspace.repo, index)
    data = {"gaps": [asdict(gap) for gap in found], "skipped_lines": events.skipped_lines}
    has_log = bool(log.day_files(workspace.repo))
    common.emit(output, data, tables.gaps_text(found, _ROWS) if has_log else "")
    common.tell_all(wording.log_notes(workspace.config.log, has_log, events.skipped_lines))
