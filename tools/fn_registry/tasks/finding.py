"""The indexed tasks that a command runs. Hook path."""

from __future__ import annotations

import os

from fn_registry import tasks
from fn_registry.core import system
from fn_registry.shell import folders, launchers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Protocol, TypeVar

    from fn_registry.tasks.call import Call

    T = TypeVar("T", bound=tasks.Task, covariant=True)

    class Lookup(Protocol[T]):
        def by_symbol(self, symbols: Iterable[str]) -> Sequence[T]: ...
        def by_path(self, paths: Iterable[str]) -> Sequence[T]: ...


def call_in(words: list[str]) -> tuple[str, Call] | None:
    """The `lang` of the runner that a command starts, and what it is asked for."""
    for each in (launchers.launched(words), words):
        program = each[0].rpartition("/")[2]
        lang = tasks.lang_of_program(program)
        call = tasks.command_line(program).called(program, each[1:]) if lang else None
        if call and call.names:
            return lang, call
    return None


def run_by(index: Lookup[T], lang: str, call: Call, root: str, folder: str) -> list[T]:
    """`folder` is where the command is typed."""
    folder = folders.resolve(root, folder, call.folder) if call.folder else folder
    runner = tasks.RUNNERS[lang]
    homes = [folder] if folders.is_inside(folder) else []
    while homes and homes[-1] and runner.looks_upward:
        homes.append(os.path.dirname(homes[-1]))
    file = folders.resolve(root, folder, call.file) if call.file else ""
    named = list(index.by_symbol(call.names))
    if not call.packages and not set(call.names) <= {task.symbol for task in named}:
        files = [file] if file else [system.join(h, name) for h in homes for name in runner.files]
        named += [task for task in index.by_path(files) if _answers_to(task, call.names)]
    named = [task for task in named if tasks.lang_of_program(task.runner) == lang]
    named.sort(key=lambda task: call.names.index(task.symbol) if task.symbol in call.names else 0)
    if call.packages:
        return [task for task in named if _is_selected(task, call.packages, folder)]
    if file:
        return [task for task in named if task.path == file]
    if lang in ("make", "task"):  # a file that another hides must be named
        named = [task for task in named if not task.module]
    at_home = ([task for task in named if tasks.home(task.path) == home] for home in homes)
    return next(filter(None, at_home), [])


def _answers_to(task: tasks.Task, names: list[str]) -> bool:
    """By an alias, or by a pattern such as `lint:*`."""
    patterns = (name for name in names if "*" in name)
    return not set(task.form.split()).isdisjoint(names) or any(
        _fits(task.symbol, pattern) for pattern in patterns
    )


def _is_selected(task: tasks.Task, selectors: list[str], folder: str) -> bool:
    home = tasks.home(task.path)
    names = (task.module, task.module.rpartition("/")[2], system.relpath(f"/{home}", f"/{folder}"))

    def fits(selector: str) -> bool:
        pattern = selector.strip("!{}^").removesuffix("...").removeprefix("...").removeprefix("./")
        return any(_fits(name, pattern.rstrip("/")) for name in (*names, home) if name)

    wanted = [each for each in selectors if not each.startswith("!")] or ["*"]
    unwanted = [each for each in selectors if each.startswith("!")]
    # A workspace's root is no package of it, unless the runner was started inside the package.
    is_root = home == folder and "*" in wanted
    return not is_root and any(map(fits, wanted)) and not any(map(fits, unwanted))


def _fits(name: str, pattern: str) -> bool:
    start, star, _ = pattern.partition("*")
    if not star:
        return name == pattern
    return name.startswith(start) and name[len(start) :].endswith(pattern.rpartition("*")[2])
