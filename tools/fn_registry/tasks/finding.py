"""The indexed tasks that a command runs. Hook path."""

from __future__ import annotations

import os

from fn_registry import tasks
from fn_registry.shell import folders, launchers
from fn_registry.tasks.call import EVERY_PACKAGE, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    T = TypeVar("T", bound=tasks.Task)


def call_in(words: list[str]) -> tuple[str, Call] | None:
    """The `lang` of the runner that a command starts, and what it is asked for."""
    for each in (words, launchers.launched(words)):
        program = each[0].rpartition("/")[2]
        lang = tasks.lang_of_program(program)
        call = tasks.for_lang(lang).called(program, each[1:]) if lang else None
        if call and call.names and (each is not words or not launchers.launched_at(words)):
            return lang, call
    return None


def run_by(
    words: list[str], root: str, folder: str, named: Callable[[list[str]], Iterable[T]]
) -> list[T]:
    """`named` gives the functions that have one of some symbols."""
    found = call_in(words)
    if not found:
        return []
    lang, call = found
    namesakes = [task for task in named(call.names) if tasks.lang_of_program(task.runner) == lang]
    folder = folders.resolve(root, folder, call.folder) if call.folder else folder
    if call.packages:
        return [task for task in namesakes if _is_selected(task.path, call.packages)]
    if call.file:
        return [task for task in namesakes if task.path == folders.resolve(root, folder, call.file)]
    runner = tasks.RUNNERS[lang]
    while namesakes and folders.is_inside(folder):
        files = [os.path.join(folder, name) for name in runner.files]
        here = [task for task in namesakes if task.path in files]
        if here or not folder or not runner.looks_upward:
            return here
        folder = os.path.dirname(folder)
    return []


def _is_selected(path: str, packages: list[str]) -> bool:
    folder = os.path.dirname(path)
    names = (package.rstrip("/.").rpartition("/")[2] for package in packages)
    return bool(folder) and any(name == EVERY_PACKAGE or folder.endswith(name) for name in names)
