"""What Codex, Gemini CLI, OpenCode and Copilot CLI really send to the model, offline."""

import json
import os
import pty
import select
import shutil
import signal
import subprocess

import pytest

from fn_registry.usage_log import log
from tests.agent import DEPLOY, REWRITTEN_SLUGIFY, SLUGIFY, own_functions
from tests.clients.driven import FLAGS, RAN, REWRITE, Driven
from tests.hooks.test_review import COPY, SOURCES
from tests.support import days_ago, eventually

pytestmark = pytest.mark.client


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
