from typing import Annotated

import typer

from fn_registry.cli import common, transcripts
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import gaps, tables, wording
from fn_registry.usage_log import log

_RECENT_DAYS = 7
_ROWS = 30


def command(
    paths: transcripts.PathsArgument = None,
    examples: Annotated[
        bool,
        typer.Option("--examples", help="Read the transcripts, and show each job with examples."),
    ] = False,
    days: Annotated[
        int | None, typer.Option(min=1, max=3650, help="Only the last days, not all there is.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many jobs `--examples` prints.")] = 10,
    output: FormatOption = Format.TEXT,
) -> None:
    """List repeated work that no function covers, best candidates first."""
    workspace = common.indexed_workspace()
    if examples or paths:
        replayed = transcripts.replay(workspace, paths, days, only_gaps=True)
        data = replayed.gaps_as_json()
        text = tables.jobs_text(data["gaps"], top, transcripts.drafting_command(paths, days))
        common.emit(output, data, text if replayed.files else "")
        if not replayed.files:
            common.tell(transcripts.none_found(paths, "fn gaps --examples PATH"))
        return
    events = log.Events(workspace.repo, since=transcripts.since(days))
    found = gaps.find(events, workspace, transcripts.since(_RECENT_DAYS))
    data = {"gaps": [gap.as_json() for gap in found], "skipped_lines": events.skipped_lines}
    has_log = bool(log.day_files(workspace.repo))
    common.emit(output, data, tables.gaps_text(found, _ROWS) if has_log else "")
    common.tell_all(wording.log_notes(workspace, has_log, events.skipped_lines))
