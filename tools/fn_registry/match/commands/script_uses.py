"""The scripts and shell functions that a command runs. Hook path."""

from __future__ import annotations

import os

from fn_registry import tasks
from fn_registry.shell import folders, interpreters, launchers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fn_registry.match.uses import Lookup
    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry


def scripts(index: Lookup, words: list[str], root: str, folder: str) -> list[Entry]:
    program = launchers.plain_name(words[0])
    if program == "go" and words[1:2] == ["run"]:
        return _go_programs(index, words[2:], root, folder)
    path = interpreters.script_in(program, words)
    if not path:
        return []
    if path.startswith("$") and "/" in path:  # "$ROOT/scripts/x.sh", or beside the calling script
        tail = path[path.rfind(")") + 1 :].partition("/")[2]
        named = index.by_symbol([tail.rpartition("/")[2]])
        entries = [entry for entry in named if f"/{entry.path}".endswith(f"/{tail.lstrip('./')}")]
    else:
        entries = index.by_path([folders.resolve(root, folder, path)])
    # With a runner from fn.toml, a card for a whole file is run in the same way.
    found = [
        entry for entry in entries if entry.kind == "script" or tasks.script_folder(entry.path)
    ]
    whole = (each for each in entries if each.kind != "task")
    return found or [each for each in whole if each.lang not in ("bash", "py", "js", "ts")]


def _go_programs(index: Lookup, words: list[str], root: str, folder: str) -> list[Entry]:
    if words[:1] == ["-C"] and words[1:]:
        folder, words = folders.resolve(root, folder, words[1]), words[2:]
    targets = [folders.resolve(root, folder, word) for word in words if not word.startswith("-")]
    return [
        entry
        for entry in index.by_symbol(["main"])
        if entry.runner == "go" and {entry.path, os.path.dirname(entry.path)} & set(targets[:1])
    ]


def shell_functions(index: Lookup, commands: Sequence[Command], sourced: set[str]) -> list[Entry]:
    """A plain word such as `log` or `retry` counts only once its own library has been sourced."""
    called = index.by_symbol({command.words[0] for command in commands})
    functions = [entry for entry in called if entry.lang == "bash" and entry.kind == "function"]
    certain = [entry for entry in functions if entry.path.rpartition("/")[2] in sourced]
    settled = {entry.symbol for entry in certain}
    return certain + [
        entry
        for entry in functions
        if entry.symbol not in settled and ("_" in entry.symbol or "::" in entry.symbol)
    ]
