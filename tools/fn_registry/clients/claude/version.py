"""Whether the Claude Code on PATH is recent enough."""

import os
import re
import subprocess
from collections.abc import Iterator

from fn_registry.core import system
from fn_registry.core.finding import Finding
from fn_registry.core.repo import Repo

# The first that passes on the context which a Stop hook gives.
LEAST = "2.1.163"
_GIVE_UP_SECONDS = 10


def check(repo: Repo) -> Iterator[Finding]:
    found = _installed(repo)
    if found and _numbers(found) < _numbers(LEAST):
        message = f"Claude Code {found} drops the review at the end of a turn, which needs {LEAST}"
        yield Finding("client version", "warning", message, "run `claude update`")
    elif found:
        yield Finding("client version", "ok", f"Claude Code {found}")


def _installed(repo: Repo) -> str:
    """Empty where there is none, or it does not say. One that the repository holds is not run."""
    checkout = Repo(repo.top or repo.root)
    folders = [f for f in system.search_path() if checkout.relative(f) is None]
    program = system.which("claude", folders)
    if not program or checkout.relative(program) is not None:
        return ""
    try:
        said = subprocess.run(
            [program, "--version"],
            cwd="/",
            env={**os.environ, "PATH": os.pathsep.join(folders)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_GIVE_UP_SECONDS,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    number = re.search(rb"^\d{1,9}\.\d{1,9}\.\d{1,9}", said, re.MULTILINE)
    return number[0].decode() if number else ""


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]
