"""How each task runner is typed: the command for a task, and the tasks in a command. Hook path."""

from __future__ import annotations

import os

from fn_registry.core import system
from fn_registry.tasks.call import EVERY_PACKAGE, Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.tasks import Task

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

    takes_a_folder = True  # or else it must be started in the task's own

    _folder_options: tuple[str, ...] = ()
    _file_options: tuple[str, ...] = ()
    _valued: tuple[str, ...] = ()  # the other options that take a value
    _run_nothing: tuple[str, ...] = ("-h", "--help", "-l", "--list", "-n", "--dry-run")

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


class _Just(CommandLine):
    _file_options = ("-f", "--justfile")
    _valued = ("-d", "--working-directory", "-E", "--dotenv-path", "--color", "--shell")
    _run_nothing = ("-n", "--dry-run", "-s", "--show", "-l", "--list", "--summary", "-h", "--help")

    def words(self, task: Task, folder: str) -> list[str]:
        file = system.join(folder, os.path.basename(task.path))
        return ["just", *(["-f", file] if folder else []), task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if not option and "=" not in value:
            call.folder, name = os.path.split(value)
            call.arguments = list(rest)
            # `just web build` is also `just web::build`.
            call.names = [name, *(f"{name}::{word}" for word in call.arguments[:1])]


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
            return ["task", "-t", system.join(folder, task.module), task.symbol]
        return ["task", *(["-d", folder] if folder else []), task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if option == "--":
            call.arguments = list(rest)
        elif not option and "=" not in value:
            call.names.append(value)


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
    takes_a_folder = False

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


class _Composer(CommandLine):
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
        file = system.join(folder, os.path.basename(task.path))
        return ["deno", "task", *(["--config", file] if folder else []), task.symbol]

    def called(self, program: str, arguments: list[str]) -> Call | None:
        return super().called(program, arguments[1:]) if arguments[:1] == ["task"] else None

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if option in ("-f", "--filter", "-r", "--recursive"):
            call.packages.append(value or EVERY_PACKAGE)
        elif not option:
            call.names, call.arguments = [value], list(rest)


class _Rake(CommandLine):
    takes_a_folder = False
    _run_nothing = ("-n", "--dry-run", "-T", "--tasks", "-D", "-P", "-h", "--help")

    def words(self, task: Task, folder: str) -> list[str]:
        if task.runner == "rails":
            return ["bin/rails", task.symbol]
        return [*(["bundle", "exec"] if task.module else []), "rake", task.symbol]


class _Wrapper(CommandLine):
    """Of Gradle or Maven, which take several tasks."""

    takes_a_folder = False
    _valued = ("-x", "--exclude-task", "--tests", "-p", "-pl", "--projects", "-f")
    _run_nothing = ("-m", "--dry-run", "-h", "--help")

    def words(self, task: Task, folder: str) -> list[str]:
        return [f"./{task.runner}", task.symbol]

    def _take(self, call: Call, option: str, value: str, rest: Iterator[str]) -> None:
        if not option:
            call.names.append(value)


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
    "rake": _Rake(),
    "gradle": _Wrapper(),
    "maven": _Wrapper(),
}
