import os
import signal
from contextlib import suppress
from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import IdArgument
from fn_registry.clients.claude import paths
from fn_registry.core.errors import FnError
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
    argv = plan.command(workspace.repo, function, arguments or [], workspace.config.runners)
    if workspace.config.log:
        with suppress(OSError):
            session = os.environ.get(paths.SESSION_VARIABLE, "")
            log.record_run(workspace.repo, session=session, function_id=function.id)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(argv[0], argv)
    except OSError as error:
        message = f"cannot start `{argv[0]}` ({error.strerror}); {function.id} needs it"
        raise FnError(message) from error
