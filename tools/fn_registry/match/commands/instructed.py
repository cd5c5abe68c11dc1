"""Whether the repository's instruction files tell the agent to type a command. Hook path."""

from __future__ import annotations

from fn_registry.match.commands import replaced
from fn_registry.shell import jobs, parser, tools
from fn_registry.store import commands
from fn_registry.store.commands import OPEN_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry, Index


def covers(index: Index, text: str, entry: Entry) -> bool:
    """Whether they give all of the text that the function would be named for."""
    # As in the instructions, a command is read without the folder that it runs in.
    read = (jobs.read(each.words, each.values, index.root, "") for each in parser.commands(text))
    typed = [job for job in read if job]
    its_tools = {step["tool"] for step in commands.jobs_of(index, entry.rowid)}
    shared = [job for job in typed if job.tool in its_tools] or typed
    main = [job for job in shared if job.kind not in (tools.LOOK, tools.CHORE)] or shared
    return bool(main) and all(_is_instructed(index, job) for job in main)


def _is_instructed(index: Index, job: jobs.Job) -> bool:
    return any(_is_same(jobs.Job.of(told), job) for told in commands.instructed(index, job.tool))


def _is_same(told: jobs.Job, typed: jobs.Job) -> bool:
    """Flags that only change what is printed may differ."""
    wanted, given = _telling_flags(told), _telling_flags(typed)
    return (
        (told.kind, told.launcher, wanted.keys()) == (typed.kind, typed.launcher, given.keys())
        and all(_fits(value, given[flag]) for flag, value in wanted.items())
        and all(any(_fits(part, word) for word in typed.operands) for part in told.operands)
        and all(any(_fits(part, word) for part in told.operands) for word in typed.operands)
    )


def _telling_flags(job: jobs.Job) -> dict[str, str]:
    return {flag: value for flag, value in job.flags.items() if jobs.role_of(flag) != tools.SHOWS}


def _fits(part: str, word: str) -> bool:
    if part in (word, OPEN_PART):
        return True
    return OPEN_PART in part and replaced.fits(part.replace(OPEN_PART, replaced.ANY_TEXT), word)
