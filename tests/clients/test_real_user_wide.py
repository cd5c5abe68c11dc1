"""Each real client after one install for the user, by `fn init --user` or as a plugin."""

import os

import pytest

from fn_registry.usage_log import log
from tests.agent import DEPLOY, own_functions
from tests.clients.driven import FLAGS, RAN, REWRITE, Driven
from tests.support import CHECKOUT, FN, days_ago

pytestmark = pytest.mark.client

BLOCK = "Reuse what this repository already has"
PROMPT = "find the duplicate files in my photos folder"
INSTALLS = {
    "claude": [("plugin", "marketplace", "add", CHECKOUT), ("plugin", "install", "fn@fn")],
    "codex": [("plugin", "marketplace", "add", CHECKOUT), ("plugin", "add", "fn@fn")],
    "copilot": [("plugin", "marketplace", "add", CHECKOUT), ("plugin", "install", "fn@fn")],
    "gemini": [("extensions", "install", CHECKOUT / "plugins/gemini", "--consent")],
    "opencode": [("plugin", "-g", CHECKOUT / "plugins/opencode")],
}
SEARCH_TOOLS = {
    "claude": "mcp__plugin_fn_fn__fn_search",
    "codex": "mcp__fn.fn_search",
    "copilot": "fn-fn_search",
    "gemini": "mcp_fn_fn_search",
    "opencode": "fn_fn_search",
}


@pytest.fixture(params=["claude", *FLAGS])
def client(request, project, tmp_path):
    project.write({**own_functions(), "app/notes.txt": ""}).commit(days_ago(30))
    driven = Driven(request.param, project, tmp_path)
    driven.manage("--version")  # by which the driver writes the settings that point to its mock
    return driven


def add_plugin(client):
    for arguments in INSTALLS[client.name]:
        client.manage(*arguments)


def assert_all_arrives_once(client, *more_calls):
    calls_before = sum(event.is_call for event in log.Events(client.project.repo))
    first, *_, last = client.converse(client.shell(REWRITE), *more_calls, prompt=PROMPT)
    assert (first.count(BLOCK), last.count(BLOCK)) == (1, 1) and "fn_claude" in first
    assert first.count("RELEVANT: find_duplicate_files_py_files") == 1
    assert RAN in last and last.count(f"USE: {DEPLOY}") == 1
    assert sum(event.is_call for event in log.Events(client.project.repo)) == calls_before + 1
    client.project.wait_for_indexer()
    return last


def test_after_init_user(client):
    project = client.project
    project.fn("init", "--user")
    client.start = project.root / "app"
    assert_all_arrives_once(client)
    assert project.git("status", "--porcelain") == ""

    project.fn("init", "--client", f"claude,{client.name}")
    project.commit(days_ago(30))
    project.write({"fn.toml": "auto_index = false\n"}).refresh()
    for client.start in (project.root, project.root / "app"):
        assert_all_arrives_once(client)


def test_as_a_plugin(client):
    add_plugin(client)
    client.env["PATH"] += os.pathsep + os.path.dirname(FN)
    client.start = client.project.root / "app"
    given = {"query": "slug of a title"}
    last = assert_all_arrives_once(client, {"name": SEARCH_TOOLS[client.name], "input": given})
    assert "high_confidence" in last and "functions/text/slugify_title.py" in last
    assert client.project.git("status", "--porcelain") == ""
    assert not list(CHECKOUT.glob("plugins/*/.fn")) and not list(client.home.rglob(".fn"))


def test_a_plugin_without_fn_is_no_fault(client):
    add_plugin(client)
    last = client.converse(client.shell(REWRITE))[-1]
    assert RAN in last and (client.home / ".local/state/fn/told-to-install").exists()
    assert "fail" not in client.shown.lower()
