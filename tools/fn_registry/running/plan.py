"""The command line that runs a function in the caller's folder."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence

from fn_registry import languages
from fn_registry.core import state, system
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.languages.go import modules
from fn_registry.running import python, shell
from fn_registry.tasks.running import run_words


def is_runnable(function: Function, runners: Mapping[str, str]) -> bool:
    return function.has_source and (_is_built_in(function) or bool(_runner(function, runners)))


def command(
    repo: Repo, function: Function, arguments: Sequence[str], runners: Mapping[str, str]
) -> list[str]:
    source = repo.path(function.path)
    if not function.has_source:
        fix = "put it beside the card, or name it in `entry_point`"
        raise FnError(f"{function.id} has no source to run; {fix}", function.card)
    if not os.path.isfile(source):
        raise FnError(f"the source of {function.id} is gone; run `fn index`", function.path)
    if function.kind == "missing":
        raise FnError(function.missing_symbol, function.card)
    if runner := _runner(function, runners):
        return [*_fill(runner, source), *arguments]
    if not _is_built_in(function):
        raise FnError(_how_to_use(function), function.path, function.line)
    if function.kind == "task":
        return run_words(Tree(repo, ()), function, arguments)
    if function.lang == "go":
        return [_go_program(repo, function), *arguments]
    if function.lang == "py":
        return python.command(repo, function, arguments)
    return [*shell.command(function, source), *arguments]


def _is_built_in(function: Function) -> bool:
    is_callable = function.kind == "function" and function.lang in ("bash", "py")
    return function.kind in ("script", "task") or (is_callable and bool(function.native))


def _runner(function: Function, runners: Mapping[str, str]) -> str:
    """A runner gets the whole file, so it does not replace a way to call one function."""
    if function.kind == "missing" or (function.kind != "script" and _is_built_in(function)):
        return ""
    named = (each for lang, each in runners.items() if languages.canonical(lang) == function.lang)
    return next(named, "").strip()


def _fill(runner: str, source: str) -> list[str]:
    try:
        words = shlex.split(runner)
    except ValueError as error:
        raise FnError(
            f"[runners] has a command with an unclosed quote: {runner}", "fn.toml"
        ) from error
    if "{path}" not in runner:
        return [*words, source]
    return [word.replace("{path}", source) for word in words]


def _go_program(repo: Repo, function: Function) -> str:
    """`go run` would turn every exit status into 1, and works only inside the module."""
    if not (go := system.which("go")):
        raise FnError(f"{function.id} needs Go; install it, or add `go` to PATH")
    folder, file_name = os.path.split(repo.path(function.path))
    target = f"./{file_name}" if modules.AS_FILE in function.form else "."
    state.prepare(repo)
    program = system.join(repo.state_dir, "bin", function.id, function.name + system.EXE)
    state.make_folder(repo, os.path.dirname(program))
    state.remove(repo, program)
    env = {**os.environ, **({"GOWORK": "off"} if modules.NO_WORKSPACE in function.form else {})}
    if subprocess.run([go, "build", "-o", program, target], cwd=folder, env=env).returncode:
        raise FnError(f"{function.id} does not build", function.path)
    return program


def _how_to_use(function: Function) -> str:
    problem = f"{function.id} cannot be run from the command line"
    if function.native:
        return f"{problem}; use it in code:\n  {function.native}\n  {function.signature}".rstrip()
    if function.lang in ("bash", "py"):
        fix = f"set `symbol` in {function.card}"
        return f"{problem}: the file has no function {function.symbol}; {fix}"
    return (
        f"{problem}; import or include {function.path}, or give {function.lang} a command"
        " under [runners] in fn.toml"
    )
