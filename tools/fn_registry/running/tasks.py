"""Command lines for tasks. Make and just paste arguments into shell text, so those are checked."""

import re
import shlex
from collections.abc import Sequence

from fn_registry.core.errors import UsageError
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.languages.invocation import task_words
from fn_registry.tasks import just

_SHELL_SYNTAX = re.compile(r"""[$`;&|<>(){}\[\]*?~#'"\\\n\r]""")
_MAKE_ARGUMENT = re.compile(r"\w[\w.-]*=.*|-[Bkns]|-j\d*", re.DOTALL)
_UNQUOTED_INTERPOLATION = re.compile(r"\{\{(?!\s*quote\(\s*[\w-]+\s*\)\s*\}\})")


def command(repo: Repo, function: Function, arguments: Sequence[str]) -> list[str]:
    words = task_words(function.runner, repo.path(function.path), function.symbol)
    if function.runner == "make":
        _check_make(function, arguments)
        words.insert(1, "--no-print-directory")
    elif function.runner == "just":
        _check_just(repo, function, arguments)
    elif function.runner == "npm" and arguments:
        words.append("--")  # the other package managers would hand this on to the script
    return [*words, *arguments]


def _check_make(function: Function, arguments: Sequence[str]) -> None:
    for argument in arguments:
        if not _MAKE_ARGUMENT.fullmatch(argument):
            raise UsageError(
                f"make would take {shlex.quote(argument)} as another target or as its own option;"
                f" {function.id} takes NAME=value"
            )
    _refuse_shell_syntax(function, arguments)


def _check_just(repo: Repo, function: Function, arguments: Sequence[str]) -> None:
    recipes, _ = just.parse(Tree(repo, ()).text(function.path))
    recipe = recipes.get(function.symbol)
    if recipe is None:
        raise UsageError(f"{function.symbol} is no longer a recipe; run `fn index`", function.path)
    takes = " ".join(recipe.parameters)
    if len(arguments) > len(recipe.parameters) and "..." not in takes:
        extra = shlex.quote(arguments[len(recipe.parameters)])
        problem = f"just would take {extra} as another recipe"
        raise UsageError(f"{problem}; {function.id} takes {takes or 'no arguments'}")
    if "(" in recipe.after or any(map(_UNQUOTED_INTERPOLATION.search, recipe.lines)):
        _refuse_shell_syntax(function, arguments)


def _refuse_shell_syntax(function: Function, arguments: Sequence[str]) -> None:
    for argument in arguments:
        if syntax := _SHELL_SYNTAX.search(argument):
            raise UsageError(
                f"{function.runner} would let a shell interpret the {syntax[0]!r} in an argument;"
                f" if you mean that, run: {function.native} {shlex.join(arguments)}"
            )
