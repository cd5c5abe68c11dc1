"""Command lines for Python functions and scripts, under the project's own interpreter."""

import os
import shutil
import sys
from collections.abc import Sequence

from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.core.source import Source
from fn_registry.languages import shebang
from fn_registry.languages.python import modules

_CALLER = os.path.join(os.path.dirname(__file__), "python_caller.py")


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
        environments += [repo.path(os.path.join(path, name)) for name in (".venv", "venv")]
    environments += filter(None, [os.environ.get("VIRTUAL_ENV")])
    for environment in environments:
        if os.access(python := os.path.join(environment, "bin", "python"), os.X_OK):
            return python
    return shutil.which("python3") or shutil.which("python") or sys.executable
