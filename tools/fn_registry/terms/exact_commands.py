"""The commands that a function stands for, word for word. Hook path."""

from __future__ import annotations

from fn_registry.shell import parser
from fn_registry.terms.passages import SHELL_LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.function import Function

_MAX_THIN_COMMANDS = {"task": 4, "script": 1}
_SAME_JOB_WORDS = frozenset({"", "$@", "-v", "-q", "--quiet", "--verbose", "--silent"})
_FRAMING = ("set", "mkdir", "cd", "echo", "printf", "true", ":")
_FETCHERS = ("npx", "bunx")  # a package script finds its programs without them


def of_function(function: Function) -> Iterator[tuple[list[list[str]], bool]]:
    """Each set of commands that a function stands for, and whether its card declares it."""
    for text in function.replaces:
        if commands := [words_of(command) for command in parser.commands(text)]:
            yield commands, True
    if function.is_command and function.lang in SHELL_LANGUAGES:
        # All that it does counts, even a check that by itself would only be looking.
        acting = [job_of(c) for c in parser.commands(function.body) if c.program not in _FRAMING]
        if 0 < len(acting) <= _MAX_THIN_COMMANDS[function.kind]:
            yield acting, False


def words_of(command: parser.Command) -> list[str]:
    return [command.program, *command.words[1:]]


def job_of(command: parser.Command) -> list[str]:
    """A command's words, less those that do not change what it does."""
    program, *rest = words_of(command)
    if program in _FETCHERS and rest:
        program, *rest = rest
    return [program, *sorted({*rest, *command.values} - _SAME_JOB_WORDS)]
