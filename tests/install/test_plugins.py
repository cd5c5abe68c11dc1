"""The plugins of this checkout. tests/clients has them in the real clients."""

import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from fn_registry.install import plugins
from tests.agent import PATH_WITHOUT_FN, Agent
from tests.support import CHECKOUT, FN, carded

PLUGIN = CHECKOUT / "plugins/fn"
WITH_FN = f"{os.path.dirname(FN)}:{PATH_WITHOUT_FN}"


def test_they_are_current():
    found = (
        path for name in ("plugins", ".claude-plugin") for path in (CHECKOUT / name).rglob("*")
    )
    texts = {str(p.relative_to(CHECKOUT)): p.read_text("utf-8") for p in found if p.is_file()}
    assert texts == plugins.texts(), "run `make plugins`"


@pytest.fixture
def agent(project):
    agent = Agent(project.write(carded("count_words")), settings=PLUGIN / "claude/hooks.json")
    agent.env["CLAUDE_PLUGIN_ROOT"] = str(PLUGIN)
    return agent


def test_without_fn_it_says_once_how_to_install_it(agent):
    assert agent.prompt("hello") == ""
    assert "pipx install" in json.loads(agent.send_raw("SessionStart", "{}"))["systemMessage"]
    assert agent.send_raw("SessionStart", "{}") == ""


def test_with_fn_on_path_it_needs_no_setup(agent):
    assert "count_words" in agent.send("SessionStart", env={"PATH": WITH_FN})["additionalContext"]
    assert "count_words" in agent.prompt("hello", session_id="later, without it")


def served(env, *calls, command=(PLUGIN / "mcp",)):
    program, *arguments = map(str, command)
    env = {**os.environ, **env}

    async def talk():
        started = StdioServerParameters(command=program, args=arguments, cwd=PLUGIN, env=env)
        async with Client(started) as client:
            tools = (await client.list_tools()).tools
            return [tools, *[(await client.call_tool("fn_list", c)).content[0].text for c in calls]]

    return asyncio.run(talk())


def test_without_fn_its_server_has_no_tools():
    assert served({"PATH": PATH_WITHOUT_FN}) == [[]]


@pytest.mark.slow
def test_the_server_takes_the_project_from_the_client_and_never_its_own_folder(project, tmp_path):
    root = str(project.write(carded("count_words")).root)
    _, listed = served({"COPILOT_PROJECT_DIR": root}, {}, command=(FN, "mcp"))
    _, unknown, named, plain = served({"PATH": WITH_FN}, {}, {"cwd": root}, {"cwd": str(tmp_path)})
    assert "count_words" in listed and listed == named
    assert "give your current folder" in unknown and "no git repository" in plain
