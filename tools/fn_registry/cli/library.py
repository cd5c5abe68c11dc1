import os
from typing import Annotated

import typer

from fn_registry.authoring import library_edits
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import library_list
from fn_registry.indexer.workspace import Workspace
from fn_registry.store import catalog

command = typer.Typer(help="Use another checkout's functions everywhere.", no_args_is_help=True)

NameArgument = Annotated[str, typer.Argument(help="A short word. Its ids become NAME:id.")]


@command.command()
def add(
    name: NameArgument,
    path: Annotated[str, typer.Argument(help="A checkout on this machine.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Add a library, or say where one has moved to."""
    root = library_edits.add(name, path)
    workspace = Workspace.find(root)
    common.tell_all(workspace.refresh_for_reading())
    with workspace.index() as index:
        count = len(catalog.shared(index))
    text = f"{name} is {root}. Commands and carded functions: {count}."
    common.emit(output, {"name": name, "path": root, "functions": count}, text)


@command.command("list")
def list_all(output: FormatOption = Format.TEXT) -> None:
    """List the libraries."""
    listed = library_list.load().items()
    rows = [
        {"name": name, "path": path, "missing": not os.path.isdir(path)} for name, path in listed
    ]
    text = "\n".join(
        f"{r['name']}  {r['path']}{'  (missing)' if r['missing'] else ''}" for r in rows
    )
    common.emit(output, rows, text)
    if not rows:
        common.tell("No libraries yet. Add one with `fn library add NAME PATH`.")


@command.command()
def remove(name: NameArgument, output: FormatOption = Format.TEXT) -> None:
    """Forget a library. Its folder is left as it is."""
    library_edits.remove(name)
    common.emit(output, {"name": name}, f"Forgot {name}.")
