"""Task, whose file is a Taskfile. `taskfile` reads it. Hook path."""

from __future__ import annotations

import os

from fn_registry.tasks import home, refuse_shell_syntax
from fn_registry.tasks.call import Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task

_VALUED = ("-d", "--dir", "-t", "--taskfile", "-o", "--output", "-C", "--concurrency")
_RUN_NOTHING = (
    "-n",
    "--dry",
    "-l",
    "--list",
    "-a",
    "--list-all",
    "--summary",
    "--status",
    "--help",
)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import taskfile

    return taskfile.read(tree, path, text, private)


def words(task: Task, folder: str) -> list[str]:
    if task.module:
        return ["task", "-t", os.path.join(folder, task.module), task.symbol]
    return ["task", *(["-d", folder] if folder else []), task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    call, rest = Call(), iter(arguments)
    for option, value in options_and_operands(rest, _VALUED):
        if option in _RUN_NOTHING:
            return None
        if option == "--":
            call.arguments = list(rest)
        elif option in ("-d", "--dir"):
            call.enter(value)
        elif option in ("-t", "--taskfile"):
            call.file = value
        elif not option and "=" not in value:
            call.names.append(value)
    return call


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    """Task pastes a `NAME=value` into shell text, and quotes the rest, which become CLI_ARGS."""
    variables = [
        each for each in arguments if "=" in each and each.partition("=")[0].isidentifier()
    ]
    refuse_shell_syntax(task, variables)
    others = [each for each in arguments if each not in variables]
    return [*words(task, tree.repo.path(home(task.path))), *variables, "--", *others]
