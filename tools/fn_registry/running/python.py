"""Command lines for Python functions and scripts, under the project's own interpreter."""

import os
import sys
from collections.abc import Sequence

from fn_registry.core import system
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.core.source import Source
from fn_registry.languages import shebang
from fn_registry.languages.python import modules

_CALLER = system.join(os.path.dirname(__file__), "python_caller.py")


def command(repo: Repo, function: Function, arguments: Sequence[str]) -> list[str]:
    source = repo.path(function.path)
    python = interpreter(repo, function.path)
    if function.kind == "script":
        own = shebang(Source.of_file(source, 256).text)
        # Such as `uv run --script`, which brings the script's dependencies.
        launcher = own if own and not own[0].startswith("python") else [python, *own[1:]]
        return [*launcher, source, *arguments]
    module = modules.locate(function.path, lambda path: os.path.isfile(repo.path(path)))
    target = [repo.root, repo.path(module.root), module.name, source, function.symbol]
    return [python, _CALLER, function.id, *target, *arguments]


def interpreter(repo: Repo, path: str) -> str:
    """The nearest virtual environment above the file, else the active one, else PATH's."""
    environments = []
    while path:
        path = os.path.dirname(path)
        environments += [repo.path(system.join(path, name)) for name in (".venv", "venv")]
    environments += filter(None, [os.environ.get("VIRTUAL_ENV")])
    for environment in environments:
        if python := system.which("python", [system.join(environment, system.VENV_PROGRAMS)]):
            return python
    # On Windows, `python3` only opens the Store.
    names = ("python",) if system.IS_WINDOWS else ("python3", "python")
    return next(filter(None, map(system.which, names)), sys.executable)
