"""Describes an undocumented task by what it runs.

Only programs, known subcommands and tasks are named. So no argument, which may be a secret, reaches
a page, and a page changes only when the task starts to use another tool.
"""

import re

from fn_registry import languages
from fn_registry.shell import interpreters, jobs, looking, parser, programs, tools
from fn_registry.tasks import finding
from fn_registry.tasks.call import EVERY_PACKAGE

_MAX_NAMED = 4
_NAME = re.compile(r"(?!.*\d{3})[\w.][\w.:/*+-]{0,60}")
_TELLING_FLAGS = ("watch", "coverage", "race", "bench", "snapshots")


def of_shell(body: str, task: str) -> str:
    """Empty if it runs nothing that has a name."""
    own_functions = parser.defined_functions(body)
    steps = [
        _step(each, task) for each in parser.commands(body) if each.program not in own_functions
    ]
    main = [name for name, kind in steps if name and kind not in (tools.CHORE, tools.LOOK)]
    names = list(dict.fromkeys(main or [name for name, _ in steps if name]))
    if len(names) > _MAX_NAMED:
        names[_MAX_NAMED - 1 :] = ["more"]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"Runs {listed}." if names else ""


def _step(command: parser.Command, task: str) -> tuple[str, str]:
    job = jobs.read(command.words, (), "", "")
    if job is None:
        return "", ""
    found = finding.call_in(command.words)
    if found and not job.is_on_paths and job.tool in (command.program, "turbo"):
        call = found[1]
        names = " ".join(filter(_NAME.fullmatch, call.names[:_MAX_NAMED]))
        if call.packages:
            return names and f"{names} in {_packages(call.packages)}", tools.OTHER
        is_plain = job.tool in ("make", "just", "task", "poe") or "run" not in command.words[:4]
        verb = "--run " if job.tool == "node" else "" if is_plain else "run "
        return names and f"{job.tool} {verb}{names}", tools.OTHER
    script = interpreters.script_in(job.tool, [job.tool, *job.operands])
    if job.tool == "node" and not script:  # taken for the value of an option before it
        script = next((word for word in command.words if word.endswith(("js", ".ts"))), "")
    name = script.rpartition("/")[2] if "." in script or "/" in script else job.tool
    if not _NAME.fullmatch(name.replace(" ", "-")):
        return "", ""
    if name == job.tool and " " not in name and not job.is_on_paths:
        known = looking.step_of(name, job.operands) if name in programs.SUBCOMMANDS else name
        verbs = [w for w in job.operands[:1] if jobs.kind_of_word(w) or w in task.split(":")]
        name = known if " " in known else " ".join([name, *verbs])
    usual = tools.ON_PATHS.get(job.tool, (job.kind,))[0]
    modes = ("write", "fix") if job.kind == tools.FIX else ("check",)
    flags = [job.spelt.get(each, "") for each in modes if job.kind != usual]
    flags += [job.spelt[each] for each in _TELLING_FLAGS if each in job.flags]
    return " ".join(filter(None, [name, *flags])), job.kind


def _packages(picked: list[str]) -> str:
    name = picked[0].rpartition("/")[2]
    if len(picked) == 1 and _NAME.fullmatch(name) and "*" not in name and "!" not in picked[0]:
        return name
    return "each package" if picked == [EVERY_PACKAGE] else "several packages"


def interpreter_of(script: str) -> str:
    program = "".join(languages.shebang(script)[:1]).rstrip("0123456789.")
    return "python" if program == "uv" else program if _NAME.fullmatch(program) else "cat"


def is_shell_script(script: str) -> bool:
    return interpreter_of(script) in programs.SHELLS
