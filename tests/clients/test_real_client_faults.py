"""The real clients with the hook line sent through PowerShell, and with hooks turned off."""

import json
import os
import shlex
import sys

import pytest

from tests.agent import DEPLOY, own_functions
from tests.clients import test_real_client as claude
from tests.clients.driven import RAN, REWRITE, Driven
from tests.clients.test_client_faults import SETTINGS, change_handlers, complaints
from tests.support import FN

pytestmark = pytest.mark.client

LONG = "line\n" * 20_000  # more than a pipe holds


@pytest.fixture
def shop(project):
    return project.write({"fn.toml": "auto_index = false\n", **own_functions()})


def through_pwsh(line):
    return shlex.join(["exec", "pwsh", "-NoProfile", "-NonInteractive", "-Command", line])


def test_claude_code_runs_its_tools_without_an_error(shop, tmp_path):
    shop.fn("init")
    change_handlers(shop, SETTINGS, lambda _: {"shell": "powershell", "timeout": 60})
    script = tmp_path / "calls.json"
    script.write_text(json.dumps([claude.bash("echo 1 > ran"), claude.write("long.txt", LONG)]))
    result = shop.run(
        *(sys.executable, claude.DRIVER, "--claude", claude.CLAUDE, "--project", shop.root),
        *("--prompt", "hello", "--calls", script, "--out", tmp_path / "requests.jsonl"),
        *("--", "--output-format", "stream-json", "--verbose", "--include-hook-events"),
    )
    records = map(json.loads, result.stdout.splitlines())
    hooks = [record for record in records if record.get("subtype") == "hook_response"]
    assert {hook["hook_event"] for hook in hooks} >= {"SessionStart", "PreToolUse", "Stop"}
    # The client may end before a hook that runs in the background has.
    hooks = [h for h in hooks if (h["hook_event"], h["outcome"]) != ("PostToolUse", "cancelled")]
    assert {(hook["outcome"], hook["output"]) for hook in hooks} == {("success", "")}
    assert (shop.read("ran"), shop.read("long.txt")) == ("1\n", LONG)


def test_claude_codes_powershell_tool_gets_a_hint_through_powershell(shop, tmp_path):
    shop.fn("init")
    change_handlers(shop, SETTINGS, lambda _: {"shell": "powershell", "timeout": 60})
    client = Driven("claude", shop, tmp_path)
    client.env["PATH"] += f":{os.path.dirname(FN)}"
    call = {"name": "PowerShell", "input": {"command": REWRITE.replace("/F;", "`\n/F\n")}}
    options = "--prompt", "hello", "--env", "CLAUDE_CODE_USE_POWERSHELL_TOOL=1"
    shop.run(*client.command([call], *options), env=client.env)
    last = client.requests()[-1]
    assert RAN in last and last.count(f"USE: {DEPLOY}") == 1


@pytest.mark.parametrize(
    ("name", "installed", "path"),
    [
        ("copilot", "claude", SETTINGS),
        ("copilot", "copilot", ".github/hooks/fn.json"),
        ("gemini", "gemini", ".gemini/settings.json"),
        ("codex", "codex", ".codex/hooks.json"),
    ],
)
def test_another_client_denies_nothing(shop, tmp_path, name, installed, path):
    def on_windows(handler):
        key, line = ("bash", "powershell") if "bash" in handler else ("command", "command")
        patience = {limit: handler[limit] * 10 for limit in handler if "timeout" in limit}
        return {key: f"echo >> '{tmp_path}/hooked'; {through_pwsh(handler[line])}", **patience}

    shop.fn("init", "--client", installed)
    change_handlers(shop, path, on_windows)
    client = Driven(name, shop, tmp_path)
    last = client.converse(client.shell(REWRITE), client.write("long.txt", LONG))[-1]
    assert RAN in last and shop.read("long.txt") == LONG and (tmp_path / "hooked").exists()
    assert "ParserError" not in last + client.shown and "hook errored" not in last


@pytest.mark.parametrize(
    ("name", "files", "are_off"),
    [
        ("codex", {".codex/config.toml": "features.hooks = false"}, True),
        ("codex", {".codex/config.toml": "features.codex_hooks = false"}, True),
        ("copilot", {".github/copilot/settings.json": True}, True),
        ("copilot", {".github/copilot/settings.local.json": True}, True),
        ("copilot", {".claude/settings.json": True}, True),
        ("copilot", {".claude/settings.local.json": True}, True),
        ("copilot", {".github/hooks/fn.json": True}, True),
        (
            "copilot",
            {".github/copilot/settings.json": True, ".github/copilot/settings.local.json": False},
            False,
        ),
        ("copilot", {".claude/settings.json": True, ".github/copilot/settings.json": False}, False),
    ],
)
def test_doctor_agrees_with_the_client_on_what_turns_hooks_off(
    shop, tmp_path, name, files, are_off
):
    shop.fn("init", "--client", name)
    for path, value in files.items():
        settings = json.loads(shop.read(path)) if (shop.root / path).exists() else {}
        switched = json.dumps(settings | {"disableAllHooks": value})
        shop.write({path: value if name == "codex" else switched})
    client = Driven(name, shop, tmp_path)
    assert (f"USE: {DEPLOY}" not in client.converse(client.shell(REWRITE))[-1]) == are_off
    assert (next(iter(files)) in complaints(shop)) == are_off


def test_codex_reads_the_block_once_it_is_moved_as_doctor_says(shop, tmp_path):
    theirs = "Prices are in cents.\n" * 1600
    shop.write({"AGENTS.md": theirs}).fn("init", "--client", "codex")
    client = Driven("codex", shop, tmp_path)
    assert f"`{DEPLOY}`" not in client.converse()[0] and "further up" in complaints(shop)
    shop.write({"AGENTS.md": shop.read("AGENTS.md").removeprefix(theirs) + theirs})
    assert f"`{DEPLOY}`" in client.converse()[0] and "further up" not in complaints(shop)
