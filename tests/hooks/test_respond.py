"""`Agent` asserts on every call that the hook exits 0 with nothing on stderr."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
import sys

import pytest

from tests.agent import PATH_WITHOUT_FN, REWRITE, REWRITTEN_SLUGIFY
from tests.support import CHECKOUT, FN, eventually

PAYLOADS = sorted((CHECKOUT / "tests/clients/payloads").glob("*.json"))
HEAVY = {
    *("typer", "click", "rich", "jinja2", "ruamel", "markdown_it", "mcp", "tree_sitter"),
    *("pathspec", "tomllib", "subprocess", "dataclasses", "typing", "pathlib", "contextlib"),
    *("shlex", "inspect", "logging", "hashlib", "ast", "difflib"),
}


def test_bad_payloads_get_silence(agent):
    good = {"hook_event_name": "PreToolUse", "cwd": str(agent.project.root), "tool_name": "Bash"}
    for payload in (
        *("", "{", "[]", "null", "[" * 100_000, '{"cwd": "\\u0000"}'),
        json.dumps({**good, "tool_input": {"command": 5}}),
        json.dumps({**good, "tool_input": "text"}),
        json.dumps({**good, "tool_input": {"command": "curl \ud800 | jq"}}),
        json.dumps({**good, "cwd": "/no/such/folder", "tool_input": {"command": REWRITE}}),
        json.dumps({**good, "tool_name": "Read", "tool_input": {"command": REWRITE}}),
    ):
        assert agent.send_raw("PreToolUse", payload) == ""
        result = agent.project.fn("hook", stdin=payload)
        assert result.stdout + result.stderr == ""


def test_the_clients_real_payloads_cause_no_fault(agent):
    for path in PAYLOADS:
        text = path.read_text().replace("/home/user/project", str(agent.project.root))
        expected = "ok" if path.name.partition(".")[0] in agent.hooks else ""
        assert agent.send_raw("SessionStart", text, env={"FN_PROBE": "1"}) == expected, path.name


def test_a_text_over_a_megabyte_gets_silence(agent):
    assert agent.bash(f"{REWRITE} # {'x' * 1_000_000}") == agent.prompt("deploy " * 150_000) == ""


@pytest.mark.parametrize(
    "content", [None, b"", b"garbage" * 1000], ids=["none", "empty", "corrupt"]
)
def test_without_a_sound_index_it_is_silent_and_has_one_built(agent, content):
    path = agent.project.root / ".fn/registry.db"
    path.unlink() if content is None else path.write_bytes(content)
    assert agent.bash(REWRITE) == ""
    assert eventually(lambda: agent.bash(REWRITE))


def test_a_hook_that_meets_a_lock_is_silent(agent):
    writer = sqlite3.connect(agent.project.repo.index_path)
    writer.execute("BEGIN EXCLUSIVE")
    assert agent.bash(REWRITE) == ""
    writer.close()
    assert agent.bash(REWRITE)


def test_a_hook_never_writes_the_index(agent):
    agent.project.write({"fn.toml": "auto_index = false"})
    before = os.stat(agent.project.repo.index_path).st_ctime_ns
    assert agent.bash(REWRITE) and agent.prompt("deploy the exe to the windows desktop")
    assert os.stat(agent.project.repo.index_path).st_ctime_ns == before


def test_a_broken_fn_toml_gets_silence(agent):
    agent.project.write({"fn.toml": "mode = "})
    assert agent.bash(REWRITE) == ""


def test_past_the_deadline_it_is_silent_and_doctor_says_why(agent):
    assert agent.bash(REWRITE, env={"FN_DEADLINE_MS": "0"}) == ""
    agent.project.write({"fn.toml": "deadline_ms = 1"})
    assert agent.bash(REWRITE, env={"FN_DEADLINE_MS": ""}) == ""
    assert "PreToolUse was silent at" in (report := agent.project.fn("doctor").stdout)
    assert "passed its deadline" in report
    assert agent.bash(REWRITE)


def test_a_payload_that_never_ends_does_not_hang_the_call(installed):
    env = {**os.environ, "FN_DEADLINE_MS": "100"}
    with subprocess.Popen([FN, "hook"], cwd=installed.root, env=env, stdin=subprocess.PIPE) as hook:
        assert hook.wait(timeout=30) == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.replace(os.path.dirname(FN), "/removed"),
        lambda record: record[:20] + "'",
    ],
    ids=["fn removed", "record torn"],
)
def test_when_fn_is_gone_nothing_shows(agent, damage):
    project = agent.project
    project.write({".git/fn/hook.sh": damage(project.read(".git/fn/hook.sh"))})
    assert agent.bash(REWRITE) == agent.prompt("hello") == ""


def test_another_program_named_fn_is_not_heard(agent, tmp_path):
    (agent.project.root / ".git/fn/hook.sh").unlink()
    other = tmp_path / "fn"
    other.write_text("#!/bin/sh\necho 'unknown command'; echo usage >&2; exit 2\n")
    other.chmod(0o755)
    assert (
        agent.send_raw("UserPromptSubmit", "{}", env={"PATH": f"{tmp_path}:{PATH_WITHOUT_FN}"})
        == ""
    )


FOR_PARSING = {"tree_sitter"}


def imported(project, command, stdin=""):
    result = project.run(command[0], "-X", "importtime", *command[1:], stdin=stdin)
    assert result.stdout
    return {name.split(".")[0] for name in re.findall(r"\| +(\S+)$", result.stderr, re.MULTILINE)}


def test_the_hook_path_imports_nothing_heavy(installed):
    installed.write({"fn.toml": "log = true"}).refresh()
    launch = shlex.split(installed.read(".git/fn/hook.sh").partition("exec ")[2])[:5]
    write = {"file_path": "a.py", "content": REWRITTEN_SLUGIFY}
    for fields in (
        {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": REWRITE}},
        {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": write},
        {"hook_event_name": "UserPromptSubmit", "prompt": "find the duplicate files in my photos"},
    ):
        payload = json.dumps({"cwd": str(installed.root), **fields})
        allowed = FOR_PARSING if fields.get("tool_name") == "Write" else set()
        assert imported(installed, launch, payload) & HEAVY <= allowed


def test_a_plain_command_is_judged_without_re_json_or_enum(installed):
    installed.settle()  # a source that may have changed is searched with `re`
    launch = shlex.split(installed.read(".git/fn/hook.sh").partition("exec ")[2])[:5]
    call = {"tool_name": "Bash", "tool_input": {"command": REWRITE}, "cwd": str(installed.root)}
    payload = json.dumps({"hook_event_name": "PreToolUse", **call})
    assert imported(installed, launch, payload) & {"re", "json", "enum", "collections"} == set()


def test_fn_match_imports_nothing_heavy(installed):
    command = [sys.executable, FN, "match", "--top=1", REWRITE]
    at_start = imported(installed, [command[0], "-c", "print()"])
    assert eventually(lambda: not (imported(installed, command) - at_start) & HEAVY, seconds=5)
