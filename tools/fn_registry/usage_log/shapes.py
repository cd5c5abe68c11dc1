"""A command reduced to what is safe to keep, such as `pg_dump; gzip; aws s3 cp`. Hook path.

Every word of a shape is in the shipped vocabulary or is the name of a program on PATH. So a pasted
token, a variable, a path or stray heredoc text cannot get in by standing where a program would.
"""

from __future__ import annotations

import os

from fn_registry.shell import vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from fn_registry.shell.parser import Command

SEPARATOR = "; "
OTHER = "(other)"  # a step whose name is not known to be a program's
MAX_STEPS = 8
MAX_PATH_SEARCHES = 4
MAX_WORDS = 12  # how far into a command a subcommand is looked for

_IGNORED = frozenset(vocabulary.IGNORED.split())
_FILTERS = frozenset(vocabulary.FILTERS.split())
_PROGRAMS = frozenset(vocabulary.PROGRAMS.split())
_QUESTIONS = frozenset(("--help", "--version", "help", "version"))
_NAME_PUNCTUATION = str.maketrans("", "", "._+-")


def shape(commands: Iterable[Command]) -> str:
    """The distinct steps in order, or "" when the commands only look around."""
    steps: list[str] = []
    searched: dict[str, bool] = {}
    for command in commands:
        program = _plain_name(command.program)
        if not _is_known(program):
            if program not in searched and len(searched) < MAX_PATH_SEARCHES:
                searched[program] = _is_on_path(program)
            if not searched.get(program):
                program = OTHER
        step = _step(program, command.words[1 : MAX_WORDS + 1])
        if step and step not in steps:
            steps.append(step)
            if len(steps) == MAX_STEPS:
                break
    return "" if _FILTERS.issuperset(steps) else SEPARATOR.join(steps)


def _step(program: str, arguments: Sequence[str]) -> str:
    """The program and its subcommands, or "" when it only looks around."""
    for flag in vocabulary.CHANGING_FLAGS.get(program, ()):
        if any(word.startswith(flag) for word in arguments):
            return f"{program} {flag}"
    if program in _IGNORED or "--help" in arguments:
        return ""
    if len(arguments) == 1 and arguments[0] in _QUESTIONS:
        return ""
    step = program
    after_flag = False
    for position, word in enumerate(arguments):
        subcommands = vocabulary.SUBCOMMANDS.get(step, "").split()
        if f"{word.partition('=')[0]}?" in subcommands:
            return ""
        if word in subcommands and not word.endswith("?"):
            step, after_flag = f"{step} {word}", False
        elif step in vocabulary.LAUNCHERS and _is_known(launched := _plain_name(word)):
            inner = _step(launched, arguments[position + 1 :])
            return inner and f"{step} {inner}"
        elif word.startswith("-"):
            after_flag = "=" not in word
        elif after_flag:  # probably that flag's value, as in `git -C folder commit`
            after_flag = False
        else:
            break
    bare = not arguments or step.endswith(f" {arguments[-1]}")
    lists = step in vocabulary.LISTS_BY_DEFAULT or (bare and step in vocabulary.LISTS_WHEN_BARE)
    return "" if lists else step


def _plain_name(program: str) -> str:
    unversioned = program.rstrip("0123456789.")
    return unversioned if unversioned in ("python", "pip") else program


def _is_known(program: str) -> bool:
    if program in vocabulary.SUBCOMMANDS:
        return " " not in program
    return program in _PROGRAMS or program in _IGNORED or program in _FILTERS


def _is_on_path(program: str) -> bool:
    if not program.isascii() or not program.translate(_NAME_PUNCTUATION).isalnum():
        return False
    folders = os.environ.get("PATH", "").split(os.pathsep)
    # WSL appends Windows' folders to PATH, and one `stat` there takes milliseconds.
    local = (folder for folder in folders if os.path.isabs(folder) and folder[:5] != "/mnt/")
    paths = (os.path.join(folder, program) for folder in local)
    return any(os.access(path, os.X_OK) and os.path.isfile(path) for path in paths)
