"""Reading past conversations, for `fn audit`, `fn gaps --examples` and `fn new --from-gap`."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import audit, checkouts, wording
from fn_registry.shell import quoting
from fn_registry.usage_log import log

PathsArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        readable=False,
        help="Transcripts, or folders of them. By default, this repository's.",
    ),
]


def since(days: int | None) -> float:
    return time.time() - days * log.DAY if days else 0.0


def replay(
    workspace: Workspace, paths: list[Path] | None, days: int | None = None, only_gaps: bool = False
) -> audit.Audit:
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    files = audit.files_at(paths) if paths else checkouts.Checkouts(workspace.repo).transcripts()
    columns = (*Progress.get_default_columns(), DownloadColumn())
    hidden = not sys.stderr.isatty()
    console = Console(stderr=True, quiet=hidden)
    with Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("Reading transcripts", total=sum(f.stat().st_size for f in files))
        found = audit.run(
            workspace,
            files,
            lambda size: bar.advance(task, size),
            since=since(days),
            only_gaps=only_gaps,
        )
    common.tell_all(f"{path}: cannot be read, so it is left out" for path in found.unreadable_files)
    if found.older_commands:
        older = wording.plural(found.older_commands, "older one")
        common.tell(f"Gaps come from the latest {len(found.uncovered):,} commands, not {older}.")
    return found


def none_found(paths: list[Path] | None, retry: str) -> str:
    if paths:
        return "No transcripts (.jsonl files) there."
    return (
        f"No transcripts of this repository in {', '.join(checkouts.transcripts_dirs())}."
        f" If they are elsewhere, or the repository has moved, run `{retry}`."
    )


def drafting_command(paths: list[Path] | None, days: int | None = None) -> str:
    """The one that numbers the gaps alike."""
    words = [word for path in paths or () for word in ("--transcripts", quoting.quote(str(path)))]
    return " ".join(["fn new NAME --from-gap N", *words, *([f"--days {days}"] if days else [])])
