"""Follows `cd` through commands. Folders are relative to the repository's root. Hook path."""

from __future__ import annotations

import re

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from fn_registry.shell.parser import Command

UNKNOWN = "/"
_ROOT_VARIABLES = (
    r"\$(?:[A-Z]+_PROJECT_DIR\b|\{[A-Z]+_PROJECT_DIR\})"  # as agent clients name the root
)


def resolve(root: str, folder: str, path: str) -> str:
    """`path` relative to the root. Outside or unknown, it is absolute or starts with ".."."""
    if path.startswith("$") and (variable := re.match(_ROOT_VARIABLES, path)):
        folder, path = "", "." + path[variable.end() :]
    if path.startswith(("$", "-")) or system.is_remote(path, root):
        return UNKNOWN
    joined = system.normpath(system.join(folder, system.expanduser(system.from_shell(path))))
    if system.isabs(joined) and root and "\0" not in joined:
        joined = system.relpath(system.realpath(joined), root)
    return "" if joined == "." else joined


def is_inside(folder: str) -> bool:
    return not system.isabs(folder) and not f"{folder}/".startswith("../")


def is_scratch(path: str) -> bool:
    return path.startswith(("/tmp/", "/dev/null", "/var/tmp/", "$TMPDIR", "${TMPDIR"))


def placed(root: str, commands: Iterable[Command], folder: str) -> Iterator[tuple[Command, str]]:
    """Each command with the folder that it runs in. A `cd` ends with the brackets around it."""
    current: dict[tuple[int, ...], str] = {(): folder}
    before, earlier = None, folder
    for command in commands:
        shell = command.subshell
        while shell not in current:
            shell = shell[:-1]
        here = current[shell]
        yield command, here
        target = command.words[-1] if command.words[1:] else "~"
        if command.program == "popd" or (command.program == "cd" and target == "-"):
            current[command.subshell], earlier = earlier, here
        elif command.program in ("cd", "pushd"):
            if target.startswith("$()") and before and "--show-toplevel" in before.words:
                target = "${GIT_PROJECT_DIR}" + target[3:]
            current[command.subshell], earlier = resolve(root, here, target), here
        before = command
