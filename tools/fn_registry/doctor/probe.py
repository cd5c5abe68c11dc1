"""Really runs the hooks, times them, and says why they were silent."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from datetime import datetime

from fn_registry import clients
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.event import AFTER_TOOL, BEFORE_TOOL, PROMPT, STOP
from fn_registry.core import system
from fn_registry.core.finding import Finding, Status
from fn_registry.core.repo import Repo
from fn_registry.hooks import faults, respond

_SLOW_MS = 100
_RUNS = 3
_GIVE_UP_SECONDS = 30
_FAULT_WORTH_TELLING_SECONDS = 86_400

_SPEED_UPS = {
    BEFORE_TOOL: "set `min_chars = 60` in fn.toml to skip short texts",
    PROMPT: "set `min_chars = 60` in fn.toml to skip short prompts",
}
_RECORD, _PUT_ON_PATH = "run `fn init`, which records where fn is", "put fn on PATH"
_FAULTS = {
    "": ("it does not reach fn", _PUT_ON_PATH if system.IS_WINDOWS else _RECORD),
    respond.PROBE_OFF_HERE: ("`fn off` was run in this clone", "run `fn on`"),
    "off": ("FN_HOOKS turns it off", "unset FN_HOOKS"),
    faults.LATE: (
        "it passed its deadline",
        "raise `deadline_ms` (or FN_DEADLINE_MS), or set `min_chars`, in fn.toml",
    ),
    faults.NO_INDEX: (
        "it found no index from its own release of fn",
        "run `fn init` with the fn you use",
    ),
    faults.LOCKED: ("the indexer had the index locked", "try again in a moment"),
    faults.DAMAGED: ("the index was damaged", "if it recurs, run `fn index --rebuild`"),
    faults.BAD_SETTINGS: ("fn.toml could not be read", "run `fn index`, which names the line"),
    faults.GIT_FAILED: ("git failed", "run `fn check`, which prints git's reason"),
    faults.CANNOT_WRITE: (
        "it could not write its state",
        "check free space, and the permissions of .fn/ and .git/fn/",
    ),
}


def check(repo: Repo, client: Client, event: str) -> Finding:
    kind = client.events[event]
    is_timed = kind != STOP and (kind != AFTER_TOOL or client.waits_after_tool)
    runs = [_run(repo, client, event) for _ in range(_RUNS if is_timed else 1)]
    answers = [answer for answer, _ in runs]
    if respond.PROBE_OK not in answers:
        cause, fix = _explained(answers[-1])
        fix = fix.replace("`fn init`", "`fn init --user`") if client.scope else fix
        status: Status = "warning" if answers[-1] == respond.PROBE_OFF_HERE else "error"
        return Finding(event, status, f"silent, because {cause}", fix)
    milliseconds = statistics.median(taken for _, taken in runs)
    message = f"answers in {milliseconds:.0f} ms"
    if milliseconds > _SLOW_MS and is_timed:
        fix = _SPEED_UPS.get(kind, "check that the repository and Python are on a fast disk")
        if kind == BEFORE_TOOL and client.resident_seconds and not client.scope:
            fix += ", or run `fn init --resident`"
        return Finding(event, "warning", f"{message}, which is over {_SLOW_MS}", fix)
    return Finding(event, "ok", message)


def last_fault(repo: Repo) -> Iterator[Finding]:
    if last := faults.last(repo, _FAULT_WORTH_TELLING_SECONDS):
        moment, event, fault = last
        cause, fix = _explained(fault)
        when = datetime.fromtimestamp(moment).strftime("%F %H:%M")
        yield Finding(
            "last fault", "warning", f"{event} was silent at {when}, because {cause}", fix
        )


def _run(repo: Repo, client: Client, event: str) -> tuple[str, float]:
    """The line is built anew: what a settings file holds came with the repository."""
    project = {
        each.project_variable: repo.root for each in clients.every() if each.project_variable
    }
    started = time.perf_counter()
    try:
        answer = subprocess.run(
            system.shell_command(client.hook_line(event)),
            input=json.dumps(client.sample(event, repo.root)),
            cwd=repo.root,
            env={**os.environ, **project, "FN_PROBE": "1"},
            capture_output=True,
            text=True,
            timeout=_GIVE_UP_SECONDS,
        ).stdout.removeprefix(clients.NO_OPINION)
    except subprocess.TimeoutExpired:
        answer = faults.LATE
    except OSError:  # there is no shell
        answer = ""
    return answer, (time.perf_counter() - started) * 1000


def _explained(fault: str) -> tuple[str, str]:
    unknown = (f"it failed with {fault[:80]}", "run `fn index --rebuild`; if it recurs, report it")
    return _FAULTS.get(fault, unknown)
