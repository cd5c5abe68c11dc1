"""What the commands share: options, opening the repository, and printing."""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

import typer

from fn_registry.api import Registry
from fn_registry.cli.direct import tell as tell
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.problems import has_errors
from fn_registry.core.text import without_controls
from fn_registry.indexer.workspace import Workspace


class Format(StrEnum):
    JSON = "json"
    TEXT = "text"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
IdArgument = Annotated[str, typer.Argument(metavar="ID", help="An id, or a name that is unique.")]


def registry() -> Registry:
    return Registry(on_problem=tell)


def workspace() -> Workspace:
    """The current repository, with any warning about its settings printed."""
    found = Workspace.find()
    tell_all(found.config.warnings)
    return found


def indexed_workspace() -> Workspace:
    """The same with its index up to date. A broken card is told, and stops nothing."""
    found = workspace()
    tell_all(found.refresh_for_reading())
    return found


def soundly_indexed_workspace() -> Workspace:
    """For commands that generate files: with a broken card, those would lose its function."""
    found = workspace()
    problems = found.refresh().problems
    tell_all(problems)
    if has_errors(problems):
        raise FnError("no generated file was changed; mend the cards above first")
    return found


def emit(output: Format, data: Any, text: str) -> None:
    """Print a result to stdout."""
    if output is Format.JSON:
        print(json.dumps(data, indent=2, ensure_ascii=False))
    elif text:
        print(without_controls(text).rstrip("\n"))


def emit_edits(output: Format, edits: Iterable[Edit], **more: Any) -> None:
    changes = [{"path": e.path, "action": e.action} for e in edits if e.action != "unchanged"]
    text = "\n".join(f"{change['action']} {change['path']}" for change in changes)
    emit(output, {"changes": changes, **more}, text or "Nothing to change.")


def tell_all(messages: Iterable[object]) -> None:
    for message in messages:
        tell(message)
