from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import files, lock
from fn_registry.render import memory, templates
from fn_registry.store import catalog

command = typer.Typer(help="Keep key functions in MEMORY.md.", no_args_is_help=True)


@command.command()
def add(
    references: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids or unique names.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Append one line for each function that MEMORY.md does not have yet."""
    workspace = common.indexed_workspace()
    repo, is_auto = workspace.repo, workspace.config.memory == "auto"
    with workspace.index() as index:
        functions = [catalog.find_own(index, reference) for reference in references]
    env = templates.environment(repo, workspace.config)
    with lock.acquire(repo):
        addition = (memory.add_to_auto_memory if is_auto else memory.add)(repo, env, functions)
        files.apply(repo, [addition.edit])

    path = addition.edit.path
    text = "\n".join(
        f"added {function_id} to {path}"
        if function_id in addition.added
        else f"{function_id} is in {path} already"
        for function_id in dict.fromkeys(function.id for function in functions)
    )
    common.emit(output, {"path": path, "added": addition.added, "dropped": addition.dropped}, text)
    if addition.dropped:
        dropped = ", ".join(addition.dropped)
        common.tell(f"To stay within {memory.MAX_LINES} lines, the oldest were dropped: {dropped}")
    if addition.edit.action == "created" and not is_auto:
        common.tell("Run `fn capabilities --keep-ranking`, so that the block imports the new file.")
