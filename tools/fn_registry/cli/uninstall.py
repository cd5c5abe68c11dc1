from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.init import ClientOption, DryRunOption, UserOption
from fn_registry.clients.shared.home import Home
from fn_registry.core.errors import UsageError
from fn_registry.core.repo import Repo
from fn_registry.install import plan, user
from fn_registry.render import capabilities


def command(
    client: ClientOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also remove the block, the pages and fn's memory lines.")
    ] = False,
    dry_run: DryRunOption = False,
    for_user: UserOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Remove the hooks, the skills and the rules."""
    if for_user and everything:
        raise UsageError("--all is for one repository; leave it out, or --user")
    # Without the settings: a broken fn.toml must not keep fn installed.
    repo, chosen = Home() if for_user else Repo.find("."), plan.named(client or [])
    planned = user.uninstall(repo, chosen) if for_user else plan.uninstall(repo, chosen)
    if everything and planned.staying:
        names = ", ".join(each.name for each in planned.staying)
        raise UsageError(
            f"--all would take the block from {names} too; leave out --client or --all"
        )
    if everything:
        planned.edits += capabilities.removal(common.workspace())
    if not dry_run:
        planned.apply(repo)
        if for_user and not planned.staying:
            user.forget(repo)
    common.emit_edits(
        output, planned.edits + planned.record, **{"dry_run": True} if dry_run else {}
    )
    common.tell_all(planned.notes)
    left = "Your cards" if everything else "Your cards, the generated files"
    left = "Each repository's own hooks, its .fn/" if for_user else left
    done = f"{left} and the usage log are left as they are."
    common.tell("This was a dry run: nothing was changed." if dry_run else done)
