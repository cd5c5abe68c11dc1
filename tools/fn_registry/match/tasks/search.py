"""Reads a text's jobs, and retrieves the tasks that may do them. Hook path."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.shell import folders, jobs, parser, spelling, tools
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.commands.setting import Setting
    from fn_registry.match.result import Hit
    from fn_registry.store.reader import Index

_MAX_JOBS = 20
_MAX_FOLDERS = 5
_MOST = 0.75  # of a project's code


def jobs_in(index: Index, text: str, folder: str) -> list[jobs.Job]:
    typed = parser.commands(text)
    placed = folders.placed(index.root, typed, folder)
    found, is_compared = [], bool(jobs.last_comparison(typed))
    for (command, here), words in zip(placed, jobs.with_operands(typed), strict=True):
        job = jobs.read(words, command.values, index.root, here)
        if job and job.folder.startswith(spelling.PACKAGE):
            name = job.folder.removeprefix(spelling.PACKAGE)
            here = tasks.home(commands.package_file(index, name)) or name.removeprefix("./")
            job = jobs.read(spelling.plain(words).words, command.values, index.root, here)
        if job:
            if job.kind == tools.LOOK and not all(map(folders.is_scratch, command.files)):
                job.kind = tools.OTHER  # what it prints is kept
            job.is_compared, job.is_fed = is_compared, "xargs" in command.wrappers
            found.append(job)
        if len(found) == _MAX_JOBS:
            break
    return found


def task_for(index: Index, typed: list[jobs.Job], setting: Setting) -> tuple[Hit | None, str]:
    """The task to name, or else why the nearest that runs these tools is not."""
    recipes: dict[int, str] = {}
    for job in typed:
        places = {job.folder, job.project or "", *job.operands} if job.is_on_paths else set()
        recipes |= commands.running(index, job.tool, places)
    if not recipes:
        return None, ""
    from fn_registry.match.tasks import choice

    for job in typed:
        if _stands_for_its_folder(index, job):
            job.project = job.folder
    entries = (entry for entry in index.by_rowid(recipes) if not setting.has_at_hand(entry))
    found = [(entry, recipes[entry.rowid]) for entry in entries]
    return choice.best(found, typed, setting.used)


def _stands_for_its_folder(index: Index, job: jobs.Job) -> bool:
    """Whether its operands are top folders that hold nearly all the project's code."""
    if not job.is_on_paths or job.project == job.folder or job.kind == tools.BUILD:
        return False
    parts = job.operands
    if job.kind == tools.TEST and job.project and job.project not in parts:  # shop/tests
        parts = [job.project]
    inside = [part.removeprefix(f"{job.folder}/").removeprefix("src/") for part in parts]
    if len(parts) > _MAX_FOLDERS or any("/" in part or "." in part for part in inside):
        return False
    return commands.share_of_code(index, parts, job.folder) >= _MOST
