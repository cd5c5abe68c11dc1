from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.init import ClientOption, DryRunOption
from fn_registry.core.errors import UsageError
from fn_registry.core.repo import Repo
from fn_registry.install import plan
from fn_registry.render import capabilities


def command(
    client: ClientOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also remove the block, the pages and fn's memory lines.")
    ] = False,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Remove the hooks, the skills and the rules."""
    repo = Repo.find(".")  # without the settings: a broken fn.toml must not keep fn installed
    planned = plan.uninstall(repo, plan.named(client or []))
    if everything and planned.staying:
        names = ", ".join(each.name for each in planned.staying)
        raise UsageError(
            f"--all would take the block from {names} too; leave out --client or --all"
        )
    if everything:
        planned.edits += capabilities.removal(common.workspace())
    if not dry_run:
        planned.apply(repo)
    common.emit_edits(
        output, planned.edits + planned.record, **{"dry_run": True} if dry_run else {}
    )
    common.tell_all(planned.notes)
    left = "Your cards" if everything else "Your cards, the generated files"
    done = f"{left} and the usage log are left as they are."
    common.tell("This was a dry run: nothing was changed." if dry_run else done)
