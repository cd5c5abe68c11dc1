"""Programs that run another command somewhere: on a host, in a container, in an environment.

Hook path. Unlike a wrapper such as sudo, such a program is part of the job, so both commands count.
"""

from fn_registry.shell import launchers, parser
from fn_registry.shell.syntax import Statement

_SSH_VALUED = "bcDEeFIiJLlmOopQRSWw"
_CONTAINER_SWITCHES = ("-i", "-t", "-d", "-T", "-it", "-ti", "--rm", "--init", "--privileged")
_MAX_DEPTH = 3


def unpacked(command: parser.Command, depth: int = 0) -> list[parser.Command]:
    """The command less the commands that it is given to run, followed by those."""
    words = command.words
    if command.program == "docker-compose":
        words = ["docker", "compose", *words[1:]]
    at = _inner_at(words) if command.program and depth < _MAX_DEPTH else 0
    if not at and words is command.words:
        return [command]
    at = at or len(words)
    outer = parser.Command(Statement(command.pipeline))
    outer.program, outer.words = words[0].rpartition("/")[2], words[:at]
    outer.wrappers, outer.values, outer.files = command.wrappers, command.values, command.files
    inner = parser.given(words[at:], command.stdin)
    return [outer, *(each for step in inner for each in unpacked(step, depth + 1))]


def _inner_at(words: list[str]) -> int:
    """Where the inner command starts, or 0."""
    program = words[0].rpartition("/")[2].lower().removesuffix(".exe")
    if program == "ssh":
        at = 1
        while at < len(words) and words[at].startswith("-"):
            at += 2 if words[at][-1] in _SSH_VALUED and words[at][1:].isalpha() else 1
        return at + 1
    if program in ("docker", "podman") and (at := _after(words, "exec", "run")):
        while at < len(words) and words[at].startswith("-"):
            at += 1 if words[at] in _CONTAINER_SWITCHES or "=" in words[at] else 2
        return 0 if words[at + 1 : at + 2] and words[at + 1].startswith("-") else at + 1
    if at := launchers.launched_at(words):
        return at
    markers = {
        "kubectl": ("--",),
        "find": ("-exec", "-execdir"),
        "adb": ("shell", "exec-out"),
        "su": ("-c",),
        "cmd": ("/c", "/C", "//c", "//C", "/k", "/K"),
        "powershell": ("-Command", "-c"),
        "pwsh": ("-Command", "-c"),
    }
    return _after(words, *markers.get(program, ()))


def _after(words: list[str], *markers: str) -> int:
    return next((at + 1 for at, word in enumerate(words) if word in markers), 0) if markers else 0
