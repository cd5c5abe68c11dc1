"""Make. `makefile` has its grammar. Hook path."""

from __future__ import annotations

import re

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

_FOLDER_OPTIONS = ("-C", "--directory")
_FILE_OPTIONS = ("-f", "--file", "--makefile")
_VALUED = (*_FOLDER_OPTIONS, *_FILE_OPTIONS, "-I", "-o", "-W")
_RUN_NOTHING = ("-n", "--dry-run", "--just-print", "-q", "--question", "-h", "--help")


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import makefile

    return makefile.read(tree, path, text, private)


def words(task: Task, folder: str) -> list[str]:
    other_file = ["-f", task.module] if task.module else []
    return ["make", *(["-C", folder] if folder else []), *other_file, task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    call = Call()
    for option, value in options_and_operands(iter(arguments), _VALUED):
        if option in _RUN_NOTHING:
            return None
        if option in _FOLDER_OPTIONS:
            call.enter(value)
        elif option in _FILE_OPTIONS:
            call.file = value
        elif not option and "=" not in value:
            call.names.append(value)
    return call


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    for argument in arguments:
        if not re.fullmatch(r"(?s)\w[\w.-]*=.*|-[Bkns]|-j\d*", argument):
            raise UsageError(
                f"make would take {quote(argument)} as another target or as its own option;"
                f" {task.id} takes NAME=value"
            )
    refuse_shell_syntax(task, arguments)
    program, *rest = words(task, tree.repo.path(home(task.path)))
    return [program, "--no-print-directory", *rest, *arguments]
