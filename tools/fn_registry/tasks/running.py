"""The command that `fn run` starts for a task. Refuses arguments that a shell would read again."""

import re
import shutil
import sys
from collections.abc import Sequence

from fn_registry.core.errors import UsageError
from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.shell.quoting import join, quote
from fn_registry.tasks import command, command_line, home, lang_of_program, script_folder

_SHELL_SYNTAX = "$`;&|<>(){}[]*?~#'\"\\\n\r"
_IN_FOLDER = "import subprocess as s, sys; sys.exit(s.call(sys.argv[2:], cwd=sys.argv[1]))"


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    lang, folder = lang_of_program(task.runner), tree.repo.path(home(task.path))
    words = command_line(task.runner).words(task, folder)
    if lang == "npm":  # the other package managers would hand the dashes on to the script
        return [*words, *(["--"] if task.runner == "npm" and arguments else []), *arguments]
    if lang == "task":  # it pastes a `NAME=value` into shell text, and quotes the rest as CLI_ARGS
        variables = [
            word for word in arguments if "=" in word and word.partition("=")[0].isidentifier()
        ]
        _refuse_shell_syntax(task, variables)
        return [*words, *variables, "--", *(word for word in arguments if word not in variables)]
    if lang == "just":
        _check_for_just(tree, task, arguments)
        return [*words, *arguments]
    if lang == "mise" and script_folder(task.path):  # without mise, it is a script all the same
        start = [*words, "--"] if shutil.which("mise") else [tree.repo.path(task.path)]
        return [*start, *arguments]
    if lang == "make":
        _check_for_make(task, arguments)
        words.insert(1, "--no-print-directory")
    elif lang == "hatch":
        words = [sys.executable, "-I", "-c", _IN_FOLDER, folder, *words]
    elif lang in ("mise", "composer"):
        words.append("--")
    _refuse_shell_syntax(task, arguments)
    return [*words, *arguments]


def _check_for_make(task: Function, arguments: Sequence[str]) -> None:
    for argument in arguments:
        if not re.fullmatch(r"(?s)\w[\w.-]*=.*|-[Bkns]|-j\d*", argument):
            raise UsageError(
                f"make would take {quote(argument)} as another target or as its own option;"
                f" {task.id} takes NAME=value"
            )


def _check_for_just(tree: Tree, task: Function, arguments: Sequence[str]) -> None:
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


def _refuse_shell_syntax(task: Function, arguments: Sequence[str]) -> None:
    """Guards `fn run` where a runner pastes arguments into shell text."""
    if syntax := next((char for char in "".join(arguments) if char in _SHELL_SYNTAX), ""):
        raise UsageError(
            f"{task.runner} would let a shell interpret the {syntax!r} in an argument;"
            f" if you mean that, run: {command(task)} {join(list(arguments))}"
        )
