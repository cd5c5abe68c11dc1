"""How each task runner is typed: the command for a task, and the tasks in a command. Hook path."""

from __future__ import annotations

import os
import re

from fn_registry.core.errors import UsageError
from fn_registry.shell.quoting import join, quote
from fn_registry.tasks import command, home, script_folder
from fn_registry.tasks.call import EVERY_PACKAGE, Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task

_SHELL_SYNTAX = "$`;&|<>(){}[]*?~#'\"\\\n\r"
# Of npm, pnpm, Yarn and Bun, and the programs that run their scripts.
_FOLDER_OPTION = {"npm": "--prefix", "pnpm": "--dir", "yarn": "--cwd", "bun": "--cwd"}
_FOLDER_OPTIONS = ("-C", *_FOLDER_OPTION.values())
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace")
_SCOPE_OPTIONS = ("--filter", "-F", "--scope")
_ALL_PACKAGES = ("-r", "--recursive", "--workspaces", "-ws")
_NPM_SHORTHANDS = {"t": "test", **{name: name for name in ("test", "start", "stop", "restart")}}
_BUN_COMMANDS = ("test", "build")


class CommandLine:
    """The usual form is options, the task's name, and then the task's own arguments."""

    _folder_options: tuple[str, ...] = ()
    _file_options: tuple[str, ...] = ()
    _valued: tuple[str, ...] = ()  # the other options that take a value
    _run_nothing: tuple[str, ...] = ("-h", "--help", "-l", "--list", "-n", "--dry-run")
    _before_arguments: tuple[str, ...] = ()

    def words(self, task: Task, folder: str) -> list[str]:
        """The command that runs a task. `folder` is its home, or "" for the current one."""
        raise NotImplementedError

    def called(self, program: str, arguments: list[str]) -> Call | None:
        """The tasks that a command asks for, if any."""
        call, rest = Call(), iter(arguments)
        valued = (*self._folder_options, *self._file_options, *self._valued)
        for option, value in options_and_operands(rest, valued):
            if option in self._run_nothing:
                return None
            if option in self._folder_options:
                call.enter(value)
            elif option in self._file_options:
                call.file = value
            else:
                self._take(call, option, value, rest)
        return call

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        """Any other option, or with no `option` an operand. It may use up the `rest`."""
        if not option:
            call.names, call.arguments = [value], [word for word in rest if word != "--"]

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        _refuse_shell_syntax(task, arguments)
        return [*self._start(tree, task), *self._before_arguments, *arguments]

    def _start(self, tree: Tree, task: Function) -> list[str]:
        """The command that runs a task from any folder."""
        return self.words(task, tree.repo.path(home(task.path)))


def _refuse_shell_syntax(task: Function, arguments: Sequence[str]) -> None:
    """Guards `fn run` where a runner pastes arguments into shell text."""
    if syntax := next((char for char in "".join(arguments) if char in _SHELL_SYNTAX), ""):
        raise UsageError(
            f"{task.runner} would let a shell interpret the {syntax!r} in an argument;"
            f" if you mean that, run: {command(task)} {join(list(arguments))}"
        )


class _Make(CommandLine):
    _folder_options = ("-C", "--directory")
    _file_options = ("-f", "--file", "--makefile")
    _valued = ("-I", "-o", "-W")
    _run_nothing = ("-n", "--dry-run", "--just-print", "-q", "--question", "-h", "--help")

    def words(self, task: Task, folder: str) -> list[str]:
        other_file = ["-f", task.module] if task.module else []
        return ["make", *(["-C", folder] if folder else []), *other_file, task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if not option and "=" not in value:
            call.names.append(value)

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        for argument in arguments:
            if not re.fullmatch(r"(?s)\w[\w.-]*=.*|-[Bkns]|-j\d*", argument):
                raise UsageError(
                    f"make would take {quote(argument)} as another target or as its own option;"
                    f" {task.id} takes NAME=value"
                )
        program, *rest = super().run_words(tree, task, arguments)
        return [program, "--no-print-directory", *rest]


class _Just(CommandLine):
    _file_options = ("-f", "--justfile")
    _valued = ("-d", "--working-directory", "-E", "--dotenv-path", "--color", "--shell")
    _run_nothing = ("-n", "--dry-run", "-s", "--show", "-l", "--list", "--summary", "-h", "--help")

    def words(self, task: Task, folder: str) -> list[str]:
        file = os.path.join(folder, os.path.basename(task.path))
        return ["just", *(["-f", file] if folder else []), task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if not option and "=" not in value:
            call.folder, name = os.path.split(value)
            call.arguments = list(rest)
            # `just web build` is also `just web::build`.
            call.names = [name, *(f"{name}::{word}" for word in call.arguments[:1])]

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        from fn_registry.tasks.just import Justfile

        recipe = Justfile(tree, task.path, tree.text(task.path)).recipes.get(task.symbol)
        if recipe is None:
            raise UsageError(f"{task.symbol} is no longer a recipe; run `fn index`", task.path)
        takes = " ".join(recipe.parameters)
        if len(arguments) > len(takes.split()) and "..." not in takes:
            problem = f"just would take {quote(arguments[len(takes.split())])} as another recipe"
            raise UsageError(f"{problem}; {task.id} takes {takes or 'no arguments'}")
        if recipe.pastes_arguments:
            _refuse_shell_syntax(task, arguments)
        return [*self._start(tree, task), *arguments]


class _Npm(CommandLine):
    def words(self, task: Task, folder: str) -> list[str]:
        program, name = task.runner, task.symbol
        place = [_FOLDER_OPTION[program], folder] if folder else []
        return ["bun", "run", *place, name] if program == "bun" else [program, *place, "run", name]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        if program in _FOLDER_OPTION:
            return _by_package_manager(program, arguments)
        if program != "node":
            return _several(program, arguments)
        call = Call()
        call.names, call.arguments = arguments[1:2], arguments[3:]
        return call if arguments[:1] == ["--run"] else None

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        # The other package managers would hand the dashes on to the script.
        dashes = ["--"] if task.runner == "npm" and arguments else []
        return [*self._start(tree, task), *dashes, *arguments]


def _by_package_manager(program: str, arguments: list[str]) -> Call | None:
    call = Call()
    rest = iter("--workspaces" if word == "-ws" else word for word in arguments)
    selecting = (*_PACKAGE_OPTIONS, "-w") if program == "npm" else _PACKAGE_OPTIONS
    operands: list[str] = []
    for option, value in options_and_operands(rest, (*_FOLDER_OPTIONS, *selecting, "--shell")):
        if option == "--":
            break
        if option in ("-h", "--help", "--dry-run"):
            return None
        if option in _FOLDER_OPTIONS:
            call.enter(value)
        elif option in selecting:
            call.packages.append(value)
        elif option in _ALL_PACKAGES:
            call.packages.append(EVERY_PACKAGE)
        elif not option and not call.names:
            operands.append(value)
            call.names = _script_named(program, operands, call)
            if call.names and program != "npm":  # which takes its own options anywhere
                break
        elif not option:
            call.arguments.append(value)
    call.arguments += [word for word in rest if word != "--"]
    filters = [package for package in call.packages if package != EVERY_PACKAGE]
    call.packages = filters or call.packages[:1]  # a filter narrows `-r`
    return call


def _several(program: str, arguments: list[str]) -> Call:
    """For the programs that run several scripts, or one in every package."""
    call, rest = Call(), iter(arguments)
    for option, value in options_and_operands(rest, (*_SCOPE_OPTIONS, "--concurrency")):
        if option in _SCOPE_OPTIONS:
            call.packages.append(value)
        elif option == "--":
            call.arguments = list(rest)
        elif not option and value != "run":
            call.names.append(value.partition(" ")[0])
    if program in ("turbo", "lerna") and not call.packages:
        call.packages = [EVERY_PACKAGE]
    return call


def _script_named(program: str, operands: list[str], call: Call) -> list[str]:
    """Empty until the operands so far name a script."""
    if program == "yarn" and operands[0] in ("workspace", "workspaces"):
        call.packages = operands[1:2] if operands[0] == "workspace" else [EVERY_PACKAGE]
        operands = operands[1:] if operands[:2] == ["workspaces", "run"] else operands[2:]
    if operands[:1] in (["exec"], ["dlx"], ["x"]):
        return []
    if operands[:1] in (["run"], ["run-script"]):
        return operands[1:2]
    if program == "npm":
        return [_NPM_SHORTHANDS[word] for word in operands[:1] if word in _NPM_SHORTHANDS]
    return [] if program == "bun" and operands[0] in _BUN_COMMANDS else operands[:1]


class _Mise(CommandLine):
    _folder_options = ("-C", "--cd")
    _valued = ("-j", "--jobs", "-E", "--env", "-t", "--tool", "-o", "--output")

    def words(self, task: Task, folder: str) -> list[str]:
        return ["mise", *(["-C", folder] if folder else []), "run", task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        call = super().called(program, arguments)
        if call and call.names in (["run"], ["r"]):
            at = arguments.index(call.names[0])
            call = super().called(program, arguments[:at] + arguments[at + 1 :])
        if call and ":::" in call.arguments:
            rest, call.arguments = call.arguments, []
            call.names += [rest[at + 1] for at, word in enumerate(rest[:-1]) if word == ":::"]
        return call

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        import shutil

        if not script_folder(task.path):
            _refuse_shell_syntax(task, arguments)
        elif not shutil.which("mise"):  # it is a script all the same
            return [tree.repo.path(task.path), *arguments]
        return [*self._start(tree, task), "--", *arguments]


class _Task(CommandLine):
    _folder_options = ("-d", "--dir")
    _file_options = ("-t", "--taskfile")
    _valued = ("-o", "--output", "-C", "--concurrency")
    _run_nothing = (
        "-n",
        "--dry",
        "-l",
        "--list",
        "-a",
        "--list-all",
        "--summary",
        "--status",
        "--help",
    )

    def words(self, task: Task, folder: str) -> list[str]:
        if task.module:
            return ["task", "-t", os.path.join(folder, task.module), task.symbol]
        return ["task", *(["-d", folder] if folder else []), task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if option == "--":
            call.arguments = list(rest)
        elif not option and "=" not in value:
            call.names.append(value)

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        """Task pastes a `NAME=value` into shell text, and quotes the rest as CLI_ARGS."""
        variables = [
            word for word in arguments if "=" in word and word.partition("=")[0].isidentifier()
        ]
        _refuse_shell_syntax(task, variables)
        others = [word for word in arguments if word not in variables]
        return [*self._start(tree, task), *variables, "--", *others]


class _Poe(CommandLine):
    _folder_options = ("-C", "--directory", "--root")

    def words(self, task: Task, folder: str) -> list[str]:
        launcher = [task.module, "run"] if task.module else []
        if launcher and folder:
            option = {"uv": "--project", "poetry": "-C", "pdm": "-p"}[task.module]
            at = 1 if task.module == "poetry" else 2
            launcher[at:at] = [option, folder]
        # Poetry's option also changes the folder.
        place = ["-C", folder] if folder and task.module != "poetry" else []
        return [*launcher, "poe", *place, task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        return None if "-d" in arguments[:1] else super().called(program, arguments)


class _Pdm(CommandLine):
    _folder_options = ("-p", "--project")

    def words(self, task: Task, folder: str) -> list[str]:
        return ["pdm", "run", *(["-p", folder] if folder else []), task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        return super().called(program, arguments[arguments[:1] == ["run"] :])


class _Hatch(CommandLine):
    _in_folder = 'cd "$1" && shift && exec "$@"'

    def words(self, task: Task, folder: str) -> list[str]:
        return ["hatch", "run", task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        if "run" not in arguments[:3]:
            return None
        after = arguments[arguments.index("run") + 1 :]
        call = super().called(program, [word for word in after if not word.startswith("+")])
        if call and call.names:
            environment = f"{arguments[1]}:" if arguments[0] in ("-e", "--env") else ""
            call.names = [(environment + call.names[0]).removeprefix("default:")]
        return call

    def run_words(self, tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
        _refuse_shell_syntax(task, arguments)
        folder = tree.repo.path(home(task.path))
        return ["sh", "-c", self._in_folder, task.id, folder, *self.words(task, ""), *arguments]


class _Composer(CommandLine):
    _before_arguments = ("--",)
    _folder_options = ("-d", "--working-dir")
    _valued = ("--timeout",)

    def words(self, task: Task, folder: str) -> list[str]:
        return ["composer", *(["-d", folder] if folder else []), "run", task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        call = super().called(program, arguments)
        if call and call.names in (["run"], ["run-script"]):
            return super().called(program, [word for word in arguments if word != call.names[0]])
        return call


class _Deno(CommandLine):
    _file_options = ("-c", "--config")
    _valued = ("-f", "--filter", "--cwd")
    _run_nothing = ()

    def words(self, task: Task, folder: str) -> list[str]:
        file = os.path.join(folder, os.path.basename(task.path))
        return ["deno", "task", *(["--config", file] if folder else []), task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        return super().called(program, arguments[1:]) if arguments[:1] == ["task"] else None

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if option in ("-f", "--filter", "-r", "--recursive"):
            call.packages.append(value or EVERY_PACKAGE)
        elif not option:
            call.names, call.arguments = [value], list(rest)


# By the `lang` of its tasks, as `RUNNERS` is.
COMMAND_LINES = {
    "make": _Make(),
    "just": _Just(),
    "npm": _Npm(),
    "mise": _Mise(),
    "task": _Task(),
    "poe": _Poe(),
    "pdm": _Pdm(),
    "hatch": _Hatch(),
    "composer": _Composer(),
    "deno": _Deno(),
}
