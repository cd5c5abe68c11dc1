from typing import Annotated

import typer

from fn_registry.authoring import muting
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import files, lock
from fn_registry.store import catalog


def command(
    references: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids or unique names.")],
    undo: Annotated[bool, typer.Option("--undo", help="Let them be suggested again.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Stop all hints about these functions, by listing them in fn.toml."""
    workspace = common.indexed_workspace()
    repo, muted = workspace.repo, workspace.config.muted
    # What is muted may be gone by now, and can be taken out all the same.
    gone = [reference for reference in references if undo and reference in muted]
    with workspace.index() as index:
        found = [catalog.find(index, each) for each in references if each not in gone]
    ids = [function.id for function in found]
    with lock.acquire(repo):
        if undo:
            edit = muting.edit(repo, remove=[*gone, *ids, *(function.name for function in found)])
        else:
            edit = muting.edit(repo, add=ids)
        files.apply(repo, [edit])
    common.emit_edits(output, [edit], ids=[*gone, *ids])
