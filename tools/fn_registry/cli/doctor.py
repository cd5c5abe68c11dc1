from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from fn_registry import clients, hooks
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core.errors import FnError
from fn_registry.core.finding import Finding
from fn_registry.doctor import probe, registry, setup, user
from fn_registry.indexer.workspace import Workspace
from fn_registry.render.capabilities import Capabilities

command = typer.Typer()


@command.callback(invoke_without_command=True)
def everything(context: typer.Context, output: FormatOption = Format.TEXT) -> None:
    """Check the index, the generated files and the hooks, and say how to mend each fault."""
    if context.invoked_subcommand is None:
        _report(output, list(_findings()))


@command.command()
def capabilities(
    emit: Annotated[
        bool, typer.Option("--emit-claude-md", help="Print the CLAUDE.md block; write nothing.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Check only the index and the generated files."""
    if emit:
        text = Capabilities(common.soundly_indexed_workspace()).block_text()
        common.emit(output, {"block": text}, text)
    else:
        _report(output, list(registry.check(common.workspace())))


def _findings() -> Iterator[Finding]:
    try:
        workspace = Workspace.find()
        for warning in workspace.config.warnings:
            yield Finding("settings", "warning", str(warning), "correct or remove that line")
        repo, is_for_user = workspace.repo, user.is_set_up()
        has_own = bool(clients.installed(repo)) or not is_for_user
        if has_own or hooks.serves_user_in(repo):  # a home is not indexed for this
            found = setup.setups(repo) if has_own else []
            yield from registry.check(workspace, all(map(setup.is_local, found)), has_own)
            if has_own:
                yield from setup.check(repo, found)
            else:
                yield from (*setup.read_only_state(repo), *probe.last_fault(repo))
        if is_for_user:
            yield from user.check(repo)
        if workspace.config.mode == "observe":
            fix = 'set mode = "hint" in fn.toml once you have a "before" to compare with'
            yield Finding("settings", "warning", "in observe mode the hooks only log", fix)
    except FnError as error:
        yield Finding("setup", "error", str(error), "mend that, then run `fn doctor` again")


def _report(output: Format, findings: list[Finding]) -> None:
    lines = []
    for finding in findings:
        lines.append(f"{finding.status:<8} {finding.check}: {finding.message}")
        if finding.fix:
            lines.append(f"{'':<8} fix: {finding.fix}")
    is_sound = all(finding.status != "error" for finding in findings)
    data = {"ok": is_sound, "findings": [asdict(finding) for finding in findings]}
    common.emit(output, data, "\n".join(lines))
    if not is_sound:
        raise typer.Exit(1)
