"""What a typed command asks of a task runner. Hook path."""

from __future__ import annotations

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator

EVERY_PACKAGE = "*"


class Call:
    __slots__ = ("arguments", "file", "folder", "names", "packages")

    def __init__(self) -> None:
        self.names: list[str] = []
        self.arguments: list[str] = []  # what is handed on to the task
        self.folder = ""  # where the runner is told to start, as typed
        self.file = ""  # the task file that it is told to read, from that folder
        self.packages: list[str] = []  # of a workspace: names, folders or patterns

    def enter(self, folder: str) -> None:
        self.folder = system.join(self.folder, folder)


def options_and_operands(rest: Iterator[str], valued: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each option with its value, and each operand as ("", operand)."""
    for word in rest:
        option, equals, value = word.partition("=")
        if not word.startswith("-"):
            yield "", word
        elif option in valued:
            yield option, value if equals else next(rest, "")
        elif word[:2] in valued:
            yield word[:2], word[2:]
        else:
            yield option, value
