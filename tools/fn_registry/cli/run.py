from contextlib import suppress
from typing import Annotated

import typer

from fn_registry import clients
from fn_registry.cli import common
from fn_registry.cli.common import IdArgument
from fn_registry.core import library_list, system
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.indexer.workspace import Workspace
from fn_registry.running import plan
from fn_registry.store import catalog
from fn_registry.usage_log import log


def command(
    reference: IdArgument,
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[ARG]...", help="Passed on as they are.")
    ] = None,
) -> None:
    """Run a function in the current folder."""
    workspace = common.indexed_workspace()
    with workspace.index() as index:
        function = catalog.find(index, reference)
    home, at_home = _at_home(function) if function.library else (workspace, function)
    argv = plan.command(home.repo, at_home, arguments or [], home.config.runners)
    if workspace.config.log and (caller := clients.run_by(workspace.repo)):
        with suppress(OSError):
            client, session = caller
            log.record_run(workspace.repo, session=session, function_id=function.id, client=client)
    try:
        system.become(argv)
    except OSError as error:
        message = f"cannot start `{argv[0]}` ({error.strerror}); {function.id} needs it"
        raise FnError(message) from error


def _at_home(function: Function) -> tuple[Workspace, Function]:
    """A library's function runs with that checkout's settings and interpreter."""
    home = Workspace.find(library_list.load()[function.library])
    with home.index() as index:
        return home, catalog.find(index, function.id.partition(":")[2])
