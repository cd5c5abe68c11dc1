"""The scripts of npm, pnpm, Yarn and Bun. `package_json` reads them. Hook path."""

from __future__ import annotations

from fn_registry.tasks import home
from fn_registry.tasks.call import EVERY_PACKAGE, Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task

_FOLDER_OPTION = {"npm": "--prefix", "pnpm": "--dir", "yarn": "--cwd", "bun": "--cwd"}
_FOLDER_OPTIONS = ("-C", *_FOLDER_OPTION.values())
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace")
_SCOPE_OPTIONS = ("--filter", "-F", "--scope")
_ALL_PACKAGES = ("-r", "--recursive", "--workspaces", "-ws")
_NPM_SHORTHANDS = {"t": "test", **{name: name for name in ("test", "start", "stop", "restart")}}
_BUN_COMMANDS = ("test", "build")


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import package_json

    return package_json.read(tree, path, text, private)


def words(task: Task, folder: str) -> list[str]:
    program, name = task.runner, task.symbol
    place = [_FOLDER_OPTION[program], folder] if folder else []
    return ["bun", "run", *place, name] if program == "bun" else [program, *place, "run", name]


def called(program: str, arguments: list[str]) -> Call | None:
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


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    # The other package managers would hand the dashes on to the script.
    dashes = ["--"] if task.runner == "npm" and arguments else []
    return [*words(task, tree.repo.path(home(task.path))), *dashes, *arguments]
