"""just. `justfile` has its grammar. Hook path."""

from __future__ import annotations

import os

from fn_registry.core.errors import UsageError
from fn_registry.shell.quoting import quote
from fn_registry.tasks import home, refuse_shell_syntax
from fn_registry.tasks.call import Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task

_FILE_OPTIONS = ("-f", "--justfile")
_VALUED = (*_FILE_OPTIONS, "-d", "--working-directory", "-E", "--dotenv-path", "--color", "--shell")
_RUN_NOTHING = ("-n", "--dry-run", "-s", "--show", "-l", "--list", "--summary", "-h", "--help")


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import justfile

    return justfile.read(tree, path, text, private)


def words(task: Task, folder: str) -> list[str]:
    file = os.path.join(folder, os.path.basename(task.path))
    return ["just", *(["-f", file] if folder else []), task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    call, rest = Call(), iter(arguments)
    for option, value in options_and_operands(rest, _VALUED):
        if option in _RUN_NOTHING:
            return None
        if option in _FILE_OPTIONS:
            call.file = value
        elif not option and "=" not in value:
            call.folder, name = os.path.split(value)
            call.arguments = list(rest)
            # `just web build` is also `just web::build`.
            call.names = [name, *(f"{name}::{word}" for word in call.arguments[:1])]
    return call


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    from fn_registry.tasks import justfile

    recipe = justfile.Justfile(tree, task.path, tree.text(task.path)).recipes.get(task.symbol)
    if recipe is None:
        raise UsageError(f"{task.symbol} is no longer a recipe; run `fn index`", task.path)
    takes = " ".join(recipe.parameters)
    if len(arguments) > len(takes.split()) and "..." not in takes:
        problem = f"just would take {quote(arguments[len(takes.split())])} as another recipe"
        raise UsageError(f"{problem}; {task.id} takes {takes or 'no arguments'}")
    if recipe.pastes_arguments:
        refuse_shell_syntax(task, arguments)
    return [*words(task, tree.repo.path(home(task.path))), *arguments]
