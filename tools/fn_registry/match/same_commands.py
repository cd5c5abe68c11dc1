"""Functions that stand for certain commands, word for word. Hook path.

A card's `replaces` holds wherever its words are typed, whatever is added to them. A thin wrapper
holds only where exactly its commands are typed: with other operands or flags, it is another job.
"""

from __future__ import annotations

from fn_registry.match import uses
from fn_registry.shell import parser
from fn_registry.store import search
from fn_registry.terms.passages import SHELL_LANGUAGES
from fn_registry.terms.shell_terms import only_looks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.function import Function
    from fn_registry.store.reader import Entry, Index

_MAX_THIN_COMMANDS = {"task": 4, "script": 1}
_SAME_JOB_WORDS = frozenset({"", "$@", "-v", "-q", "--quiet", "--verbose", "--silent"})
_FRAMING = ("set", "mkdir", "cd", "echo", "printf", "true", ":")
_FETCHERS = ("npx", "bunx")  # a package script finds its programs without them


def of_function(function: Function) -> Iterator[tuple[list[list[str]], bool]]:
    """Each set of commands that a function stands for, and whether its card declares it."""
    for text in function.replaces:
        if commands := [_words(command) for command in parser.commands(text)]:
            yield commands, True
    if function.is_command and function.lang in SHELL_LANGUAGES:
        # All that it does counts, even a check that by itself would only be looking.
        acting = [_job(c) for c in parser.commands(function.body) if c.program not in _FRAMING]
        if 0 < len(acting) <= _MAX_THIN_COMMANDS[function.kind]:
            yield acting, False


def in_text(index: Index, text: str, folder: str | None) -> Iterator[tuple[Entry, str]]:
    """The functions that stand for the text's commands, the most specific first, and why.

    `folder` is where the commands start; None when they are being written to a file, not run.
    """
    commands = parser.commands(text)
    typed, acting = list(map(_words, commands)), list(map(_job, commands))
    if all(map(only_looks, commands)):
        acting = []
    found = search.replaced(index, {words[0] for words in typed + acting})
    found.sort(key=lambda each: (not each[2], -sum(map(len, each[1])), each[0]))
    for row, wanted, declared in found:
        if declared and all(any(_has(words, each) for words in typed) for each in wanted):
            yield index.by_rowid([row])[0], "its card lists this command under `replaces`"
        elif not declared and folder is not None and all(each in acting for each in wanted):
            entry = index.by_rowid([row])[0]
            # A task runs in its own folder, where the same command works on other files.
            home = entry.path.rpartition("/")[0] if entry.kind == "task" else ""
            if uses.folder_after(index, commands, folder) == home:
                yield entry, "it runs just these commands"


def _words(command: parser.Command) -> list[str]:
    return [command.program, *command.words[1:]]


def _has(typed: list[str], wanted: list[str]) -> bool:
    return typed[0] == wanted[0] and set(typed).issuperset(wanted)


def _job(command: parser.Command) -> list[str]:
    """A command's words, less those that do not change what it does."""
    program, *rest = _words(command)
    if program in _FETCHERS and rest:
        program, *rest = rest
    return [program, *sorted({*rest, *command.values} - _SAME_JOB_WORDS)]
