"""How far a typed job is from one step of a task. None stands for another job. Hook path.

The costs only order tasks that all do the job. They are set by hand.
"""

from __future__ import annotations

import os

from fn_registry.match.tasks import operands
from fn_registry.shell import folders, jobs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.tasks.names import Name
    from fn_registry.shell.jobs import Job

COSTS = {
    "only the task has a flag": 0.1,
    "only the command has a tuning flag": 0.3,
    "only the command has an unknown flag": 0.5,
    "only the task has a flag that matters": 0.6,
    "other operands": 0.4,
    "some of its test folders": 1.2,
    "every package": 0.8,
    "only the tool is the same": 2.0,
    "a variable stands for a word": 0.2,
    "a variable stands for a flag that matters": 0.8,
}
_MAX_UNKNOWN_FLAGS = 1
_MAX_UNKNOWN_FLAGS_ON_PATHS = 2  # there only those that show or tune are let through
_SCRATCH = ("/tmp/", "/dev/null", "/var/tmp/", "$TMPDIR", "${TMPDIR")
_ADDRESS_FLAGS = ("p", "H", "b", "bind")


def between(typed: Job, step: Job, name: Name, home: str) -> float | None:
    # A project may set `noEmit` in its settings, and then only the task's name tells.
    checks_types = step.tool == "tsc" and typed.kind in name.kinds
    if typed.tool != step.tool or (typed.kind != step.kind and not checks_types):
        return None
    if typed.kind == tools.CHORE:
        return 0.0 if operands.share_a_file(typed, step) else None
    if typed.kind in (tools.FIX, tools.GENERATE) and step.is_compared and not typed.is_compared:
        return None  # the task fails if it changes anything, so it is a check
    if _wants_other_output(typed, step):
        return None
    if typed.is_on_paths:
        scope = _scope(typed, step, name, home)
    else:
        variables = operands.variables_needed(typed, step)
        scope = variables and variables * COSTS["a variable stands for a word"]
    if scope is None:
        return None
    ours, theirs = _typed_flags(typed, step), _added_flags(typed, step, name)
    return None if ours is None or theirs is None else scope + ours + theirs


def _wants_other_output(typed: Job, step: Job) -> bool:
    """A throwaway build, or JSON for a program to read: the task would give neither."""

    def is_scratch(job: Job) -> bool:
        return job.kind == tools.BUILD and job.flags.get("output", "").startswith(_SCRATCH)

    def is_json(job: Job) -> bool:
        shown = (pair for pair in job.flags.items() if jobs.role_of(pair[0]) == tools.SHOWS)
        return any("json" in pair for pair in shown)

    return any(wants(typed) and not wants(step) for wants in (is_scratch, is_json))


def _scope(typed: Job, step: Job, name: Name, home: str) -> float | None:
    if typed.operands == step.operands:
        return 0.0
    other = COSTS["other operands"]
    if typed.project is not None and typed.project == step.project:
        return other / 2
    is_folders = not any("." in os.path.basename(path) for path in typed.operands)
    if is_folders and set(typed.operands) < set(step.operands) and len(step.operands) < 4:
        if typed.kind == tools.TEST and typed.project != typed.folder:
            return COSTS["some of its test folders"]
        return None if typed.kind == tools.BUILD else other
    is_whole = typed.project is not None and typed.project not in typed.operands
    project = typed.project if is_whole or typed.project == typed.folder else None
    if project is None or not all(_is_below(path, project) for path in step.operands):
        return None
    if project == home != step.folder:  # a workspace's task, which runs one in each package
        return COSTS["every package"] if name.is_the_plain(typed) else None
    if project != step.folder or typed.kind == tools.BUILD:  # all packages, or one program
        return None
    is_broad = len(step.operands) > 1 and not name.foreign
    is_named = name.is_the_plain(typed) or (name.suits(typed) and typed.kind != tools.TEST)
    return other if is_broad or is_named else None


def _is_below(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/") or not folder


def _typed_flags(typed: Job, step: Job) -> float | None:
    cost, unknown = 0.0, 0
    for flag, value in typed.flags.items():
        role = jobs.role_of(flag)
        if role == tools.SHOWS or (flag in step.flags and _agree(flag, value, typed, step)):
            is_open = role == tools.NEEDS and step.flags[flag].startswith("$")
            cost += COSTS["a variable stands for a flag that matters"] * is_open
            continue
        if typed.kind == tools.OTHER and not (step.flags or value):
            return None  # as in `go clean -cache`, it is all that tells the two apart
        is_address = typed.kind == tools.SERVE and (flag in _ADDRESS_FLAGS or _has_port(value))
        if role == tools.TUNES or is_address or _only_leaves_out(flag, value):
            cost += COSTS["only the command has a tuning flag"]
        elif role:
            return None
        elif value and operands.is_among(value, typed, step):
            continue  # the flag is only respelt
        elif _is_harmless(flag, value, typed, step):
            unknown += 1
        else:
            return None
    if unknown > (_MAX_UNKNOWN_FLAGS_ON_PATHS if typed.is_on_paths else _MAX_UNKNOWN_FLAGS):
        return None
    return cost + unknown * COSTS["only the command has an unknown flag"]


def _has_port(value: str) -> bool:
    return ":" in value and value.rpartition(":")[2].isdigit()


def _is_harmless(flag: str, value: str, typed: Job, step: Job) -> bool:
    """For a flag that the table lacks. Whoever types a rare one mostly wants something else."""
    if flag not in step.flags and _has_part(flag, tools.PICKING_OR_ASKING):
        return False
    if typed.is_on_paths:
        return flag in step.flags or _has_part(flag, tools.SHOWING_OR_TUNING)
    # For another tool the table says little. With a word of its own, a flag may pick another job.
    is_well_known = len(typed.flags.keys() & step.flags.keys()) > 1
    return flag not in step.flags and (is_well_known or not value.strip("0123456789."))


def _has_part(flag: str, parts: str) -> bool:
    return any(part in flag.lower() for part in parts.split())


def _added_flags(typed: Job, step: Job, name: Name) -> float | None:
    cost = 0.0
    for flag in step.flags.keys() - typed.flags.keys():
        role = jobs.role_of(flag)
        picks = role in (tools.NARROWS, tools.SPECIAL) and not _only_leaves_out(
            flag, step.flags[flag]
        )
        sets_apart = picks or (role == tools.NEEDS and (name.is_apart or flag.startswith("GO")))
        is_plain = name.is_the_plain(typed) or (name.suits(typed) and flag == "config")
        if role == tools.DIFFERS or flag == "some files" or (sets_apart and not is_plain):
            return None
        if step.flags[flag].startswith("$"):  # mostly an option of the task's own
            continue
        if picks or role == tools.NEEDS:
            cost += COSTS["only the task has a flag that matters"]
        elif role != tools.SHOWS:
            cost += COSTS["only the task has a flag"]
    return cost


def _agree(flag: str, value: str, typed: Job, step: Job) -> bool:
    wanted = step.flags[flag]
    if flag == "features":
        return "$" in wanted or set(_listed(value)) <= set(_listed(wanted))
    if flag == "coverage" or (flag == "bench" and value in (".", "")):
        return True
    if flag == "select" and _only_leaves_out(flag, value) and _only_leaves_out(flag, wanted):
        return True
    if flag in ("select", "config"):
        return value == wanted or wanted == folders.UNKNOWN
    return value == wanted or bool(
        value and wanted and operands.is_same(value, typed, wanted, step)
    )


def _listed(value: str) -> list[str]:
    return value.replace(",", " ").split()


def _only_leaves_out(flag: str, value: str) -> bool:
    """As `-m "not slow"` does, which is still the whole job."""
    return flag == "select" and value.startswith(("not ", "!"))
