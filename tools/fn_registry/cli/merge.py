from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core.errors import UsageError


def command(
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH[:LINE]]...", help="Only the copies there."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="The copies added since HEAD left REF. Default: HEAD."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="The copies that stand today, whatever added them.")
    ] = False,
    into: Annotated[
        str | None, typer.Option(metavar="PATH", help="The file to keep them in; it may be new.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the diff, and change nothing.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last merge back.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Remove copies that are proved the same, and plan the rest."""
    for flag, value in (("--base", base), ("--into", into)):
        if value is not None and not value.strip():
            raise UsageError(f"{flag} is empty; give it a value, or leave it out")
    if undo and (places or base or everything or into):
        raise UsageError("--undo takes the whole of the last merge back; leave out the rest")
    registry = common.registry()
    if undo:
        common.emit_edits(output, registry.undo_merge(dry_run=dry_run))
        return
    result = registry.merge(
        places or (), base=base or "", all=everything, into=into or "", dry_run=dry_run
    )
    common.emit(output, result.as_json(), result.as_text())
