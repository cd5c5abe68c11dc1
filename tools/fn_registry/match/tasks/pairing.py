"""Measures how a typed job differs from one step of a task that runs the same tool. Hook path."""

from __future__ import annotations

from fn_registry.match.tasks import operands, weights
from fn_registry.shell import folders, jobs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.tasks.names import Name
    from fn_registry.shell.jobs import Job


class Pairing:
    """A difference is a key of `weights.DISTANCE`, one that a veto looks for, or "" for none."""

    def __init__(self, typed: Job, step: Job, name: Name, home: str) -> None:
        self.typed, self.step, self.name = typed, step, name
        self.scope = _paths(typed, step, name, home) if typed.is_on_paths else _words(typed, step)
        self.typed_flags = [_typed_flag(flag, typed, step) for flag in typed.flags]
        added = step.flags.keys() - typed.flags
        self.added_flags = [_added_flag(flag, typed, step, name) for flag in added]

    def measures(self) -> dict[str, int]:
        found = [self.scope, *self.typed_flags, *self.added_flags]
        return {kind: found.count(kind) for kind in weights.DISTANCE}


def _words(typed: Job, step: Job) -> str:
    if typed.kind == tools.CHORE:
        return "" if operands.share_a_file(typed, step) else "other scope"
    variables = operands.variables_needed(typed, step)
    return "other scope" if variables is None else "the scope is spelt otherwise" * bool(variables)


def _paths(typed: Job, step: Job, name: Name, home: str) -> str:
    if typed.operands == step.operands:
        return ""
    if typed.project is not None and typed.project == step.project:
        return "the scope is spelt otherwise"
    # A task may list the folders that are, to its project, the whole of it.
    project = typed.project
    is_whole = project not in typed.operands or project == typed.folder
    holds_all = not project or all(f"{path}/".startswith(f"{project}/") for path in step.operands)
    if project is None or not (is_whole and holds_all):
        return "other scope"
    if project == home != step.folder:  # a workspace's task, which runs one in each package
        return "every package" if name.is_the_plain(typed) else "other scope"
    is_broad = len(step.operands) > 1 and not name.foreign
    is_named = name.is_the_plain(typed) or (name.suits(typed) and typed.kind != tools.TEST)
    is_near = project == step.folder and typed.kind != tools.BUILD and (is_broad or is_named)
    return "nearly the same folders" if is_near else "other scope"


def _typed_flag(flag: str, typed: Job, step: Job) -> str:
    role, value = jobs.role_of(flag), typed.flags[flag]
    if role == tools.SHOWS or typed.kind == tools.CHORE:
        return ""
    if flag in step.flags and _agree(flag, typed, step):
        is_left_open = role == tools.NEEDS and step.flags[flag].startswith("$")
        return "a variable stands for a flag that matters" * is_left_open
    if typed.kind == tools.OTHER and not (step.flags or value):  # it is all that tells them apart
        return "a typed flag may pick another job"
    if role == tools.TUNES or _only_leaves_out(flag, value):
        return "a typed flag only tunes"
    return "typed flag" if role else _unknown_flag(flag, typed, step)


def _unknown_flag(flag: str, typed: Job, step: Job) -> str:
    """Whoever types a flag too rare for the table mostly wants something else."""
    value, is_shared = typed.flags[flag], flag in step.flags
    if value and operands.is_among(value, typed, step):  # the flag is only respelt
        return ""
    if not is_shared and _has_part(flag, tools.PICKING_OR_ASKING):
        return "a typed flag may pick another job"
    if typed.is_on_paths:
        tunes = is_shared or _has_part(flag, tools.SHOWING_OR_TUNING)
        return "a typed flag only tunes" if tunes else "a typed flag may pick another job"
    has_own_word = bool(value.strip("0123456789."))
    others_agree = len(typed.flags.keys() & step.flags.keys()) > 1
    picks = is_shared or (has_own_word and not others_agree)
    return "a typed flag may pick another job" if picks else "a typed flag is unknown"


def _has_part(flag: str, parts: str) -> bool:
    return any(part in flag.lower() for part in parts.split())


def _added_flag(flag: str, typed: Job, step: Job, name: Name) -> str:
    role, value = jobs.role_of(flag), step.flags[flag]
    if role == tools.SHOWS or typed.kind == tools.CHORE:
        return ""
    if role == tools.DIFFERS or flag == "some files":
        return "added flag"
    picks = role in (tools.NARROWS, tools.SPECIAL) and not _only_leaves_out(flag, value)
    is_variant = role == tools.NEEDS and (name.is_apart or flag.startswith("GO"))
    is_plain = name.is_the_plain(typed) or (name.suits(typed) and flag == "config")
    if (picks or is_variant) and not is_plain:
        return "the task's flag makes it a variant"
    if value.startswith("$"):  # mostly an option of the task's own
        return ""
    return "the task's flag matters" if picks or role == tools.NEEDS else "the task has a flag"


def _agree(flag: str, typed: Job, step: Job) -> bool:
    value, wanted = typed.flags[flag], step.flags[flag]
    if flag == "features":
        ours, theirs = (set(text.replace(",", " ").split()) for text in (value, wanted))
        return "$" in wanted or ours <= theirs
    if value == wanted or flag == "coverage" or (flag == "bench" and value in (".", "")):
        return True
    if flag in ("select", "config"):
        return wanted == folders.UNKNOWN
    return bool(value and wanted and operands.is_same(value, typed, wanted, step))


def _only_leaves_out(flag: str, value: str) -> bool:
    """Leaving out the slow tests, say, is still the whole job."""
    return flag == "select" and value.startswith(("not ", "!"))
