"""Keeps a hint from doing harm: no reader is sent to a writer, and no fix to a check. Hook path."""

from __future__ import annotations

from fn_registry.match.tasks import api_calls
from fn_registry.shell import programs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.shell.jobs import Job

_READING = {tools.LOOK, tools.CHECK, tools.TEST}
_DAILY_WORK = {tools.TEST, tools.CHECK, tools.FIX, tools.BUILD}
_MAX_THIN_STEPS = {"task": 4, "script": 1}


def allows(typed: list[Job], done: list[Job], steps: list[Job]) -> bool:
    """`done` are those of the typed jobs that the function is named for."""
    wanted, does = {job.kind for job in done}, {step.kind for step in steps}
    if tools.SHIP in does and all(job.kind != tools.SHIP for job in typed):
        return False
    if wanted <= _READING and tools.FIX in does:
        return False
    return wanted != {tools.LOOK} or does == {tools.LOOK}


def objection(typed: list[Job], steps: list[Job], kind: str, has_card: bool) -> str:
    """Why shared words are not enough to send these jobs to a function in shell, or ""."""
    if not typed or not steps:
        return ""
    if api_calls.differ(typed, steps):
        return "it asks the API for something else"
    wanted = {job.kind for job in typed}
    does = {step.kind for step in steps if step.tool != "mkdir"}
    if wanted == {tools.LOOK} and does - wanted:
        return "the command only looks, and the function goes on to act"
    wanted -= {tools.LOOK}
    if wanted and wanted <= _READING and does & {tools.FIX, tools.SHIP}:
        return "the command only reads, and the function writes"
    if wanted == {tools.FIX} and tools.CHECK in does and tools.FIX not in does:
        return "the command fixes, and the function only checks"
    if wanted and all(map(_gets_ready, typed)):
        return "the command only gets ready for something"
    main = [step for step in steps if step.kind not in (tools.CHORE, tools.LOOK)] or steps
    acting = [job for job in typed if job.kind != tools.LOOK]
    is_commonplace = len(acting) == 1 and acting[0].tool in ("docker", "git") and not has_card
    if kind in _MAX_THIN_STEPS and is_commonplace and len(main) > 1:
        return f"the command is one of several steps of the {kind}"
    installs = sum(job.kind == tools.SETUP for job in typed)
    is_daily = not has_card and wanted - {tools.CHORE, tools.SETUP} <= _DAILY_WORK and installs < 2
    if kind in _MAX_THIN_STEPS and (is_daily or len(main) <= _MAX_THIN_STEPS[kind]):
        return f"the {kind} is made of other jobs than these"
    return ""


def _gets_ready(job: Job) -> bool:
    acts = job.tool in programs.CHANGING_FLAGS and job.kind != tools.LOOK  # `find -delete`
    return job.tool in programs.PREPARING or (job.tool in programs.LOOKING and not acts)
