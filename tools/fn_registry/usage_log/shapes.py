"""A command reduced to what is safe to keep, such as `pg_dump; gzip; aws s3 cp`. Hook path.

Every word of a shape is in the shipped table or is the name of a program on PATH. So a pasted
token, a variable, a path or stray heredoc text cannot get in by standing where a program would.
"""

from __future__ import annotations

from fn_registry.core import system
from fn_registry.shell import launchers, looking, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.shell.parser import Command

SEPARATOR = "; "
OTHER = "(other)"  # a step whose name is not known to be a program's
MAX_STEPS = 8
MAX_PATH_SEARCHES = 4


_NAME_PUNCTUATION = str.maketrans("", "", "._+-")


def shape(commands: Iterable[Command]) -> str:
    """The distinct steps in order, or "" when the commands only look around."""
    steps: list[str] = []
    searched: dict[str, bool] = {}
    for command in commands:
        program = launchers.plain_name(command.program)
        if not programs.is_known(program):
            if program not in searched and len(searched) < MAX_PATH_SEARCHES:
                searched[program] = _is_on_path(program)
            if not searched.get(program):
                program = OTHER
        step = looking.step_of(program, command.words[1:])
        if step and step not in steps:
            steps.append(step)
            if len(steps) == MAX_STEPS:
                break
    return "" if programs.FILTERS.issuperset(steps) else SEPARATOR.join(steps)


def _is_on_path(program: str) -> bool:
    if not program.isascii() or not program.translate(_NAME_PUNCTUATION).isalnum():
        return False
    # WSL appends Windows' folders to PATH, and one `stat` there takes milliseconds.
    return bool(system.which(program, [f for f in system.search_path() if f[:5] != "/mnt/"]))
