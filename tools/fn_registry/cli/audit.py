import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import audit, checkouts, tables


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            readable=False,
            help="Transcripts, or folders of them. By default, this repository's.",
        ),
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find what the agent rewrote in past conversations. Only reads, and keeps no command."""
    workspace = common.indexed_workspace()
    files = audit.files_at(paths) if paths else checkouts.Checkouts(workspace.repo).transcripts()
    with _progress() as bar:
        task = bar.add_task("Reading transcripts", total=sum(f.stat().st_size for f in files))
        found = audit.run(workspace, files, lambda size: bar.advance(task, size))
    data = found.as_json()
    common.emit(output, data, tables.audit_text(data, found.gaps) if files else "")
    common.tell_all(f"{path}: cannot be read, so it is left out" for path in found.unreadable_files)
    if not files and paths:
        common.tell("No transcripts (.jsonl files) there.")
    elif not files:
        common.tell(
            f"No transcripts of this repository in {', '.join(checkouts.transcripts_dirs())}."
            " If they are elsewhere, or the repository has moved, run `fn audit PATH`."
        )


def _progress() -> Progress:
    columns = (*Progress.get_default_columns(), DownloadColumn())
    hidden = not sys.stderr.isatty()
    return Progress(
        *columns, console=Console(stderr=True, quiet=hidden), transient=True, disable=hidden
    )
