"""The commands that programs wait for. Importing Typer would take longer than their work does.

Each has `run_plain(arguments)`, which gives the exit status, or None for a command line that is
not plainly right. Typer then explains it, or parses it and calls the same `run`.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERBS = ("match", "check", "index")


def parse(
    arguments: list[str], flags: dict[str, type], formats: tuple[str, ...] = ("json", "text")
) -> tuple[dict[str, Any], list[str]] | None:
    """The flags given, named as Python spells them, and the operands. A `bool` takes no value."""
    given: dict[str, Any] = {}
    operands, rest = [], iter(arguments)
    try:
        for argument in rest:
            flag, equals, value = argument.partition("=")
            name = flag[2:].replace("-", "_")
            if not argument.startswith("-"):
                operands.append(argument)
            elif flags.get(argument) is bool:
                given[name] = True
            elif flags.get(flag, bool) is not bool:
                given[name] = flags[flag](value if equals else next(rest))
            else:
                return None
    except (ValueError, StopIteration):
        return None
    return (given, operands) if given.get("format", "text") in formats else None


def tell(message: object) -> None:
    """Print a message to stderr."""
    from fn_registry.core.text import without_controls

    sys.stdout.flush()  # or a pipe would show the two streams out of order
    print(without_controls(str(message)), file=sys.stderr)
