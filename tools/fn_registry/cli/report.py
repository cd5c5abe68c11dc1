from pathlib import Path
from typing import Annotated

import typer

from fn_registry.cli import common, transcripts
from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.stats import DaysOption
from fn_registry.core import system
from fn_registry.reports import gaps, report, stats, wording


def command(
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to write. By default, `.fn/report.html`."),
    ] = None,
    days: DaysOption = 7,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite a file that this command did not write.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Write the monitor, one HTML page with the duplicates and the figures, and print its path."""
    workspace = common.indexed_workspace()
    found = stats.of_workspace(workspace, days)
    jobs = gaps.numbered(transcripts.replay(workspace, None, only_gaps=True).gaps_as_json()["gaps"])
    path = report.write(workspace.repo, report.render(workspace, found, jobs), out, force)
    common.emit(output, {"path": (shown := system.slashed(path)), "url": path.as_uri()}, shown)
    common.tell("The page holds source code, so share it only with those who may read that.")
    common.tell_all(wording.notes(found, workspace))
