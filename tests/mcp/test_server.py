import asyncio
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing

from mcp import Client, StdioServerParameters

from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, REWRITTEN_SLUGIFY, Agent
from tests.check.samples import RENAMED, SIZES
from tests.support import Project, card


@asynccontextmanager
async def connected(project):
    """The server as .mcp.json starts it, with fn off PATH."""
    entry = json.loads(project.read(".mcp.json"))["mcpServers"]["fn"]
    env = {**os.environ, "PATH": PATH_WITHOUT_FN}
    async with Client(StdioServerParameters(**entry, cwd=project.root, env=env)) as client:
        yield client


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def hook_reply(client, payload):
    """A second call is read only once the first one's bookkeeping is done."""
    reply = await client.call_tool("fn_hook", payload)
    await client.call_tool("fn_hook", {})
    return reply.content[0].text


def started(project):
    """Unbuffered, where Python itself would write a long reply in pieces."""
    command, pipe = [sys.executable, "-u", "-m", "fn_registry", "mcp"], subprocess.PIPE
    return subprocess.Popen(command, cwd=project.root, stdin=pipe, stdout=pipe, text=True)


def rewrite_in(project, conversation):
    payload = {"hook_event_name": "PreToolUse", "session_id": conversation, "tool_name": "Bash"}
    return payload | {"cwd": str(project.root), "tool_input": json.dumps({"command": REWRITE})}


def test_the_tools(installed, tmp_path):
    async def session():
        async with connected(installed) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            names = [tool.name for tool in (await client.list_tools()).tools]
            reading = ["fn_search", "fn_show", "fn_list", "fn_check", "fn_merge_plan"]
            assert names == [*reading, "fn_create_function"]
            assert await call("fn_search", query=REWRITE) == installed.fn_json("match", REWRITE)
            assert await call("fn_show", id=DEPLOY) == installed.fn_json("show", DEPLOY)
            page = await call("fn_list", group="infra", limit=1)
            assert (page["total"], [f["id"] for f in page["functions"]]) == (4, [DEPLOY])
            assert DEPLOY in await refusal(client, "fn_show", id=DEPLOY[:-1])
            assert "no folder in this repository" in await refusal(
                client, "fn_list", cwd=str(tmp_path)
            )

            installed.write({"a.py": SIZES, "b.py": RENAMED})
            checked = await call("fn_check", paths=["b.py"])
            assert checked == installed.fn_json("check", "b.py", status=1)
            assert "git knows no commit" in await refusal(client, "fn_check", base="nowhere")
            before, plan = installed.files(), await call("fn_merge_plan", paths=["b.py:1"])
            assert plan == installed.fn_json("merge", "b.py:1", "--dry-run") | {"total_left": 0}
            assert plan["merged"] and installed.files() == before

            fields = {
                "lang": "py",
                "domain": "text",
                "description": "Turns a title into a URL slug.",
            }
            assert "has no verb" in await refusal(
                client, "fn_create_function", name="helper", **fields
            )
            assert "slugify_title" in await refusal(
                client, "fn_create_function", name="make_slug", **fields
            )
            created = await call("fn_create_function", name="make_slug", force=True, **fields)
            assert "def make_slug" in installed.read(created["path"])

    installed.fn("init", "--resident")
    asyncio.run(session())


def test_the_resident_hook_answers_as_the_command_hook_does(installed):
    agent = Agent(installed)
    calls = [
        ("Bash", {"command": REWRITE}),
        ("Bash", {"command": REWRITE}),
        ("Bash", {"command": "ls"}),
        ("Write", {"file_path": str(installed.root / "a.py"), "content": REWRITTEN_SLUGIFY}),
    ]
    expected = [agent.call(*call) for call in calls]
    assert list(map(bool, expected)) == [True, False, False, True]

    async def session():
        async with connected(installed) as client:

            async def hook(tool, tool_input, project=installed):
                payload = {
                    "hook_event_name": "PreToolUse",
                    "session_id": "resident",
                    "agent_id": "",
                }
                payload |= {
                    "cwd": str(project.root),
                    "tool_name": tool,
                    "tool_input": json.dumps(tool_input),
                }
                project.wait_for_indexer()
                text = await hook_reply(client, payload)
                return json.loads(text)["hookSpecificOutput"] if text else {}

            assert [await hook(*call) for call in calls] == expected
            assert (await client.call_tool("fn_hook", {"tool_input": "{"})).content[0].text == ""

            installed.git("worktree", "add", "-q", "../other")
            other = Project(installed.root.parent / "other")
            for project, program in ((other, "cachectl"), (installed, "queuectl")):
                inline = {"command": f"{program} flush --all"}
                project.write(
                    {"a.md": card(f"flush_{program}", "bash", replaces=inline["command"])}
                )
                project.refresh(rebuild=True)
                assert (
                    f"flush_{program}" in (await hook("Bash", inline, project))["additionalContext"]
                )

    installed.fn("init", "--resident")
    asyncio.run(session())


def test_the_index_is_free_between_the_resident_hooks_calls(installed):
    inline = "queuectl flush --all"

    async def session():
        async with connected(installed) as client:

            async def hook(conversation):
                payload = {"hook_event_name": "PreToolUse", "session_id": conversation}
                payload |= {"cwd": str(installed.root), "tool_name": "Bash"}
                payload["tool_input"] = json.dumps({"command": inline})
                return await hook_reply(client, payload)

            assert await hook("first") == await hook("second") == ""
            installed.write({"a.md": card("flush_queue", "bash", replaces=inline)})
            assert not installed.refresh().rebuilt
            assert "flush_queue" in await hook("updated")

            with closing(sqlite3.connect(installed.root / ".fn/registry.db", timeout=0)) as writer:
                writer.execute("BEGIN EXCLUSIVE")
                assert await hook("while locked") == ""
            assert "flush_queue" in await hook("unlocked")

    installed.fn("init", "--resident")
    asyncio.run(session())


def test_a_client_of_the_older_protocol_gets_its_own_replies(installed):
    payload = {"hook_event_name": "PreToolUse", "session_id": "old", "cwd": str(installed.root)}
    payload |= {"tool_name": "Bash", "tool_input": json.dumps({"command": REWRITE})}
    call = {"id": "a", "method": "tools/call", "params": {"name": "fn_hook", "arguments": payload}}
    lines = ["not JSON", "[]", json.dumps({"jsonrpc": "2.0", **call}), ""]
    output = installed.fn("mcp", stdin="\n".join(lines)).stdout
    [result] = [reply["result"] for reply in map(json.loads, output.splitlines()) if reply["id"]]
    assert result.keys() == {"content", "isError"}
    assert DEPLOY in result["content"][0]["text"]


def test_each_call_gets_one_whole_reply_and_is_logged_while_the_sdk_answers_too(installed):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "0"}
    messages = [{"id": 0, "method": "initialize", "params": hello}]
    messages.append({"method": "notifications/initialized"})
    for number in range(1, 31):
        call = {"name": "fn_hook", "arguments": rewrite_in(installed, str(number))}
        messages.append({"id": -number, "method": "tools/list"})
        messages.append({"id": number, "method": "tools/call", "params": call})
    with started(installed) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0", **one}) + "\n" for one in messages)
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(61)]
        assert server.communicate(timeout=60)[0] == ""
    assert server.returncode == 0
    assert sorted(reply["id"] for reply in replies) == list(range(-30, 31))
    assert all(DEPLOY in str(reply) for reply in replies if reply["id"] > 0)
    logs = (installed.root / ".git/fn/usage").iterdir()
    assert sum(log.read_text().count('"hinted":true') for log in logs) == 30


def test_a_hook_call_without_arguments_gets_silence(installed):
    calls = [{"name": "fn_hook"}, {"name": "fn_hook", "arguments": None}]
    lines = (json.dumps({"id": 1, "method": "tools/call", "params": call}) for call in calls)
    done = installed.fn("mcp", stdin="\n".join(lines))
    replies = [json.loads(line)["result"] for line in done.stdout.splitlines()]
    assert [reply["content"][0]["text"] for reply in replies] == ["", ""] and not done.stderr


def test_a_client_that_stops_reading_ends_the_server_and_is_no_fault(installed):
    call = {"name": "fn_hook", "arguments": rewrite_in(installed, "gone")}
    with started(installed) as server:
        server.stdout.close()
        server.stdin.write(json.dumps({"id": 1, "method": "tools/call", "params": call}) + "\n")
        server.stdin.flush()
        server.wait(timeout=60)
    assert not (installed.root / ".fn/last-fault.json").exists()
