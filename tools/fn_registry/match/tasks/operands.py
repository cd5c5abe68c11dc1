"""Compares the operands of two jobs whose tool does not work on a project's folders. Hook path."""

from __future__ import annotations

from fn_registry.core import system
from fn_registry.shell import folders, programs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.shell.jobs import Job

# They do whatever their operands say, so the program and its subcommand are no job yet.
GENERAL = ("curl", "docker", "gh", "git", "go run", "kubectl", "wget", *programs.INTERPRETERS)


def variables_needed(typed: Job, step: Job) -> int | None:
    """How many typed operands only a variable of the task's stands for; None if they differ.

    Each typed operand must be the task's, and each that the task spells out must be typed. A word
    after an unknown flag may be an operand too.
    """
    loose = [value for flag, value in step.flags.items() if value and flag not in typed.flags]
    spare = [value for flag, value in typed.flags.items() if value and flag not in step.flags]
    wanted, shared, variables = list(step.operands), [], 0
    for word in typed.operands:
        same = (other for other in (*wanted, *loose) if is_same(word, typed, other, step))
        found = min(same, key=lambda other: "$" in other, default=None)
        if found is None and word != ".":
            return None
        if found is not None:
            wanted = [other for other in wanted if other != found]
            variables += "$" in found
            shared += [] if found.rpartition("/")[2].startswith("$") else [word]
    if any(word[:1] != "$" and word not in (".", *spare) for word in wanted):
        return None
    shared += [value for flag, value in typed.flags.items() if value == step.flags.get(flag)]
    subcommands = programs.SUBCOMMANDS.get(typed.tool, "").replace("?", "").split()
    if typed.tool in GENERAL and all(word in (*subcommands, "") for word in shared):
        return None
    if variables and not any(shared):
        return None
    names_a_path = "config" in typed.flags or any("/" in word for word in shared)
    return variables if typed.folder == step.folder or names_a_path else None


def is_same(word: str, typed: Job, wanted: str, step: Job) -> bool:
    if "$" in wanted:
        start, end = wanted.partition("$")[0], wanted.replace(")", "}").rpartition("}")[2]
        if "$" in end:  # `$ROOT/dist/main.js`
            end = end.rpartition("$")[2].partition("/")[2]
        return word.removeprefix("./").startswith(start.removeprefix("./")) and word.endswith(end)
    is_absolute = word.startswith(("/", "$", "-"))
    is_spelt_alike = system.normpath(word) == system.normpath(wanted)
    return is_spelt_alike or (not is_absolute and _path(word, typed) == _path(wanted, step))


def _path(word: str, job: Job) -> str:
    """A Go program is named by its folder or by its main file."""
    return folders.resolve("", job.folder, word.removesuffix("main.go") or ".")


def is_among(word: str, typed: Job, step: Job) -> bool:
    """Whether the step has this word too, as an operand or after any flag."""
    words = filter(None, (*step.operands, *step.flags.values()))
    return any(other[0] != "$" and is_same(word, typed, other, step) for other in words)


def starts_alike(typed: Job, step: Job) -> bool:
    first = "".join(typed.operands[:1]).replace("-", "")
    has_subcommands = typed.tool in (*programs.SUBCOMMANDS, *GENERAL) or first.isalpha()
    has_subcommands &= typed.tool not in ("curl", "wget")
    is_alike = not has_subcommands or typed.operands[:1] == step.operands[:1]
    if typed.kind == tools.FIX and typed.operands[1:]:  # `go get` of one package, or of all
        is_alike &= any("$" in word or word in typed.operands for word in step.operands[1:])
    return typed.tool == step.tool and typed.kind == step.kind and is_alike


def share_a_file(typed: Job, step: Job) -> bool:
    return not _files(typed).isdisjoint(_files(step))


def removes_most(typed: list[Job], steps: list[Job]) -> bool:
    """Whether the typed chores are about most of the task's files, and hardly any others."""
    ours, theirs = (set().union(*map(_files, jobs)) for jobs in (typed, steps))
    shared = len(ours & theirs)
    return ours == theirs or (shared > 1 and 2 * shared >= max(len(ours), len(theirs)))


def _files(job: Job) -> set[str]:
    words = (*job.operands, *filter(None, job.flags.values()))
    return {_path(word.removesuffix("/*"), job) for word in words if "$" not in word}
