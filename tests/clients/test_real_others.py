"""What Codex, Gemini CLI, OpenCode and Copilot CLI really send to the model, offline."""

import json
import os
import pty
import select
import shutil
import signal
import subprocess
import sys

import pytest

from fn_registry.usage_log import log
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITTEN_SLUGIFY, SLUGIFY, own_functions
from tests.hooks.test_review import COPY, SOURCES
from tests.support import CHECKOUT, days_ago, eventually

pytestmark = pytest.mark.client

PROGRAMS = CHECKOUT / ".client/node_modules/.bin"
DRIVER = CHECKOUT / "tests/clients/others/drive_client.py"
REWRITE = 'taskkill.exe /IM viewer.exe /F; cmd.exe /c start "" viewer.exe'
RAN = "stand-in cmd.exe ran"
FLAGS = {
    "codex": ["--", "--trust", "--dangerously-bypass-hook-trust", "-m", "gpt-5.5"],
    "gemini": ["--env", "GEMINI_CLI_TRUST_WORKSPACE=true"],
    "opencode": [],
    "copilot": ["--", "--trust-folder"],
}


class Driven:
    """One client in a repository where every client's hooks are installed."""

    def __init__(self, name, project, folder):
        self.name, self.project, self.folder = name, project, folder
        self.home, self.out = folder / "home", folder / "requests.jsonl"
        self.env = {"PATH": f"{folder / 'bin'}:{PATH_WITHOUT_FN}"}
        (folder / "bin").mkdir()
        for program in ("taskkill.exe", "cmd.exe"):
            (folder / "bin" / program).write_text(f"#!/bin/sh\necho stand-in {program} ran\n")
            (folder / "bin" / program).chmod(0o755)

    def shell(self, command):
        tool = {"codex": "exec_command", "gemini": "run_shell_command"}.get(self.name, "bash")
        given = (
            {"cmd": command} if self.name == "codex" else {"command": command, "description": "d"}
        )
        return {"name": tool, "input": given | ({"login": False} if self.name == "codex" else {})}

    def write(self, path, text):
        full = f"{{{{PROJECT}}}}/{path}"
        added = "".join(f"+{line}\n" for line in text.splitlines())
        tool, given = {
            "codex": (
                "apply_patch",
                f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n",
            ),
            "gemini": ("write_file", {"file_path": path, "content": text}),
            "opencode": ("write", {"filePath": full, "content": text}),
            "copilot": ("create", {"path": full, "file_text": text}),
        }[self.name]
        return {"name": tool, "input": given}

    def converse(self, *calls, prompt="hello"):
        """Each request of the agent's to the model, as text."""
        result = self.project.run(*self.command(calls, "--prompt", prompt), env=self.env)
        self.shown = result.stdout + result.stderr
        return self.requests()

    def command(self, calls, *options):
        script = self.folder / "calls.json"
        script.write_text(json.dumps(calls))
        return [
            *(sys.executable, DRIVER, "--client", self.name, "--bin", PROGRAMS / self.name),
            *("--project", self.project.root, "--calls", script, "--out", self.out),
            *("--home", self.home, "--timeout", "300", "--env", "FN_DEADLINE_MS=20000"),
            *options,
            *FLAGS[self.name],
        ]

    def requests(self):
        lines = self.out.read_text().split("\n")[:-1] if self.out.exists() else []
        requests = map(json.loads, lines)
        return [json.dumps(each, ensure_ascii=False) for each in requests if each.get("tools")]


def _install(project):
    project.write({**own_functions(), **SOURCES, "fn.toml": "auto_index = false\n"})
    project.write({"CLAUDE.md": "# Shop\n"}).commit(days_ago(30))
    project.fn("init", "--client", "claude,codex,gemini,opencode,copilot,cursor")
    project.commit(days_ago(30))


@pytest.fixture(params=FLAGS)
def client(request, prebuilt, tmp_path):
    project = prebuilt(_install)
    project.refresh()
    return Driven(request.param, project, tmp_path)


def test_the_block_prompt_lines_hints_and_review_each_arrive_once(client):
    project, fn = client.project, client.project.root / ".git/fn/bin/fn"
    first, after_shell, after_write, *_, last = client.converse(
        client.shell(REWRITE),
        client.write("posts.py", REWRITTEN_SLUGIFY),
        client.shell(f"cat > app/limits.py <<'EOF'\n{COPY}EOF"),
        client.shell(f"{fn} run {SLUGIFY} Hi"),
        prompt="find the duplicate files in my photos folder",
    )
    assert first.count(f"`{DEPLOY}`") == 1
    assert first.count("RELEVANT: find_duplicate_files_py_files") == 1 and "fn_claude" in first
    assert RAN in after_shell and after_shell.count(f"USE: {DEPLOY}") == 1
    assert after_write.count(f"USE: {SLUGIFY}") == last.count(f"USE: {SLUGIFY}") == 1
    assert project.read("posts.py") == REWRITTEN_SLUGIFY
    if client.name != "opencode":  # whose headless run ends before a plugin can go on
        assert last.count("REVIEW: ") == 1 and "at app/limits.py:1" in last

    events = list(log.Events(project.repo))
    assert sum(event.is_call for event in events) == 3
    assert [use for event in events for use in event.uses] == [SLUGIFY]
    assert {(event.client, event.session) for event in events} == {(client.name, events[0].session)}

    (project.root / "posts.py").unlink()
    audit = project.fn_json("audit", env={"HOME": str(client.home)})
    assert (audit["conversations"], audit["calls"]) == (1, 3)
    assert {each["id"] for each in audit["reinvented"]} >= {DEPLOY, SLUGIFY}


def test_intercept_denies_and_the_retry_passes(client):
    client.project.write({"fn.toml": 'auto_index = false\nmode = "intercept"'})
    _, denied, retried = client.converse(client.shell(REWRITE), client.shell(REWRITE))
    assert f"USE: {DEPLOY}" in denied and RAN not in denied
    assert RAN in retried and retried.count(f"USE: {DEPLOY}") == 1


def test_without_fn_every_tool_still_runs(client):
    shutil.rmtree(client.project.root / ".git/fn")
    requests = client.converse(client.shell(REWRITE), client.write("big.txt", "line\n" * 20_000))
    assert RAN in requests[1] and f"USE: {DEPLOY}" not in requests[-1]
    assert len(client.project.read("big.txt")) == 100_000
    assert not [
        line for line in client.shown.lower().splitlines() if "hook" in line and "fail" in line
    ]


@pytest.mark.parametrize("client", ["copilot"], indirect=True)
def test_copilot_is_answered_through_claude_codes_hooks_alone(client):
    client.project.fn("uninstall", "--client", "copilot")
    calls = client.shell(REWRITE), client.write("posts.py", REWRITTEN_SLUGIFY)
    last = client.converse(*calls, prompt="find the duplicate files in my photos folder")[-1]
    for told in ("RELEVANT: find_dup", f"USE: {DEPLOY}", f"USE: {SLUGIFY}"):
        assert last.count(told) == 1
    assert [event.client for event in log.Events(client.project.repo)] == ["copilot"] * 2


@pytest.mark.parametrize("client", ["opencode"], indirect=True)
def test_opencodes_own_interface_goes_on_with_the_review(client):
    calls = [client.shell(f"cat > app/limits.py <<'EOF'\n{COPY}EOF")]
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    command = client.command(calls, "--", "--prompt", "add a limit")

    def reviewed():
        while select.select([screen], [], [], 0)[0]:
            os.read(screen, 100_000)
        return [each for each in client.requests() if "REVIEW: " in each]

    with subprocess.Popen(command, env={**os.environ, **client.env}, **streams) as driver:
        try:
            [request] = eventually(reviewed, seconds=200)
        finally:
            driver.send_signal(signal.SIGINT)  # on which it ends the client
    assert request.count("REVIEW: ") == 1 and "at app/limits.py:1" in request


@pytest.mark.parametrize("client", ["codex"], indirect=True)
def test_doctor_and_codex_agree_on_what_is_trusted(client):
    project, config = client.project, client.home / ".codex/config.toml"
    project.fn("uninstall", "--client", "claude,gemini,opencode,copilot,cursor")  # each is probed

    def warning():
        findings = project.fn_json("doctor", env={"HOME": str(client.home)})["findings"]
        return "".join(each["message"] for each in findings if each["check"] == "codex trust")

    client.converse()  # trusts the folder
    assert "PreToolUse" in warning()
    requests = (
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "t", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(project.root)]}},
    )
    command = [*client.command([])[: -len(FLAGS["codex"])], "--", "app-server"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as app:
        print(*map(json.dumps, requests), sep="\n", file=app.stdin, flush=True)
        answer = next(each for each in map(json.loads, app.stdout) if each.get("id") == 2)
    with config.open("a") as file:
        for hook in answer["result"]["data"][0]["hooks"]:
            file.write(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n')
    assert warning() == ""
    hooks = project.read(".codex/hooks.json")
    project.write({".codex/hooks.json": hooks.replace('"timeout": 5', '"timeout": 6', 1)})
    assert warning().endswith(": SessionStart")
