"""Really runs the installed hooks, times them, and says why they were silent."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from datetime import datetime

from fn_registry.clients.claude import hook_entries, hook_protocol, paths
from fn_registry.clients.claude.hook_entries import Handler
from fn_registry.core import state
from fn_registry.core.repo import Repo
from fn_registry.doctor.finding import Finding
from fn_registry.hooks import respond

_SLOW_MS = 100
_RUNS = 3
_GIVE_UP_SECONDS = 30
_FAULT_WORTH_TELLING_SECONDS = 86_400

_SPEED_UPS = {
    hook_protocol.BEFORE_TOOL: (
        "set `min_chars = 60` in fn.toml to skip short texts, or run `fn init --resident`"
    ),
    hook_protocol.PROMPT: "set `min_chars = 60` in fn.toml to skip short prompts",
}
_FAULTS = {
    "": ("it does not reach fn", "run `fn init`, which records where fn is"),
    "off": ("FN_HOOKS turns it off", "unset FN_HOOKS"),
    "deadline": (
        "it passed its deadline",
        "raise `deadline_ms` (or FN_DEADLINE_MS), or set `min_chars`, in fn.toml",
    ),
    "no index": (
        "it found no index from its own release of fn",
        "run `fn init` with the fn you use",
    ),
    "locked": ("the indexer had the index locked", "try again in a moment"),
    "damaged index": ("the index was damaged", "if it recurs, run `fn index --rebuild`"),
    "bad fn.toml": ("fn.toml could not be read", "run `fn index`, which names the line"),
    "cannot write": (
        "it could not write its state",
        "check free space, and the permissions of .fn/ and .git/fn/",
    ),
}


def check(repo: Repo, handlers: dict[str, Handler]) -> Iterator[Finding]:
    for event in hook_entries.EVENTS:
        if event in handlers and not hook_entries.is_resident(handlers[event]):
            yield _probe(repo, event, handlers[event])
    if os.path.isdir(repo.shared_dir) and not os.access(repo.shared_dir, os.W_OK):
        message = f"{repo.shared_dir} is read-only, so no hint can be recorded, and none is given"
        yield Finding("hooks", "error", message, "make it writable")
    yield from _last_fault(repo)


def _probe(repo: Repo, event: str, handler: Handler) -> Finding:
    runs = [_run(repo, event, handler["command"]) for _ in range(_RUNS)]
    answers = [answer for answer, _ in runs]
    if respond.PROBE_OK not in answers:
        cause, fix = _explained(answers[-1])
        return Finding(event, "error", f"silent, because {cause}", fix)
    milliseconds = statistics.median(taken for _, taken in runs)
    message = f"answers in {milliseconds:.0f} ms"
    if milliseconds > _SLOW_MS and not handler.get("async"):
        fix = _SPEED_UPS.get(event, "check that the repository and Python are on a fast disk")
        return Finding(event, "warning", f"{message}, which is over {_SLOW_MS}", fix)
    return Finding(event, "ok", message)


def _run(repo: Repo, event: str, command: str) -> tuple[str, float]:
    started = time.perf_counter()
    try:
        answer = subprocess.run(
            ["/bin/sh", "-c", command],
            input=json.dumps(hook_protocol.sample(event, repo.root)),
            cwd=repo.root,
            env={**os.environ, paths.PROJECT_VARIABLE: repo.root, "FN_PROBE": "1"},
            capture_output=True,
            text=True,
            timeout=_GIVE_UP_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired:
        answer = "deadline"
    return answer, (time.perf_counter() - started) * 1000


def _last_fault(repo: Repo) -> Iterator[Finding]:
    try:
        fault = json.loads(state.read(repo, f"{repo.state_dir}/{respond.FAULT_FILE}") or b"")
    except ValueError:
        return
    if time.time() - fault["time"] < _FAULT_WORTH_TELLING_SECONDS:
        cause, fix = _explained(fault["fault"])
        when = datetime.fromtimestamp(fault["time"]).strftime("%F %H:%M")
        message = f"{fault['event']} was silent at {when}, because {cause}"
        yield Finding("last fault", "warning", message, fix)


def _explained(fault: str) -> tuple[str, str]:
    unknown = (f"it failed with {fault[:80]}", "run `fn index --rebuild`; if it recurs, report it")
    return _FAULTS.get(fault, unknown)
