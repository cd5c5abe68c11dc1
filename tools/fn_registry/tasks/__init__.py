"""Task runners: the table of their files and programs. Hook path.

Each has a module that reads its files, imported when it is needed, and a class in `command_lines`.
"""

from __future__ import annotations

import os
import sys

from fn_registry.core import system
from fn_registry.shell import quoting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks.command_lines import CommandLine

    class Task(Protocol):
        """A `Record` of the kind "task", or a `steps.Callable`."""

        @property
        def path(self) -> str: ...
        @property
        def runner(self) -> str:
            """The program that runs it."""

        @property
        def symbol(self) -> str: ...
        @property
        def form(self) -> str:
            """Its aliases, between spaces."""

        @property
        def module(self) -> str:
            """What else a command may name: its package, its file, or its runner's launcher."""

    class Reader(Protocol):
        def read(self, tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
            """The tasks that people type, or with `private` all that a card may point at."""


class Runner:
    def __init__(self, programs: str, files: str, folders: str = "", upward: bool = True) -> None:
        self.programs = programs.split()
        self.files = files.split()  # in the order that the runner prefers them
        self.folders = folders.split()  # in which each script is a task
        self.looks_upward = upward  # for its file, when the current folder has none


# By the `lang` of its tasks, which also names its module. From each runner's manual.
RUNNERS = {
    "make": Runner("make gmake", "GNUmakefile makefile Makefile", upward=False),
    "just": Runner("just", "justfile Justfile JUSTFILE .justfile"),
    "npm": Runner("npm pnpm yarn bun node turbo lerna run-s run-p npm-run-all", "package.json"),
    "mise": Runner(
        "mise",
        ".config/mise/config.toml .config/mise.toml .mise/config.toml mise/config.toml"
        " mise.toml .mise.toml",
        folders=".config/mise/tasks .mise/tasks mise/tasks mise-tasks .mise-tasks",
    ),
    "task": Runner(
        "task go-task",
        "Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml"
        " Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml",
    ),
    "poe": Runner(
        "poe", "pyproject.toml poe_tasks.toml poe_tasks.yaml poe_tasks.yml poe_tasks.json"
    ),
    "pdm": Runner("pdm", "pyproject.toml"),
    "hatch": Runner("hatch", "pyproject.toml hatch.toml"),
    "composer": Runner("composer", "composer.json", upward=False),
    "deno": Runner("deno", "deno.json deno.jsonc"),
    "rake": Runner("rake rails", "Rakefile"),
    "gradle": Runner("gradlew", "settings.gradle settings.gradle.kts"),
    "maven": Runner("mvnw", "pom.xml"),
}
_LANG_OF_PROGRAM = {program: lang for lang, each in RUNNERS.items() for program in each.programs}
_FILE_ENDINGS = tuple(f"/{name}" for runner in RUNNERS.values() for name in runner.files)
_FOLDERS = tuple(f"/{name}/" for runner in RUNNERS.values() for name in runner.folders)
_RAKE_FOLDERS = ("/lib/tasks/", "/rakelib/")
_RECIPE_ENDINGS = (
    ".mk",
    ".just",
    *(f"/{name}" for lang in ("make", "just") for name in RUNNERS[lang].files),
)


def for_lang(lang: str) -> Reader:
    name = f"fn_registry.tasks.{lang}"
    __import__(name)
    return sys.modules[name]


def lang_of_program(program: str) -> str:
    return _LANG_OF_PROGRAM.get(program, "")


def is_task_file(path: str) -> bool:
    return f"/{path}".endswith(_FILE_ENDINGS) or bool(script_folder(path)) or _is_of_rake(path)


def _is_of_rake(path: str) -> bool:
    return path.endswith(".rake") and any(folder in f"/{path}" for folder in _RAKE_FOLDERS)


def script_folder(path: str) -> str:
    """The folder of tasks that holds this shell script, such as "/mise-tasks/"."""
    if "tasks/" not in path or os.path.splitext(path)[1] not in ("", ".sh"):
        return ""
    return next((folder for folder in _FOLDERS if folder in f"/{path}"), "")


def home(path: str) -> str:
    """The folder that a task file's tasks belong to."""
    if _is_of_rake(path):
        return f"/{path}".rpartition(max(_RAKE_FOLDERS, key=f"/{path}".rfind))[0][1:]
    if "mise" not in path:
        return path.rpartition("/")[0]
    endings = (ending for ending in _FILE_ENDINGS if f"/{path}".endswith(ending))
    return f"/{path}".rpartition(script_folder(path) or next(endings, "/"))[0][1:]


def holds_shell(path: str) -> bool:
    """Whether the file's own text is mostly shell, as recipes are."""
    return f"/{path}".endswith(_RECIPE_ENDINGS)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    """The tasks of every runner that reads a file of this name."""
    langs = [
        lang
        for lang, runner in RUNNERS.items()
        if script_folder(path).strip("/") in runner.folders
        or any(f"/{path}".endswith(f"/{name}") for name in runner.files)
        or (lang == "rake" and _is_of_rake(path))
    ]
    return [task for lang in langs for task in for_lang(lang).read(tree, path, text, private)]


def command(task: Task, folder: str = "") -> str:
    """The line that runs a task from `folder`, which is relative to the root."""
    place = system.relpath(f"/{home(task.path)}", f"/{folder}")
    place = "" if place == "." else quoting.not_an_option(place)
    line = quoting.join(command_line(task.runner).words(task, place))
    is_from_there = place and not command_line(task.runner).takes_a_folder
    return f"(cd {quoting.quote(place)} && {line})" if is_from_there else line


def command_line(program: str) -> CommandLine:
    """By a runner's program, since a card may give a task any `lang`."""
    from fn_registry.tasks.command_lines import COMMAND_LINES

    return COMMAND_LINES[_LANG_OF_PROGRAM[program]]
