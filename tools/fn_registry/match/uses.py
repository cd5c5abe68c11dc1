"""The functions that a command or a piece of code already uses. Hook path."""

from __future__ import annotations

import os

from fn_registry import tasks
from fn_registry.core import system
from fn_registry.languages.shared.reach import family_of
from fn_registry.shell import folders, interpreters, launchers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Protocol

    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry

    class Lookup(Protocol):
        """An `Index`, or the same answers from memory."""

        def by_id(self, ids: Iterable[str]) -> list[Entry]: ...
        def by_name(self, names: Iterable[str]) -> list[Entry]: ...
        def by_symbol(self, symbols: Iterable[str]) -> list[Entry]: ...
        def by_path(self, paths: Iterable[str]) -> list[Entry]: ...


def run_through_fn(commands: Iterable[Command]) -> list[str]:
    """The ids or names given to `fn run`."""
    found = []
    for command in commands:
        words = launchers.launched(command.words)
        if words[1:3] == ["-m", "fn_registry"]:
            words = ["fn", *words[3:]]
        if words[1:2] == ["run"] and words[0].rpartition("/")[2] == "fn":
            found += [word for word in words[2:4] if not word.startswith("-")][:1]
    return found


def in_commands(index: Lookup, commands: Sequence[Command], folder: str) -> list[Entry]:
    """Native calls and `fn run`. `folder` is where the commands start, relative to the root."""
    found: list[Entry] = []
    for name in run_through_fn(commands):
        namesakes = index.by_id([name]) or index.by_name([name])
        found += namesakes if len(namesakes) == 1 else []
    root, sourced = getattr(index, "root", ""), set()
    for command, here in folders.placed(root, commands, folder):
        words = launchers.launched(command.words)
        program = launchers.plain_name(words[0])
        if program in ("source", ".") and words[1:]:
            sourced.add(words[1].rpartition("/")[2])
        if tasks.lang_of_program(program) or tasks.lang_of_program(command.program):
            from fn_registry.tasks import finding

            call = finding.call_in(command.words)
            found += finding.run_by(index, *call, root, here) if call else []
        found += _scripts(index, words, root, here)
        code, lang = interpreters.inline_code(program, words, command.stdin)
        found += in_code(index, code, system.join(here, f"-.{lang}")) if code else []
    if sourced:
        found += _shell_functions(index, commands, sourced)
    return list({entry.id: entry for entry in found}.values())


def in_code(index: Lookup, text: str, file_path: str) -> list[Entry]:
    """The functions that this code imports or calls, less those it defines."""
    family = family_of(file_path) if file_path else "py"
    if family == "bash" or tasks.holds_shell(file_path):
        return _in_shell_file(index, text, file_path)
    if not family:
        return []
    from fn_registry.languages.shared import uses_in_code

    return uses_in_code.find(index, text, file_path, family)


def _in_shell_file(index: Lookup, text: str, file_path: str) -> list[Entry]:
    from fn_registry.shell import parser

    folder = os.path.dirname(file_path)
    if tasks.holds_shell(file_path):
        text = text.replace("\t@", "\t").replace("  @", "  ").replace("$(MAKE)", "make")
    else:
        folder = ""  # scripts are mostly written to be run from the root
    commands = parser.commands(text)
    used = in_commands(index, commands, folder)
    # An edit comes without the `source` line of its file.
    symbols = {entry.symbol for entry in used}
    used += [
        each for each in _shell_functions(index, commands, set()) if each.symbol not in symbols
    ]
    return [entry for entry in used if not _defines(text, entry)]


def _defines(text: str, entry: Entry) -> bool:
    forms = (f"{entry.symbol}()", f"{entry.symbol} ()", f"function {entry.symbol} ")
    return entry.kind == "function" and any(form in text for form in forms)


def _scripts(index: Lookup, words: list[str], root: str, folder: str) -> list[Entry]:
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


def _shell_functions(index: Lookup, commands: Sequence[Command], sourced: set[str]) -> list[Entry]:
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
