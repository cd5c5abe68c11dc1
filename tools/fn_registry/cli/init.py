from contextlib import suppress
from typing import Annotated

import typer

from fn_registry import clients
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.home import Home
from fn_registry.core import git, lock
from fn_registry.core.errors import FnError, UsageError
from fn_registry.core.problems import has_errors
from fn_registry.install import plan, unasked, user
from fn_registry.render import capabilities, targets, templates
from fn_registry.render.checkout import Checkout
from fn_registry.sources import left_out

ClientOption = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help=f"Only for these: {', '.join(clients.NAMES)}."),
]
UserOption = Annotated[bool, typer.Option("--user", help="For all of your repositories.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Only list the changes.")]


def command(
    client: ClientOption = None,
    dry_run: DryRunOption = False,
    local: Annotated[
        bool, typer.Option("--local", help="For this clone only: change no tracked file.")
    ] = False,
    resident: Annotated[
        bool, typer.Option("--resident", help="Answer tool calls from the MCP server.")
    ] = False,
    for_user: UserOption = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Install the hooks, the skills and the rules."""
    if for_user and (local or resident):
        raise UsageError("--local and --resident are for one repository; leave them out, or --user")
    if for_user:
        _for_user(plan.named(client or []), dry_run, output)
    else:
        _for_repository(plan.named(client or []), dry_run, local, resident, output)


def _for_user(chosen: list[Client], dry_run: bool, output: Format) -> None:
    planned = user.init(home := Home(), chosen)
    if not dry_run:
        planned.apply(home)
    common.emit_edits(output, planned.edits, **{"dry_run": True} if dry_run else {})
    common.tell_all(planned.notes)
    advice = templates.render(
        templates.shipped_environment(),
        "next_steps_user.txt.j2",
        clients=[_described(each) for each in planned.clients],
        most_files=unasked.MOST_FILES,
    )
    common.tell("This was a dry run: nothing was changed." if dry_run else advice.rstrip("\n"))


def _for_repository(
    chosen: list[Client], dry_run: bool, local: bool, resident: bool, output: Format
) -> None:
    workspace = common.workspace()
    repo = workspace.repo
    planned = plan.init(workspace, chosen, local, resident)
    if dry_run:
        common.emit_edits(output, planned.edits + planned.record, dry_run=True)
        common.tell_all(planned.notes)
        if not local and (written := ", ".join(capabilities.unwritten(workspace, planned.edits))):
            common.tell(f"It would then run `fn capabilities`, which writes {written}.")
        common.tell("This was a dry run: nothing was changed.")
        return

    outcome = workspace.refresh()
    common.tell_all(outcome.problems)
    with lock.acquire(repo):
        if not local and capabilities.unwritten(workspace, planned.edits):
            if has_errors(outcome.problems):
                raise FnError("nothing was installed; mend the cards above, then run this again")
            generated = capabilities.Capabilities(workspace, planned.edits)
            planned.edits += generated.plan(keep_ranking=True).edits  # if there is one yet
        planned.apply(repo)
    edits = planned.edits + planned.record
    common.emit_edits(output, edits)
    common.tell_all(planned.notes)
    if has_errors(outcome.problems):
        raise FnError("the hooks are installed; mend the cards above, then run `fn capabilities`")
    with suppress(FnError, OSError):  # all is installed, and the next command indexes anyway
        workspace.refresh()
        common.tell_all(f"warning: {f.message}; {f.fix}." for f in targets.cut_off(Checkout(repo)))
    if not local:
        outputs = [e.path for e in edits if e.new and repo.inside(e.path) == e.path]
        for path in git.ignored(repo, (p for p in outputs if p not in plan.personal_files())):
            common.tell(f"{path} is ignored by git, so your teammates will not get it.")
    common.tell_all(left_out.summary(repo, workspace.config))
    env = templates.environment(repo, workspace.config)
    advice = templates.render(
        env,
        "next_steps.txt.j2",
        functions=outcome.functions,
        local=local,
        resident=resident,
        clients=[_described(each) for each in planned.clients],
        also_seen=[_described(each) for each in plan.also_seen(repo, planned.clients)],
    )
    common.tell(advice.rstrip("\n"))


def _described(client: Client) -> dict[str, str]:
    return {key: getattr(client, key) for key in ("name", "title", "approval", "mcp_advice")}
