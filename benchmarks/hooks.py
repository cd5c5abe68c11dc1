"""Times the hooks as the client runs them."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import registry, timing
from benchmarks.registry import STANDARD_LIBRARY
from benchmarks.timing import FN
from fn_registry import clients
from fn_registry.clients.shared.client import SAMPLE_COMMAND, Client
from fn_registry.clients.shared.event import AFTER_TOOL, BEFORE_TOOL

REWRITE = (
    "taskkill.exe /IM viewer.exe /F; cp build/windows/viewer.exe"
    ' /mnt/c/Users/dev/Desktop/apps/viewer/ && cmd.exe /c start "" viewer.exe'
)
EVERYDAY = "cd app && python -m pytest tests/test_orders.py -x -q 2>&1 | tail -20"

BASELINE = 'python -c "import json, sqlite3"'
HINT, RESIDENT = "command hook, with a hint", "resident round trip, with a hint"
LIBRARIES = "command hook, with three libraries"
FOR_USER, OUTSIDE = "user-wide hook, with a hint", "user-wide hook, outside git"
LIBRARY_SIZE = 1_255  # functions, of which those with cards are shared
TARGETS = {
    1_255: {HINT: 1.3, RESIDENT: 0.15, "ls": 1.0, "git status": 1.0, "fn match": 1.5, OUTSIDE: 0.5},
    12_550: {HINT: 1.4, RESIDENT: 0.25},
    125_500: {HINT: 1.6, RESIDENT: 0.4},
}


class _Server:
    """Speaks to `fn mcp` as the client does, without an SDK's own time in the figure."""

    def __init__(self, root: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([FN, "mcp"], cwd=root, stdin=pipe, stdout=pipe, text=True)
        client = {"name": "bench", "version": "0"}
        self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def hook(self, payload: dict[str, Any]) -> str:
        arguments = {**payload, "tool_input": json.dumps(payload["tool_input"])}
        return str(self._ask("tools/call", name="fn_hook", arguments=arguments))

    def _ask(self, method: str, **params: Any) -> Any:
        self._send(id=uuid.uuid4().hex, method=method, params=params)
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())["result"]

    def _send(self, **message: Any) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)


def _cases_of(client: Client, root: Path) -> dict[str, Callable[[], object]]:
    """Each hook of another client's that a call waits for."""

    def hook(name: str, session: str = "") -> str:
        payload = json.dumps(client.sample(name, str(root)))
        payload = payload.replace(json.dumps(SAMPLE_COMMAND), json.dumps(REWRITE))
        if client.name == "cursor":  # or every call is of one conversation, and only one is hinted
            payload = payload.replace('"session_id"', '"conversation_id"')
        payload = payload.replace('"sample"', f'"{session or uuid.uuid4()}"')
        return timing.run(["/bin/sh", "-c", lines[name]], root, payload)

    awaited = (BEFORE_TOOL, AFTER_TOOL) if client.waits_after_tool else (BEFORE_TOOL,)
    lines = {
        name: client.hook_line(name) for name, kind in client.events.items() if kind in awaited
    }
    session = str(uuid.uuid4())
    expect("USE: deploy_cpp", "".join(hook(name, session) for name in lines))
    return {f"{client.name}: {name}": partial(hook, name) for name in lines}


def _cases_for_user(root: Path, call: Callable[[], dict]) -> dict[str, Callable[[], object]]:
    """In a home of their own, so that the repository's hook has no other to look out for."""
    (home := Path(f"{root}-home")).mkdir(exist_ok=True)
    env = {**os.environ, "HOME": str(home)}
    timing.run([FN, "init", "--user"], root, env=env)
    line = ["/bin/sh", "-c", clients.get().for_user().hook_line("PreToolUse")]

    def hook(folder: Path) -> str:
        return timing.run(line, folder, json.dumps(call() | {"cwd": str(folder)}), env=env)

    return {FOR_USER: lambda: expect("USE: deploy_cpp", hook(root)), OUTSIDE: partial(hook, home)}


def _with_libraries(root: Path, folder: Path) -> tuple[Path, dict[str, str]]:
    """A clone of `root` that has three libraries, and the environment that names them."""
    clone = folder / "clone"
    env = {**os.environ, "XDG_CONFIG_HOME": str(folder), "CLAUDE_PROJECT_DIR": str(clone)}
    timing.run(["git", "clone", "-q", str(root), str(clone)], folder)
    for name in ("one", "two", "three"):
        registry.write(folder / name, LIBRARY_SIZE)
        timing.run([FN, "library", "add", name, str(folder / name)], folder / name, env=env)
    shutil.copy(root / "fn.toml", clone)
    timing.run([FN, "init"], clone, env=env)
    expect("three:", timing.run([FN, "list"], clone, env=env))
    return clone, env


def _like(case: str) -> str:
    """Another client's hook, or one with libraries, has the target of the plain one."""
    return HINT if ": " in case or case == LIBRARIES else case


def measure(root: Path, size: int, rounds: int, scratch: Path | None = None) -> None:
    """`root` has had `fn init`. With an empty `scratch` folder, libraries are measured too."""
    settings = json.loads((root / ".claude/settings.json").read_text())["hooks"]
    shell = {
        name: ["/bin/sh", "-c", groups[0]["hooks"][0]["command"]]
        for name, groups in settings.items()
    }
    env = {**os.environ, "CLAUDE_PROJECT_DIR": str(root)}

    def payload(event: str = "PreToolUse", **fields: Any) -> dict[str, Any]:
        return {
            "hook_event_name": event,
            "cwd": str(root),
            "session_id": str(uuid.uuid4()),
            **fields,
        }

    def bash(command: str) -> dict[str, Any]:
        return payload(tool_name="Bash", tool_input={"command": command})

    def hook(data: dict[str, Any], env: dict[str, str] = env) -> str:
        return timing.run(shell[data["hook_event_name"]], data["cwd"], json.dumps(data), env=env)

    long_file = "".join((STANDARD_LIBRARY / "argparse.py").read_text().splitlines(True)[:1000])
    write = {
        "tool_name": "Write",
        "tool_input": {"file_path": str(root / "app/new.py"), "content": long_file},
    }
    prompt = "put the new build on my windows desktop and start it again"
    server = _Server(root)
    cases: dict[str, Callable[[], object]] = {
        BASELINE: lambda: timing.run([sys.executable, "-c", "import json, sqlite3"], root),
        HINT: lambda: expect("USE: deploy_cpp", hook(bash(REWRITE))),
        RESIDENT: lambda: expect("USE: deploy_cpp", server.hook(bash(REWRITE))),
        "ls": lambda: hook(bash("ls")),
        "git status": lambda: hook(bash("git status")),
        "an everyday command": lambda: hook(bash(EVERYDAY)),
        "a Write of 1,000 lines": lambda: hook(payload(**write)),
        "a prompt": lambda: hook(payload("UserPromptSubmit", prompt=prompt)),
        "fn match": lambda: expect("deploy_cpp", timing.run([FN, "match", REWRITE], root)),
    }
    cases |= _cases_for_user(root, lambda: bash(REWRITE))
    for client in clients.every()[1:]:
        cases |= _cases_of(client, root)
    if scratch:
        clone, clones_env = _with_libraries(root, scratch)
        cases[LIBRARIES] = lambda: expect(
            "USE: deploy_cpp", hook(bash(REWRITE) | {"cwd": str(clone)}, clones_env)
        )
    with server.process:
        timings = timing.in_turns(cases, rounds)

    base = timings[BASELINE].median
    timing.print_row("", "median ms", "p95 ms", "ratio", "at most")
    for name, (median, p95) in timings.items():
        target = timing.against(median / base, TARGETS.get(size, {}).get(_like(name)))
        timing.print_row(
            name, f"{median * 1e3:.1f}", f"{p95 * 1e3:.1f}", f"{median / base:.2f}", target
        )
    for name, data in (("with a hint", bash(REWRITE)), ("1,000 lines", payload(**write))):
        peak = timing.peak_megabytes(shell["PreToolUse"], root, json.dumps(data), env=env)
        timing.print_row(
            f"hook's peak memory, {name}", f"{peak:.0f} MB", "", "", timing.against(peak, 40)
        )
    if (fault := root / ".fn/last-fault.json").exists():
        print(f"  A hook was cut short, so the figures above are too low: {fault.read_text()}")


def expect(wanted: str, output: str) -> None:
    if wanted not in output:
        raise SystemExit(f"expected {wanted!r}, but got {output!r}")
