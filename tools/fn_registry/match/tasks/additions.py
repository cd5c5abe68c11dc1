"""One line on what a task does beyond the typed command. Hook path.

It names flags, variables and tools. A value is shown only if it is short, plain and of a flag that
the table knows, so that the repository's text cannot speak through it and no secret is repeated.
"""

from fn_registry.shell import jobs, tools

_MAX_NAMED = 4
_MAX_CHARS = 40
_PUNCTUATION = str.maketrans("", "", " -_.,:/=+")


def line(matched: dict[jobs.Job, jobs.Job], extras: list[jobs.Job]) -> str:
    """`matched` pairs each typed job with the task's step. Empty if the task adds nothing."""
    flags, variables, launchers = [], [], []
    for typed, step in matched.items():
        flags += [_flag(step, flag) for flag in step.flags if _is_added(flag, typed, step)]
        variables += [name for name in step.variables if name not in typed.variables]
        launchers += [step.launcher] if step.launcher and not typed.launcher else []
    parts = (
        _listed("passes", flags),
        _listed("sets", variables),
        _listed("runs it through", launchers),
        _listed("also runs", [_tool(job) for job in extras]) or "does more" * bool(extras),
    )
    return "; ".join(filter(None, parts))


def _is_added(flag: str, typed: jobs.Job, step: jobs.Job) -> bool:
    if flag == "features" and flag in typed.flags:
        return len(step.flags[flag]) > len(typed.flags[flag])
    is_flag = step.spelt.get(flag, "").startswith("-")
    return is_flag and flag not in typed.flags and jobs.role_of(flag) != tools.SHOWS


def _flag(step: jobs.Job, flag: str) -> str:
    spelt, value = step.spelt[flag], step.flags[flag]
    is_shown = step.is_on_paths and jobs.role_of(flag) and _is_plain(value) and "=" not in value
    return f"{spelt} {value}" if is_shown else spelt


def _tool(job: jobs.Job) -> str:
    if job.tool in ("python", "node", "bash", "sh") and job.operands:
        return job.operands[0].rpartition("/")[2]
    verbs = [] if job.is_on_paths else filter(jobs.kind_of_word, job.operands[:2])
    return " ".join([job.tool.rpartition("/")[2], *verbs])


def _listed(verb: str, names: list[str]) -> str:
    plain = [f"`{name}`" for name in dict.fromkeys(names) if _is_plain(name)]
    more = " and more" * (len(plain) > _MAX_NAMED)
    return f"{verb} {', '.join(plain[:_MAX_NAMED])}{more}" if plain else ""


def _is_plain(text: str) -> bool:
    is_short = len(text) <= _MAX_CHARS and text.count(" ") < 6
    return is_short and text.isascii() and text.translate(_PUNCTUATION).isalnum()
