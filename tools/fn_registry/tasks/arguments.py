"""Guards `fn run` where a runner pastes arguments into shell text."""

import re
import shlex
from collections.abc import Sequence

from fn_registry.core.errors import UsageError
from fn_registry.core.function import Function
from fn_registry.tasks import command

_SHELL_SYNTAX = re.compile(r"""[$`;&|<>(){}\[\]*?~#'"\\\n\r]""")


def refuse_shell_syntax(task: Function, arguments: Sequence[str]) -> None:
    for argument in arguments:
        if syntax := _SHELL_SYNTAX.search(argument):
            raise UsageError(
                f"{task.runner} would let a shell interpret the {syntax[0]!r} in an argument;"
                f" if you mean that, run: {command(task)} {shlex.join(arguments)}"
            )
