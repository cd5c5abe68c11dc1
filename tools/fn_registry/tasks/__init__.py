"""Task runners: the table of their files and programs, and one module for each. Hook path.

A runner's module is imported when it is needed, and imports what reading takes only in `read`.
"""

from __future__ import annotations

import os
import sys

from fn_registry.shell import quoting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks.call import Call

    class Task(Protocol):
        """A `Function`, or the index's lighter entry for one."""

        @property
        def path(self) -> str: ...
        @property
        def runner(self) -> str: ...
        @property
        def symbol(self) -> str: ...

    class RunnerModule(Protocol):
        def read(self, tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
            """The tasks that people type, or with `private` all that a card may point at."""

        def words(self, program: str, path: str, task: str) -> list[str]:
            """The command that runs a task. `path` is its file, seen from the current folder."""

        def called(self, program: str, arguments: list[str]) -> Call | None:
            """The tasks that a command asks for, if any."""

        def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
            """The command for `fn run`. Refuses arguments that a shell would read again."""


class Runner:
    def __init__(self, programs: str, files: str, *, looks_upward: bool = True) -> None:
        self.programs = programs.split()
        self.files = files.split()  # in the order that the runner prefers them
        self.looks_upward = looks_upward  # for its file, when the current folder has none


# By the `lang` of its tasks, which also names its module. From each runner's manual.
RUNNERS = {
    "make": Runner("make gmake", "GNUmakefile makefile Makefile", looks_upward=False),
    "just": Runner("just", "justfile Justfile JUSTFILE .justfile"),
    "npm": Runner("npm pnpm yarn bun node", "package.json"),
}
_LANG_OF_PROGRAM = {program: lang for lang, each in RUNNERS.items() for program in each.programs}
_FILES = frozenset(name for runner in RUNNERS.values() for name in runner.files)
_INCLUDED_SUFFIXES = (".mk", ".just")


def for_lang(lang: str) -> RunnerModule:
    name = f"fn_registry.tasks.{lang}"
    __import__(name)
    return sys.modules[name]


def lang_of_program(program: str) -> str:
    return _LANG_OF_PROGRAM.get(program, "")


def is_task_file(path: str) -> bool:
    return path.rpartition("/")[2] in _FILES


def home(path: str) -> str:
    """The folder that a task file's tasks belong to."""
    return path.rpartition("/")[0]


def holds_shell(path: str) -> bool:
    """Whether the file's own text is mostly shell, as recipes are."""
    name = path.rpartition("/")[2]
    return name in RUNNERS["make"].files + RUNNERS["just"].files or name.endswith(
        _INCLUDED_SUFFIXES
    )


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    """The tasks of every runner that reads a file of this name."""
    name = path.rpartition("/")[2]
    langs = [lang for lang, runner in RUNNERS.items() if name in runner.files]
    return [task for lang in langs for task in for_lang(lang).read(tree, path, text, private)]


def command(task: Task, folder: str = "") -> str:
    """The line that runs a task from `folder`, which is relative to the root."""
    path = os.path.relpath(f"/{task.path}", f"/{folder}")
    return quoting.join(module_of(task).words(task.runner, path, task.symbol))


def module_of(task: Task) -> RunnerModule:
    """By its program, since a card may give a task any `lang`."""
    return for_lang(_LANG_OF_PROGRAM[task.runner])


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    return module_of(task).run_words(tree, task, arguments)
